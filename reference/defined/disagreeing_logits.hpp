// Data on which a divergence between softmaxes is as large as its terms.
#pragma once

#include "reference/defined/draws.hpp"

namespace assay::reference::defined {

/// Each set of logits puts nearly all of a row's weight on a class of its own. That logit is near
/// zero, where rounding moves it least.
class DisagreeingLogits {
 public:
  /// Of a definition with several sets: inputs, or products of inputs.
  static std::optional<DisagreeingLogits> of(const Graph& graph, const std::vector<Role>& roles);

  /// `size` scales the lead of each row's class.
  Array make(int input, const Tensor& tensor, const Draws& draws, const Random& trial,
             double size) const;

 private:
  explicit DisagreeingLogits(const Graph& graph) : graph_(&graph) {}

  const Graph* graph_;
  std::vector<int> inputs_;
  std::vector<Place> products_;
};

}  // namespace assay::reference::defined
