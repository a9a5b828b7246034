#include "backends/common/map/map.hpp"

#include <algorithm>
#include <set>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/kernel_args.hpp"

namespace assay::backend {
namespace {

struct MapAxis {
  int64_t extent;
  Dims strides;  ///< Of each input, then of the output.
};

std::vector<const MapOperand*> operands_of(const Map& map) {
  std::vector<const MapOperand*> operands;
  for (const MapOperand& input : map.inputs) operands.push_back(&input);
  operands.push_back(&map.output);
  return operands;
}

/// The stride of `step` indices along an axis that is counted from the last, and its channel block.
std::pair<int64_t, int64_t> step_of(const Tensor& view, int from_last, int64_t step) {
  const int axis = view.rank() - 1 - from_last;
  if (axis < 0 || view.shape[axis] == 1) return {0, 1};
  const int64_t block = axis == 1 ? view.channel_block : 1;
  return {step < block ? step : step / block * view.strides[axis], block};
}

/// Innermost first. A blocked axis is cut in pieces with plain strides, and then neighbours that
/// are contiguous in every operand become one.
std::vector<MapAxis> merged_axes(const Map& map) {
  const std::vector<const MapOperand*> operands = operands_of(map);
  const Tensor& y = map.output.view;
  std::vector<MapAxis> axes;
  for (int from_last = 0; from_last < y.rank(); ++from_last) {
    std::set<int64_t> cuts = {1, y.shape[y.rank() - 1 - from_last]};
    for (const MapOperand* operand : operands)
      cuts.insert(step_of(operand->view, from_last, 1).second);
    for (auto cut = cuts.begin(); *cut > 0 && std::next(cut) != cuts.end(); ++cut) {
      MapAxis& axis = axes.emplace_back(MapAxis{*std::next(cut) / *cut, {}});
      for (const MapOperand* operand : operands) {
        axis.strides.push_back(step_of(operand->view, from_last, *cut).first);
      }
    }
  }
  std::sort(axes.begin(), axes.end(),
            [](const MapAxis& a, const MapAxis& b) { return a.strides.back() < b.strides.back(); });

  std::vector<MapAxis> merged;
  for (const MapAxis& axis : axes) {
    const auto continues = [&](int64_t outer, int64_t inner) {
      return outer == inner * merged.back().extent;
    };
    if (!merged.empty() && std::equal(axis.strides.begin(), axis.strides.end(),
                                      merged.back().strides.begin(), continues)) {
      merged.back().extent *= axis.extent;
    } else {
      merged.push_back(axis);
    }
  }
  if (merged.empty()) merged.push_back({1, Dims(operands.size(), 0)});
  return merged;
}

bool takes_vectors(const Map& map, const std::vector<MapAxis>& axes, int64_t lanes) {
  const std::vector<const MapOperand*> operands = operands_of(map);
  for (size_t index = 0; index < operands.size(); ++index) {
    const int64_t inner = axes.front().strides[index];
    if (inner == 0) continue;
    const int64_t element = operands[index]->element_bytes;
    const int64_t alignment = std::min<int64_t>(lanes * element, 16);
    const auto misaligns = [&](const MapAxis& axis) {
      return axis.strides[index] * element % alignment != 0;
    };
    if (inner != 1 || operands[index]->view.alignment < alignment ||
        std::any_of(axes.begin() + 1, axes.end(), misaligns)) {
      return false;
    }
  }
  return axes.front().extent >= lanes;
}

/// The kernel's MapShape.
Dims shape_words(std::vector<MapAxis> axes, int64_t items, int64_t lanes) {
  Dims words = {items, axes.front().extent};
  axes.front().extent = ceil_div(axes.front().extent, lanes);
  for (const MapAxis& axis : axes) {
    const layout::Divisor extent = divisor(axis.extent);
    words.insert(words.end(), {extent.value, extent.magic, extent.shift});
  }
  for (size_t operand = 0; operand < axes.front().strides.size(); ++operand) {
    for (const MapAxis& axis : axes) words.push_back(axis.strides[operand]);
  }
  return words;
}

Recipe map_recipe(const Map& map, std::vector<MapAxis> axes, int64_t lanes,
                  const DeviceTraits& device) {
  const int64_t count = map.output.view.element_count();
  const int64_t items = count / axes.front().extent * ceil_div(axes.front().extent, lanes);
  // Few ranks are compiled, since a build costs more than a spare axis does.
  const size_t rank = axes.size() == 1 ? 1 : round_up(static_cast<int64_t>(axes.size()), 4);
  axes.resize(rank, {1, Dims(map.inputs.size() + 1, 0)});

  bool wide_index = false;
  double bytes = 0;
  std::vector<Argument> arguments;
  for (const MapOperand* operand : operands_of(map)) {
    wide_index = wide_index || operand->view.span() >= narrow_index_limit;
    bytes += static_cast<double>(std::min(count, operand->view.span()) * operand->element_bytes);
    arguments.emplace_back(operand->place);
  }
  arguments.emplace_back(index_bytes(shape_words(axes, items, lanes), wide_index));

  std::string inputs;
  for (size_t index = 0; index < map.inputs.size(); ++index) {
    const bool moves = lanes > 1 && axes.front().strides[index] != 0;
    inputs += concat(" X(", index, ", ", map.inputs[index].type, ", ", flag(moves), ")");
  }
  KernelSource kernel = dialect_kernel("map", device, wide_index, map.real, map.fixed_point);
  kernel.files.push_back(kernel_text::map_cl);
  kernel.defines.insert({{"INPUTS(X)", inputs},
                         {"Y_TYPE", map.output.type},
                         {"RESULT", map.result},
                         {"OPERANDS", std::to_string(map.inputs.size() + 1)},
                         {"RANK", std::to_string(rank)},
                         {"LANES", std::to_string(lanes)}});
  Launch launch = launch_per_item(kernel, items, device);
  launch.arguments = arguments;
  return {{.name = lanes > 1 ? "vectorised" : "strided",
           .estimated_seconds = estimate_seconds(device, 0, 1, bytes, lanes > 1 ? 0.9 : 0.6),
           .contract = {.fixed_point = map.fixed_point}},
          {launch}};
}

}  // namespace

MapOperand map_operand(const Problem& problem, std::string_view name) {
  const Tensor& tensor = problem[name];
  return {kernel_type(tensor.dtype), size_of(tensor.dtype), operand_place(problem, name), tensor};
}

MapOperand map_table(std::string type, int64_t element_bytes, Bytes bytes, const Tensor& like,
                     int axis) {
  Tensor view{.alignment = ASSAY_WORKSPACE_ALIGNMENT};
  if (axis >= 0) {
    view.shape.assign(like.rank() - axis, 1);
    view.shape.front() = like.shape[axis];
    lay_out(view, Layout::nchw);
  }
  return {std::move(type), element_bytes, constant_place(std::move(bytes)), view};
}

std::string Map::add_input(MapOperand input) {
  inputs.push_back(std::move(input));
  return concat("in", inputs.size() - 1);
}

Recipe strided_map(const Map& map, const DeviceTraits& device) {
  return map_recipe(map, merged_axes(map), 1, device);
}

std::optional<Recipe> vectorised_map(const Map& map, const DeviceTraits& device) {
  const std::vector<MapAxis> axes = merged_axes(map);
  int64_t widest = map.output.element_bytes;
  for (size_t index = 0; index < map.inputs.size(); ++index) {
    if (axes.front().strides[index] != 0)
      widest = std::max(widest, map.inputs[index].element_bytes);
  }
  const int64_t lanes = std::min<int64_t>(std::max(16, 4 * device.vector_width) / widest, 16);
  if (lanes < 2 || !takes_vectors(map, axes, lanes)) return std::nullopt;
  return map_recipe(map, axes, lanes, device);
}

}  // namespace assay::backend
