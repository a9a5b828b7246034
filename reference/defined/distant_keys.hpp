// Queries, keys and values that give a definition's attention DistantScores.
#pragma once

#include "reference/data/distant_scores.hpp"
#include "reference/defined/draws.hpp"

namespace assay::reference::defined {

class DistantKeys {
 public:
  /// Of the first attention whose queries, keys and values are inputs, or multiples of them.
  static std::optional<DistantKeys> of(const Graph& graph);

  /// Sets the elements of an input that are queries, keys, or values that must be zero.
  void shape(int input, const Draws& draws, DistantScores scores, Array& array) const;

 private:
  DistantKeys(const Graph& graph, const Node& scores, double gain, const Node& mix);

  const Graph* graph_;
  const Node* scores_;  ///< The product of queries and keys.
  const Node* mix_;     ///< That of weights and values.
  double element_;      ///< The size of each factor of a score's terms.
};

/// The same definition, with none of the shortcuts that only logits of a usual size allow.
Graph for_distant_scores(Graph graph);

}  // namespace assay::reference::defined
