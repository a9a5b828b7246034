#include "backends/common/elementwise/map.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/expr/launch.hpp"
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
    for (size_t input = 0; input < map.inputs.size() && !device.is_cpu; ++input) {
      if (map.inputs[input].view.element_count() < element_count(axes_)) continue;
      is_tiled_ = is_tiled_ || cut_in_tiles(axes_, input, map.inputs[input].element_bytes);
    }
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
      // A tile's transposed inputs come an element at a time, from the cache.
      const bool is_gathered =
          is_tiled_ && &operand != &map_.output && axes_.front().strides[index] > 1;
      if (moves(index) && !is_gathered &&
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
    const bool is_small = count / lanes <= 4096 * device_.compute_units;
    return streamed >= 32 || is_small ? Dims{1, 2, 4} : Dims{2, 1, 4};
  }

  Recipe recipe(int64_t lanes, int64_t unroll) const {
    double bytes = 0;
    for (size_t index = 0; index < operands_.size(); ++index) {
      const MapOperand& operand = *operands_[index];
      bytes += static_cast<double>(std::min(element_count(axes_), operand.view.span()) *
                                   operand.element_bytes) /
               (is_scattered(axes_, index) ? scattered_share : 1);
    }
    Algorithm algorithm{.name = lanes > 1 ? "vectorised" : "strided",
                        .estimated_seconds = estimate_seconds(device_, 0, 1, bytes,
                                                              lanes == 1  ? 0.6
                                                              : is_tiled_ ? 0.7
                                                                          : 0.9),
                        .contract = {.fixed_point = map_.fixed_point}};
    if (map_.real == DType::f64) algorithm.contract.accumulator = DType::f64;
    if (!device_.is_cpu) algorithm.knobs = {{"unroll", unroll}};
    return {algorithm, {launch(lanes, unroll)}};
  }

 private:
  bool moves(size_t operand) const { return axes_.front().strides[operand] != 0; }

  /// A load of each input, and the store of the result.
  fused::Program program(int64_t lanes) const {
    using fused::Step, fused::View;
    fused::Program program{.real = map_.real, .fixed_point = map_.fixed_point};
    for (const MapOperand* operand : operands_) {
      const bool stores = operand == &map_.output;
      const int number = static_cast<int>(program.steps.size());
      const std::string name = fused::operand_name(number);
      program.buffers.push_back({name, operand->type, operand->place});
      program.views.push_back(
          {operand->view, stores ? View::Use::write : View::Use::read, operand->element_bytes});
      program.steps.push_back({.kind = stores ? Step::Kind::store : Step::Kind::load,
                               .type = operand->type,
                               .bytes = operand->element_bytes,
                               .arguments = name,
                               .view = number});
      program.largest_index = std::max(program.largest_index, operand->view.span());
    }
    Step store = program.steps.back();
    program.steps.pop_back();
    for (int input = 0; input < std::ssize(map_.inputs); ++input) store.operands.push_back(input);
    const auto add_store = [&](const std::string& condition, const std::string& result) {
      program.steps.emplace_back(store).arguments += concat(", ", condition, ", ", result);
    };

    const bool is_large = element_count(axes_) >= 1 << 18;
    if (map_.family.empty() || is_large || (map_.costly && lanes > 1 && !device_.is_cpu)) {
      add_store("true", map_.result);
      return program;
    }
    program.integers = {std::ranges::find(map_.family, map_.result) - map_.family.begin()};
    for (size_t member = 0; member < map_.family.size(); ++member) {
      add_store(concat("INTEGER(int, 0) == ", member), map_.family[member]);
    }
    return program;
  }

  Launch launch(int64_t lanes, int64_t unroll) const {
    const fused::Program lowered = program(lanes);
    const Axis spare{1, Dims(operands_.size(), 0)};
    fused::Walk walk{.kept = {spare}, .swept = axes_, .lanes = lanes};
    // Few ranks are compiled, since a build costs more than a spare axis does.
    if (axes_.size() > 1) walk.swept.resize(round_up(std::ssize(axes_), 4), spare);
    find_variation(walk, lowered);
    Launch launch = launch_of(device_, lowered, walk, map_tile(walk, unroll, device_));
    launch.kernel.define({{"Y_TYPE", map_.output.type}});
    return launch;
  }

  const Map& map_;
  const DeviceTraits& device_;
  std::vector<const MapOperand*> operands_;  ///< The inputs, and then the output.
  Axes axes_;
  bool is_tiled_ = false;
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
  return concat("AT(", fused::value_name(inputs.size() - 1), ")");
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
