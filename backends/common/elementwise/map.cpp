#include "backends/common/elementwise/map.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/expr/launch.hpp"
#include "backends/common/expr/patches.hpp"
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
    turning_ = fused::turning_walk(program(1), axes_, device);
  }

  /// If they can be used, be it only for the turned inputs.
  std::optional<fused::Walk> in_vectors() const {
    if (turning_ && (turning_->lanes > 1 || turning_->has_patches)) return turning_;
    int64_t widest = 1;
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (moves(index)) widest = std::max(widest, operands_[index]->element_bytes);
    }
    const int64_t lanes = preferred_lanes(device_, widest);
    for (size_t index = 0; index < operands_.size(); ++index) {
      const MapOperand& operand = *operands_[index];
      if (moves(index) &&
          !takes_vectors(axes_, index, operand.view.alignment, operand.element_bytes, lanes)) {
        return std::nullopt;
      }
    }
    return lanes > 1 && axes_.front().extent >= lanes ? std::optional(along(axes_, lanes))
                                                      : std::nullopt;
  }

  fused::Walk in_elements() const { return along(turning_ ? turning_->swept : axes_, 1); }

  /// Best guess first: a GPU's work-item should have about 32 bytes of loads in flight.
  Dims unrolls(const fused::Walk& walk) const {
    const int64_t lanes = walk.lanes;
    if (walk.has_patches) {
      const Dims steps = patch_steps(walk, device_);
      return device_.is_cpu ? Dims{steps.front()} : steps;
    }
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

  Recipe recipe(const fused::Walk& walk, int64_t unroll) const {
    double bytes = 0;
    for (size_t index = 0; index < operands_.size(); ++index) {
      const MapOperand& operand = *operands_[index];
      bytes += static_cast<double>(std::min(element_count(axes_), operand.view.span()) *
                                   operand.element_bytes) /
               (!walk.turns(index) && is_scattered(walk.swept, index) ? scattered_share : 1);
    }
    const bool turns = walk.has_patches;
    const double share = walk.lanes == 1 && !turns ? 0.6 : turning_ ? 0.7 : 0.9;
    Algorithm algorithm{.name = walk.lanes > 1 || turns ? "vectorised" : "strided",
                        .estimated_seconds = estimate_seconds(device_, 0, 1, bytes, share),
                        .contract = {.fixed_point = map_.fixed_point}};
    if (map_.real == DType::f64) algorithm.contract.accumulator = DType::f64;
    if (!device_.is_cpu) algorithm.knobs = {{"unroll", unroll}};
    return {algorithm, {launch(walk, unroll)}};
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

  Axis spare() const { return {1, Dims(operands_.size(), 0)}; }

  fused::Walk along(const Axes& axes, int64_t lanes) const {
    return {.kept = {spare()}, .swept = axes, .lanes = lanes};
  }

  Launch launch(fused::Walk walk, int64_t unroll) const {
    const fused::Program lowered = program(walk.lanes);
    // Few ranks are compiled, since a build costs more than a spare axis does.
    if (axes_.size() > 1) walk.swept.resize(round_up(std::ssize(axes_), 4), spare());
    find_variation(walk, lowered);
    Launch launch = launch_of(device_, lowered, walk, map_tile(walk, unroll, device_));
    launch.kernel.define({{"Y_TYPE", map_.output.type}});
    return launch;
  }

  const Map& map_;
  const DeviceTraits& device_;
  std::vector<const MapOperand*> operands_;  ///< The inputs, and then the output.
  Axes axes_;
  std::optional<fused::Walk> turning_;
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
  const MapWalk walks(map, device);
  const fused::Walk walk = walks.in_vectors().value_or(walks.in_elements());
  return walks.recipe(walk, walks.unrolls(walk).front());
}

std::vector<Recipe> map_recipes(const Map& map, const Planning& planning) {
  const MapWalk walks(map, planning.device);
  std::vector<Recipe> recipes;
  const auto offer = [&](const fused::Walk& walk) {
    for (const int64_t unroll : walks.unrolls(walk)) {
      recipes.push_back(walks.recipe(walk, unroll));
      if (wants_best_guess(planning.query)) break;
    }
  };
  if (const std::optional<fused::Walk> walk = walks.in_vectors()) offer(*walk);
  offer(walks.in_elements());
  return recipes;
}

Planner map_planner(std::function<Map(const Planning&)> make) {
  return {[make = std::move(make)](const Planning& planning) {
            return map_recipes(make(planning), planning);
          },
          named({"strided", "vectorised"})};
}

}  // namespace assay::backend
