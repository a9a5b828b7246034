#include "backends/common/moves/packing.hpp"

#include <algorithm>
#include <utility>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/copy.hpp"

namespace assay::backend {
namespace {

/// A smaller operand is read faster as it lies than a launch could copy it.
constexpr int64_t least_packed_elements = 1 << 14;

bool is_broadcast_along(const Tensor& tensor, int axis) {
  return tensor.shape[axis] > 1 && tensor.strides[axis] == 0;
}

bool has_broadcast_axis(const Tensor& tensor) {
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    if (is_broadcast_along(tensor, axis)) return true;
  }
  return false;
}

/// Counted from the last axis, as operands of a lower rank need it.
int packed_axis_from_last(const Problem& problem, PackedAxis which) {
  // An index that is broadcast names whole rows, which should stay whole.
  if (which == PackedAxis::last || std::ranges::any_of(problem.inputs, has_broadcast_axis))
    return 0;
  const int rank = std::max(problem.inputs.front().rank(), 1);
  return rank - 1 - static_cast<int>((problem.attribute<int64_t>("axis") + rank) % rank);
}

/// Its dense copy, if the tensor is contiguous along another axis than `inner`.
std::optional<Tensor> packed_copy(const Tensor& tensor, int inner) {
  if (inner < 0 || tensor.element_count() < least_packed_elements || tensor.shape[inner] == 1 ||
      tensor.strides[inner] == 1 || std::ranges::count(tensor.strides, 1) == 0 ||
      tensor.channel_block > 1 || is_packed(tensor.dtype) || has_broadcast_axis(tensor)) {
    return std::nullopt;
  }
  Tensor copy = tensor;
  copy.alignment = ASSAY_WORKSPACE_ALIGNMENT;
  int64_t dense = tensor.shape[inner];
  for (int axis = tensor.rank(); axis-- > 0;) {
    copy.strides[axis] = axis == inner ? 1 : std::exchange(dense, dense * tensor.shape[axis]);
  }
  return copy;
}

std::optional<Recipe> packed_recipe(const Planning& planning, PackedAxis which) {
  const auto& [problem, query, device] = planning;
  const int from_last = packed_axis_from_last(problem, which);
  Problem inner = problem;
  std::vector<Place> places;
  WorkspaceCursor workspace;
  Recipe before, after;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const bool is_input = index < problem.inputs.size();
    Tensor& tensor = is_input ? inner.inputs[index] : inner.outputs[index - problem.inputs.size()];
    if (!tensor.alias.empty()) return std::nullopt;
    const MapOperand own = map_operand(problem, tensor.name);
    const std::optional<Tensor> dense = packed_copy(tensor, tensor.rank() - 1 - from_last);
    places.push_back(dense ? workspace.take(dense->span_bytes()) : own.place);
    if (!dense) continue;
    tensor = *dense;
    const MapOperand copy{own.type, own.element_bytes, places.back(), tensor};
    run_before(fastest_copy(is_input ? own : copy, is_input ? copy : own, planning),
               is_input ? before : after);
  }
  if (workspace.bytes == 0) return std::nullopt;

  std::vector<Recipe> recipes = plan_subproblem({inner, {}, device}, places, workspace.bytes);
  std::erase_if(recipes, [&](const Recipe& each) {
    return planning.query.deterministic && !each.algorithm.contract.deterministic;
  });
  if (recipes.empty()) return std::nullopt;
  Recipe recipe = fastest_of(std::move(recipes), device);
  run_before(before, recipe);
  run_after(after, recipe);
  recipe.algorithm.name = "packed";
  recipe.algorithm.knobs.clear();
  return recipe;
}

}  // namespace

Planner with_packing(Planner planner, PackedAxis axis) {
  return {[plan = std::move(planner.plan), axis](const Planning& planning) {
            std::vector<Recipe> recipes = plan(planning);
            if (planning.device.is_cpu) return recipes;
            if (auto packed = packed_recipe(planning, axis)) recipes.push_back(std::move(*packed));
            return recipes;
          },
          [names = std::move(planner.names)](const DeviceTraits& device) {
            std::vector<std::string> all = names(device);
            if (!device.is_cpu) all.emplace_back("packed");
            return all;
          }};
}

}  // namespace assay::backend
