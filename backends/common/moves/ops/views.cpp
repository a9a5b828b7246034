// copy, and transpose, extract and insert as copies between two views.
#include <algorithm>
#include <numeric>
#include <utility>

#include "backends/common/elementwise/packed.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/splice.hpp"

namespace assay::backend {
namespace {

/// The part of `whole` that has this shape and starts at the attribute `offsets`.
MapOperand window_of(const Problem& problem, std::string_view whole, const Dims& shape) {
  MapOperand window = map_operand(problem, whole);
  Tensor& view = window.view;
  const Dims& offsets = problem.attribute<Dims>("offsets");
  int64_t bytes = 0;
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int64_t steps = offsets[axis] / (axis == 1 ? view.channel_block : 1);
    bytes += steps * view.strides[axis] * window.element_bytes;
  }
  window.place.offset += bytes;
  view.alignment = std::gcd(view.alignment, bytes);
  view.shape = shape;
  return window;
}

void append_axis(Tensor& view, int64_t extent, int64_t stride) {
  view.shape.push_back(extent);
  view.strides.push_back(stride);
}

std::vector<Recipe> plan_copy(const Planning& planning) {
  if (has_packed_operand(planning.problem)) return packed_recipes(planning, "(stored & 15)");
  return copy_recipes(map_operand(planning.problem, "x"), map_operand(planning.problem, "y"),
                      planning);
}

std::vector<Recipe> plan_transpose(const Planning& planning) {
  const Problem& problem = planning.problem;
  const Dims& perm = problem.attribute<Dims>("perm");
  MapOperand x = map_operand(problem, "x");
  MapOperand y = map_operand(problem, "y");
  x.view.shape = y.view.shape;
  std::ranges::transform(perm, x.view.strides.begin(),
                         [&](int64_t axis) { return problem["x"].strides[axis]; });
  // A view has blocks only on axis 1, so those that move elsewhere become an axis of their own.
  if (x.view.channel_block > 1 && perm[1] != 1) {
    const int64_t block = std::exchange(x.view.channel_block, 1);
    const auto channels = std::ranges::find(perm, 1) - perm.begin();
    append_axis(x.view, block, 1);
    append_axis(y.view, block, y.view.strides[channels]);
    x.view.shape[channels] = y.view.shape[channels] /= block;
    y.view.strides[channels] *= block;
  }
  return copy_recipes(x, y, planning);
}

std::vector<Recipe> plan_extract(const Planning& planning) {
  const Problem& problem = planning.problem;
  return copy_recipes(window_of(problem, "x", problem["y"].shape), map_operand(problem, "y"),
                      planning);
}

std::vector<Recipe> plan_insert(const Planning& planning) {
  const Problem& problem = planning.problem;
  MapOperand src = map_operand(problem, "src");
  MapOperand window = window_of(problem, "y", src.view.shape);
  Tensor& view = window.view;
  const int64_t count = problem.attribute<int64_t>("count");
  const int64_t axis = problem.attribute<int64_t>("axis");
  const int64_t pitch =
      count > 1 ? view.shape[axis] / (axis == 1 ? view.channel_block : 1) * view.strides[axis] : 0;
  append_axis(view, count, pitch);
  append_axis(src.view, count, 0);

  std::vector<Recipe> recipes = copy_recipes(src, window, planning);
  if (view.element_count() < problem["y"].element_count()) {
    const Recipe background = start_y_as_x(planning);
    for (Recipe& recipe : recipes) run_before(background, recipe);
  }
  if (std::optional<Recipe> spliced = spliced_insert(planning)) recipes.push_back(*spliced);
  return recipes;
}

}  // namespace

void define_views(PlannerRegistry& registry) {
  registry["copy"] = {plan_copy, copy_names};
  registry["transpose"] = {plan_transpose, copy_names};
  registry["extract"] = {plan_extract, copy_names};
  registry["insert"] = {plan_insert, [](const DeviceTraits& device) {
                          std::vector<std::string> names = copy_names(device);
                          names.emplace_back("splice");
                          return names;
                        }};
}

}  // namespace assay::backend
