// A user's definition as a few primitive operations on flat, row-major tensors.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reference/oracle.hpp"

namespace assay::reference::defined {

enum class Kind {
  input,
  constant,
  iota,
  rand,  ///< Its seed is the input that is its operand, or else `constant`.
  view,  ///< Reads its operand through a Window. The only node that broadcasts.
  map,   ///< The elementwise `function` of operands of its own size.
  /// Into `dtype`. `function` is "wrap" where an integer keeps its low bits, and "overflow" where
  /// an 8-bit float does not saturate.
  cast,
  sum,      ///< Of each line, times `constant`.
  scan,     ///< Running sums or products along each line: `function` is "add" or "mul".
  rank,     ///< The first of each line by size: `function` is "values" or "indices".
  product,  ///< Of matrices, or else the sums of products of `step`.
  gather,   ///< y[line, j, i] = x[line, index[line, j, i], i], where i runs up to `inner`.
  /// Its first operand, with each of the third's elements put where `window` and the second, an
  /// index in steps of `inner`, say. `function` is "assign", "add", "amax" or "amin".
  scatter,
  concat,     ///< Each line is the operands' lines, one after the other.
  rearrange,  ///< Elements go where `sources` says.
  oracle,     ///< Output `index` of `step`, by that op's own reference.
};

/// Element i is at offset + sum(coordinate[d] * strides[d]) of a node.
struct Window {
  Dims shape;
  Dims strides;
  int64_t offset = 0;

  bool repeats() const;
  int64_t source_of(int64_t index) const;
  bool operator==(const Window&) const = default;
};

/// y[batch, m, n] sums a[batch, m, k] * b[b_batch(batch), k, n].
struct Matrices {
  int64_t m = 0;
  int64_t n = 0;
  BroadcastIndex b_batch;
};

/// From the operands that are indices, the place of each element among all the others' elements.
using Sources = std::function<Array(const Inputs& indices)>;

struct Node {
  Kind kind = Kind::map;
  std::string function;
  std::vector<int> operands;  ///< Earlier nodes.
  int64_t size = 0;
  DType type = DType::f32;  ///< What a kernel computes in: f32, f64, i32 or i64.

  DType narrow = DType::f32;  ///< The float type that a kernel may round this value to,
  int roundings = 0;          ///< so many times.
  /// False for a value that the definition does not name, which must not overflow `narrow`.
  bool is_named = true;

  int index = -1;  ///< Of an input or an oracle's output; for `rand`, its site.
  Real constant = 0;
  Real constant_error = 0;   ///< The most by which a kernel's copy of a constant is off.
  DType dtype = DType::f32;  ///< Of an input, or that a cast stores.
  Window window;
  int64_t lines = 0;
  int64_t length = 0;  ///< Of an operand's line; the terms of a product; the extent of an index.
  int64_t inner = 1;
  bool descends = true;    ///< Of `rank`.
  bool ties_open = false;  ///< Of `rank`: equal elements may come in any order.
  bool exclusive = false;  ///< Of `scan` and `scatter`: it leaves out an element's own term.
  Matrices matrices;
  std::shared_ptr<const Problem> step;
  Sources sources;
  size_t index_operands = 0;  ///< Of `rearrange`: how many of the last operands are indices.

  bool is_exact = false;  ///< Every right kernel has the same bits here.
  bool is_nonnegative = false;
  int64_t sums_to_one = 0;  ///< The length of the lines that do, as a softmax's.

  // See analysis.hpp.
  bool cancels = false;               ///< A maximum whose error cannot reach any output.
  bool has_related_operands = false;  ///< Their errors have a common source, and so add linearly.
  bool may_be_distributed = false;    ///< A sum that is scaled or added to next.
  bool only_feeds_exp = false;        ///< So that an overflow to -infinity changes nothing.
};

struct Output {
  int node = 0;
  /// For a weighted mean: nodes of one element, between which every result lies.
  std::optional<std::pair<int, int>> range;
};

struct Graph {
  std::vector<Node> nodes;  ///< Each is needed by an output.
  std::vector<Output> outputs;

  const Node& operand(const Node& node, size_t place) const { return nodes[node.operands[place]]; }
};

}  // namespace assay::reference::defined
