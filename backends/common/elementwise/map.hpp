// An elementwise op, as a program for expr.cl that reduces nothing.
#pragma once

#include <string>
#include <vector>

#include "backends/common/planner.hpp"

namespace assay::backend {

struct MapOperand {
  std::string type;  ///< In the kernel.
  int64_t element_bytes;
  Place place;
  Tensor view;  ///< Only the shape, strides, channel block and alignment count.
};

MapOperand map_operand(const Problem& problem, std::string_view name);
/// Bits move as integers: a NaN keeps its payload, and one kernel serves each size.
MapOperand as_bits(MapOperand operand);
/// Constants that run along one axis of `like`, or with axis -1 a single one.
MapOperand map_table(std::string type, int64_t element_bytes, Bytes bytes, const Tensor& like,
                     int axis);

struct Map {
  std::vector<MapOperand> inputs;  ///< They broadcast to the output.
  MapOperand output;
  std::string result;  ///< The stored output, of the type Y_TYPE, as an expression.
  DType real = DType::f32;
  bool fixed_point = false;
  /// The results of related ops, `result` among them. On small tensors one kernel serves
  /// them all, and is told by an argument which to compute, so that it is compiled once.
  std::vector<std::string> family;
  /// Whether the family's code is so long that a GPU's fast kernel should hold only `result`.
  bool costly = false;

  /// Returns the new input's name in `result`.
  std::string add_input(MapOperand input);
  /// Adds an operand of the problem, and returns the number that it holds.
  std::string add_widened(const Problem& problem, std::string_view name);
};

/// `vectorised`, with 16 bytes or a CPU's SIMD width per access, if strides and alignment allow;
/// then `strided`, which takes every map. Each has its other settings if the query has or asks for
/// knobs.
std::vector<Recipe> map_recipes(const Map& map, const Planning& planning);
/// The first of those.
Recipe fastest_map(const Map& map, const DeviceTraits& device);

/// For an op whose algorithms are the recipes of one map.
Planner map_planner(std::function<Map(const Planning&)> make);

}  // namespace assay::backend
