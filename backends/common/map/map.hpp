// Planning for the elementwise skeleton, map.cl.
#pragma once

#include <optional>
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
/// Constants that run along one axis of `like`, or with axis -1 a single one.
MapOperand map_table(std::string type, int64_t element_bytes, Bytes bytes, const Tensor& like,
                     int axis);

struct Map {
  std::vector<MapOperand> inputs;  ///< They broadcast to the output.
  MapOperand output;
  std::string result;  ///< The stored output, as an expression in in0, in1, ...
  DType real = DType::f32;
  bool fixed_point = false;

  /// Returns the new input's name in `result`.
  std::string add_input(MapOperand input);
};

/// One element per work-item: takes every map.
Recipe strided_map(const Map& map, const DeviceTraits& device);
/// Sixteen bytes per access, or a CPU's SIMD width, if strides and alignment allow.
std::optional<Recipe> vectorised_map(const Map& map, const DeviceTraits& device);

}  // namespace assay::backend
