#include "backends/common/elementwise/map.hpp"

#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"

namespace assay::backend {
namespace {

/// A map, with its axes in the order in which the output lies in memory.
class MapWalk {
 public:
  MapWalk(const Map& map, const DeviceTraits& device) : map_(map), device_(device) {
    for (const MapOperand& input : map.inputs) operands_.push_back(&input);
    operands_.push_back(&map.output);
    Views views;
    for (const MapOperand* operand : operands_) views.push_back(&operand->view);
    axes_ = merged(sorted_by_stride(plain_axes(map.output.view.shape, views), map.inputs.size()),
                   views.size());
  }

  /// 1 if vectors cannot be used.
  int64_t vector_lanes() const {
    int64_t widest = 1;
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (moves(index)) widest = std::max(widest, operands_[index]->element_bytes);
    }
    const int64_t lanes = preferred_lanes(device_, widest);
    for (size_t index = 0; index < operands_.size(); ++index) {
      const MapOperand& operand = *operands_[index];
      if (moves(index) &&
          !takes_vectors(axes_, index, operand.view.alignment, operand.element_bytes, lanes)) {
        return 1;
      }
    }
    return axes_.front().extent >= lanes ? lanes : 1;
  }

  /// Best guess first: a GPU's work-item should have about 32 bytes of loads in flight.
  Dims unrolls(int64_t lanes) const {
    if (device_.is_cpu) return {1};
    if (lanes == 1) return {4, 2, 1};
    const int64_t count = element_count(axes_);
    int64_t streamed = 0;
    for (const MapOperand& input : map_.inputs) {
      if (input.view.span() >= count) streamed += lanes * input.element_bytes;
    }
    return streamed >= 32 ? Dims{1, 2, 4} : Dims{2, 1, 4};
  }

  Recipe recipe(int64_t lanes, int64_t unroll) const {
    double bytes = 0;
    for (const MapOperand* operand : operands_) {
      bytes += static_cast<double>(std::min(element_count(axes_), operand->view.span()) *
                                   operand->element_bytes);
    }
    Algorithm algorithm{
        .name = lanes > 1 ? "vectorised" : "strided",
        .estimated_seconds = estimate_seconds(device_, 0, 1, bytes, lanes > 1 ? 0.9 : 0.6),
        .contract = {.fixed_point = map_.fixed_point}};
    if (map_.real == DType::f64) algorithm.contract.accumulator = DType::f64;
    if (!device_.is_cpu) algorithm.knobs = {{"unroll", unroll}};
    return {algorithm, {launch(lanes, unroll)}};
  }

 private:
  bool moves(size_t operand) const { return axes_.front().strides[operand] != 0; }

  Launch launch(int64_t lanes, int64_t unroll) const {
    const Axes axes = in_vectors(axes_, lanes);
    const int64_t items = element_count(axes);
    // Few ranks are compiled, since a build costs more than a spare axis does.
    const int64_t rank = axes.size() == 1 ? 1 : round_up(std::ssize(axes), 4);
    const bool wide_index = std::ranges::any_of(operands_, [](const MapOperand* operand) {
      return operand->view.span() >= narrow_index_limit;
    });
    const bool alone = map_.family.empty() || (map_.costly && lanes > 1 && !device_.is_cpu);
    const std::vector<std::string> family = alone ? std::vector{map_.result} : map_.family;

    std::string inputs;
    for (size_t index = 0; index < map_.inputs.size(); ++index) {
      inputs += concat(" X(", index, ", ", map_.inputs[index].type, ", ",
                       flag(lanes > 1 && moves(index)), ")");
    }
    std::string results;
    for (size_t index = 0; index < family.size(); ++index) {
      results += concat(" X(", index, ", ", family[index], ")");
    }
    KernelSource kernel = dialect_kernel("map", device_, wide_index, map_.real, map_.fixed_point);
    kernel.files.insert(kernel.files.end(),
                        {kernel_text::functions_cl, kernel_text::quantized_products_cl,
                         kernel_text::vectors_cl, kernel_text::axes_cl, kernel_text::map_cl});
    kernel.defines.insert({{"INPUTS(X)", inputs},
                           {"Y_TYPE", map_.output.type},
                           {"RESULTS(X)", results},
                           {"RESULT_COUNT", std::to_string(family.size())},
                           {"OPERANDS", std::to_string(operands_.size())},
                           {"RANK", std::to_string(rank)},
                           {"LANES", std::to_string(lanes)},
                           {"VECTORS", std::to_string(unroll)}});

    Launch launch = launch_per_item(kernel, ceil_div(items, unroll), device_);
    for (const MapOperand* operand : operands_) launch.arguments.emplace_back(operand->place);
    Dims shape = axes_words(axes, rank);
    shape.insert(shape.end(), {items, axes_.front().extent,
                               std::ranges::find(family, map_.result) - family.begin()});
    launch.arguments.emplace_back(index_bytes(shape, wide_index));
    return launch;
  }

  const Map& map_;
  const DeviceTraits& device_;
  std::vector<const MapOperand*> operands_;  ///< The inputs, and then the output.
  Axes axes_;
};

}  // namespace

MapOperand map_operand(const Problem& problem, std::string_view name) {
  const Tensor& tensor = problem[name];
  return {kernel_type(tensor.dtype), size_of(tensor.dtype), operand_place(problem, name), tensor};
}

MapOperand as_bits(MapOperand operand) {
  operand.type = bits_type(operand.element_bytes);
  return operand;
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

std::string Map::add_widened(const Problem& problem, std::string_view name) {
  return concat("WIDEN(", kernel_type(problem[name].dtype), ", ",
                add_input(map_operand(problem, name)), ")");
}

Recipe fastest_map(const Map& map, const DeviceTraits& device) {
  const MapWalk walk(map, device);
  const int64_t lanes = walk.vector_lanes();
  return walk.recipe(lanes, walk.unrolls(lanes).front());
}

std::vector<Recipe> map_recipes(const Map& map, const Planning& planning) {
  const MapWalk walk(map, planning.device);
  std::vector<Recipe> recipes;
  const auto offer = [&](int64_t lanes) {
    for (const int64_t unroll : walk.unrolls(lanes)) {
      recipes.push_back(walk.recipe(lanes, unroll));
      if (wants_best_guess(planning.query)) break;
    }
  };
  if (const int64_t lanes = walk.vector_lanes(); lanes > 1) offer(lanes);
  offer(1);
  return recipes;
}

Planner map_planner(std::function<Map(const Planning&)> make) {
  return {[make = std::move(make)](const Planning& planning) {
            return map_recipes(make(planning), planning);
          },
          named({"strided", "vectorised"})};
}

}  // namespace assay::backend
