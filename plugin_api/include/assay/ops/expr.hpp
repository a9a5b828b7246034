// A fused expression as a typed graph. docs/ops/expr.md has the language that it is written in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "assay/op.hpp"

namespace assay::expr {

inline constexpr size_t max_text_length = 8192;
inline constexpr int max_depth = 64;  ///< Of brackets and calls in a formula, or of the stack.
inline constexpr size_t max_nodes = 512;
inline constexpr size_t max_operands = 32;  ///< Inputs and outputs together.
inline constexpr size_t max_reductions = 16;

enum class Kind {
  /// Operand `input`, broadcast. A bool is 0 or 1; widening to `type` is exact.
  input,
  /// Graph::constants[constant].
  constant,
  /// Operand `input`, at the position along its own `axis` that operand `index` holds, as in
  /// numpy.take: the index's axes stand in place of that axis.
  take,
  /// 1 where the coordinate on the new axis is what operand `index` holds, else 0.
  onehot,
  /// Each element's coordinate on `axis`, as an i32.
  iota,
  /// uniform(seed, element of Graph::shape, site).
  rand,
  /// The operand as the op `cast` would store it in `dtype`, then widened to `type`: floats round
  /// to nearest even; to an integer it truncates and saturates, and NaN gives 0; bool is x != 0.
  cast,
  /// The elementwise op `function`, on operands that all have one type. It has that type too, but
  /// comparisons and `is_finite` give an i32 that is 0 or 1, as is the condition of `select`.
  /// Integers wrap at the width of `type`, and meet only add, sub, mul, div, min, max, neg, abs,
  /// sign, square, relu, the comparisons and select. A multiply and an add may be fused.
  map,
  /// The op `function` over Graph::reduced_axes, on each of which the operand has the graph's own
  /// extent. `argmax` and `argmin` give an i64, the row-major position among those axes; the rest
  /// keep the type. An integer mean is of i64: the wrapped sum, divided and floored; 0 if empty.
  reduce,
};

struct Node {
  Kind kind = Kind::input;
  std::string function;       ///< One of Assay's own op names, never the user's text.
  std::vector<int> operands;  ///< Earlier nodes.
  DType type = DType::f32;    ///< i32, i64 or Graph::float_type.
  Dims shape;                 ///< Of the graph's rank; each extent is the graph's, or 1.

  int input = -1;  ///< In Problem::inputs.
  int index = -1;  ///< In Problem::inputs: an i32 or i64 tensor of values in [-extent, extent).
  /// Of `take`, in the axes of `input`; of `onehot`, in those of the result before it is padded to
  /// the graph's rank; of `iota`, in the graph's. Not negative.
  int axis = 0;
  int64_t extent = 0;  ///< What `index` addresses: that axis of `input`, or the depth.
  int constant = -1;
  uint32_t site = 0;         ///< Calls of rand() count from 0, in the order of the text.
  DType dtype = DType::f32;  ///< Of `cast`.

  bool operator==(const Node&) const = default;
};

/// An integer for a node of an integer type; else a value of the graph's float type.
using Constant = std::variant<int64_t, double>;

/// The site of an output's stochastic rounding is this plus its assignment's place in the text.
inline constexpr uint32_t first_rounding_site = 1U << 31;

/// A node, broadcast into an output whose every extent is the graph's or 1. A float is stored as
/// Kind::cast has it, and so is an integer in a float or a bool; in an integer it wraps.
///
/// An output may take over an input that is read in no other way than as Kind::input. If that
/// output has extent 1 on an axis, so has every node and output that depends on the input.
struct Output {
  int node = 0;
  /// Set where a float goes stochastically into a float or an integer output. Its magnitude is
  /// (k + f) * step with k whole and f in [0, 1), and becomes (k + 1) * step if f + u >= 1, else
  /// k * step, where u is uniform(seed, element of this output's own shape, site). The sign stays,
  /// NaN and infinities pass, and the result is stored as usual, which may overflow or saturate.
  /// For an integer output the step is 1 and this is 0. For a float it is 2^(e - round_bits),
  /// where e is the value's exponent or, if greater, that of the output type's least normal
  /// number; round_bits is at most the fraction bits of the output's type, and fewer than those of
  /// Graph::float_type.
  std::optional<int> round_bits;
  uint32_t site = 0;
};

/// uniform(seed, element, site) is (word >> 8) * 2^-24 in f32 and f64 alike, where `element` is
/// a row-major index and `word` is number element % 4 of the four that Philox4x32-10 makes from
///   counter = {low 32 bits of element / 4, its high 32 bits, site, 0},
///   key = {low 32 bits of seed, its high 32 bits}.
struct Graph {
  /// Each is used by an output, and no two are equal. Constants are never merged by value, so
  /// other values give the same nodes.
  std::vector<Node> nodes;
  std::vector<Constant> constants;
  std::vector<Output> outputs;    ///< In the order of Problem::outputs.
  Dims shape;                     ///< What all nodes and outputs broadcast to.
  Dims reduced_axes;              ///< Of `shape`, ascending; empty if no node reduces.
  DType float_type = DType::f32;  ///< f64 if an input is.
  int64_t seed = 0;
  int seed_input = -1;  ///< A rank-0 i64 in Problem::inputs, which then holds the seed.
};

/// Of a resolved `expr` problem.
Graph graph_of(const Problem& problem);
/// Of a problem of any op that `formula` defines. Its numeric attributes are named constants.
Graph graph_of(const Problem& problem, std::string_view formula);
Combination combination_of(const Graph& graph);
/// The shape that `formula` assigns to `output`, which the problem need not have yet.
Dims shape_of(const Problem& problem, std::string_view formula, std::string_view output);

}  // namespace assay::expr
