// Data in which a few terms dominate each sum, so that the loss of one shows in any type.
#pragma once

#include "reference/defined/roles.hpp"

namespace assay::reference::defined {

/// An input's element on ordinary data, in units of its Role::scale.
using Ordinary = std::function<double(int input, int64_t index)>;

/// One trial, on one of the definition's sums. Over its passes, every end and tile edge of the sum
/// has a spike in some line.
class Spikes {
 public:
  static std::vector<Spikes> of(const Graph& graph);

  /// What multiplies an element that is no spike, and what is then added.
  std::pair<double, double> floor(int input) const;
  /// Calls `set(index, value)` for each element of `input` that makes a spike.
  void raise(int input, const Ordinary& ordinary, const Random& random,
             const std::function<void(int64_t, double)>& set) const;

 private:
  Spikes(const Graph& graph, const Node& reader);
  Dims positions_in(int64_t ordinal, const Random& random) const;
  void align(const Place& origin, const Dims& elements, int input, const Ordinary& ordinary,
             const std::function<void(int64_t, double)>& set) const;
  double height() const;
  double lead() const;

  const Graph* graph_;
  const Node* reader_;
  std::vector<Place> origins_;  ///< Of the first term.
  Dims edges_;
  int64_t lines_;  ///< That get spikes.
  int64_t per_line_;
  int64_t pass_ = 0;
};

}  // namespace assay::reference::defined
