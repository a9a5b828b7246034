// rope.
#include <numeric>

#include "assay/op.hpp"
#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {
namespace {

/// The widest vectors that every head and every row of the tables is made of.
int64_t rope_lanes(const Problem& problem) {
  int64_t lanes = 16 / size_of(problem["x"].dtype);
  for (const char* name : {"x", "y", "cos", "sin"}) {
    const Tensor& tensor = problem[name];
    if (tensor.strides.back() != 1) return 1;
    lanes = std::gcd(lanes, tensor.shape.back());
    if (tensor.alignment < 16) lanes = std::gcd(lanes, tensor.alignment / size_of(tensor.dtype));
    for (int axis = 0; axis + 1 < tensor.rank(); ++axis) {
      if (tensor.shape[axis] > 1) lanes = std::gcd(lanes, tensor.strides[axis]);
    }
  }
  return lanes;
}

Recipe rope_recipe(const Planning& planning, int64_t lanes) {
  const auto& [problem, query, device] = planning;
  const Tensor &x = problem["x"], &y = problem["y"], &cos = problem["cos"], &sin = problem["sin"];
  const Tensor* positions = problem.find("positions");
  const int64_t pairs = cos.shape[1];
  // In place, what does not turn is where it belongs.
  const int64_t touched = y.alias.empty() ? x.shape[3] : std::max<int64_t>(2 * pairs, 1);
  const int64_t pieces = ceil_div(touched, 2 * lanes);
  // Heads share their loads of the tables, once there are items enough to fill the device.
  const bool is_large = x.element_count() / (2 * lanes) >= int64_t{device.compute_units} * 4096;
  const int64_t heads = is_large ? std::gcd(x.shape[1], 2) : 1;

  const Dims rows = positions != nullptr ? positions->strides : Dims{0, 1};
  const Axes tokens =
      sorted_by_stride({{x.shape[2], {x.strides[2], y.strides[2], rows[1]}},
                        {x.shape[1] / heads, {heads * x.strides[1], heads * y.strides[1], 0}},
                        {x.shape[0], {x.strides[0], y.strides[0], rows[0]}}},
                       1);
  const layout::RopeShape shape{.items = element_count(tokens) * pieces,
                                .pieces = divisor(pieces),
                                .head_size = x.shape[3],
                                .pairs = pairs,
                                .table_rows = cos.shape[0],
                                .x_head = x.strides[1],
                                .y_head = y.strides[1],
                                .cos_row = cos.strides[0],
                                .sin_row = sin.strides[0],
                                .x_step = x.strides[3],
                                .y_step = y.strides[3],
                                .cos_step = cos.strides[1],
                                .sin_step = sin.strides[1]};
  const bool wide = needs_wide_index(device, problem);
  KernelSource kernel =
      dialect_kernel(kernel_text::rope_cl, device, wide, ordinary_accumulator(problem));
  kernel.define({{"X_TYPE", x.dtype},
                 {"TABLE_TYPE", cos.dtype},
                 {"POSITION_TYPE", positions != nullptr ? positions->dtype : DType::i64},
                 {"HAS_POSITIONS", positions != nullptr},
                 {"INTERLEAVED", problem.attribute<bool>("interleaved")},
                 {"LANES", lanes},
                 {"HEADS", heads}});
  const Launch launch = launch_per_item(
      kernel, shape.items, device,
      {operand_place(problem, "x"), operand_place(problem, "cos"), operand_place(problem, "sin"),
       positions != nullptr ? operand_place(problem, "positions") : Place{},
       operand_place(problem, "y"), positions != nullptr ? fault_place() : Place{},
       struct_bytes(shape, wide), axes_bytes(tokens, 3, wide)});
  const double share = lanes > 1 ? 0.9 : 0.5;
  return {{.name = lanes > 1 ? "vectorised" : "strided",
           .estimated_seconds = estimate_seconds(device, 0, 1, cost_of(problem).bytes, share)},
          {launch}};
}

std::vector<Recipe> plan_rope(const Planning& planning) {
  if (planning.problem["x"].element_count() == 0) return {{{.name = "strided"}}};
  std::vector<Recipe> recipes{rope_recipe(planning, 1)};
  if (const int64_t lanes = rope_lanes(planning.problem); lanes > 1) {
    recipes.push_back(rope_recipe(planning, lanes));
  }
  return recipes;
}

}  // namespace

void define_rope(PlannerRegistry& registry) {
  registry["rope"] = {plan_rope, named({"strided", "vectorised"})};
}

}  // namespace assay::backend
