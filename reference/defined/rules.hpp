// How each kind of node carries values and their errors. docs/verdict.md explains the model.
#pragma once

#include "reference/defined/graph.hpp"

namespace assay::reference::defined {

/// An element passes within so many typical errors. One rounding is at most 1.73 of its own, and a
/// sum of independent ones strays this far under once in 10^11 times.
inline constexpr double margin = 7;

/// A softmax's weights add up to 1 within this, after any number of 16-bit roundings that a kernel
/// has.
inline constexpr double weight_slack = 1.0 / 16;

/// Consecutive elements of a node, from `first` on. `Float` is double, or Real beside f64 or i64.
template <class Float>
struct Planes {
  Float* value = nullptr;
  /// Of the error that is each element's own. Infinite if the element is *open*: the definition
  /// overflows or is undefined there, so that any result passes. Null for an exact node.
  Float* variance = nullptr;
  /// The variance of the error that elements may share, with the sign of the way that each moves.
  Float* shared = nullptr;
  int64_t first = 0;

  bool is_exact() const { return variance == nullptr; }
  /// Starting at the node's element `index`.
  Planes from(int64_t index) const {
    const int64_t skip = index - first;
    if (is_exact()) return {value + skip, nullptr, nullptr, index};
    return {value + skip, variance + skip, shared + skip, index};
  }
};

/// One piece of work: `count` elements of a node, which are whole lines of it.
template <class Float>
struct Task {
  const Graph& graph;
  const Node& node;
  const Inputs& inputs;
  const Contract& contract;
  DataKind kind;
  bool has_nan_input;
  Float* zeros;                           ///< As many as a block or a line has.
  std::array<Buffer<Float>, 2>& scratch;  ///< This thread's, from one task to the next.
  std::vector<Planes<Float>> operands;
  Planes<Float> result;
  int64_t count;

  /// An operand from `index` on, for a block or a line: an exact one has errors of 0.
  Planes<Float> read(size_t operand, int64_t index) const {
    Planes<Float> planes = operands[operand].from(index);
    if (planes.is_exact()) planes.variance = planes.shared = zeros;
    return planes;
  }
};

// Each is instantiated for double and Real.
template <class Float>
void compute_map(const Task<Float>& task);
template <class Float>
void compute_cast(const Task<Float>& task);
template <class Float>
void compute_sum(const Task<Float>& task);
template <class Float>
void compute_scan(const Task<Float>& task);
template <class Float>
void compute_scatter(const Task<Float>& task);
template <class Float>
void compute_rank(const Task<Float>& task);
template <class Float>
void compute_product(const Task<Float>& task);
/// Any other kind: those that do no arithmetic, and `oracle`.
template <class Float>
void compute_move(const Task<Float>& task);

}  // namespace assay::reference::defined
