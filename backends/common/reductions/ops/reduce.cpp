// Sums, means, extremes and their positions, as launches of reduce.cl.
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

class Reduction {
 public:
  explicit Reduction(const Planning& planning)
      : problem_(planning.problem),
        device_(planning.device),
        views_(lines_of(planning, {"x", "y"}, 1)),
        dtype_(problem_["x"].dtype == DType::boolean ? DType::u8 : problem_["x"].dtype),
        sums_(problem_.op == "reduce_sum" || problem_.op == "reduce_mean"),
        locates_(problem_.op.starts_with("arg")) {
    // Each lane keeps a position besides its value, and stores 8 bytes.
    if (locates_ && !device_.is_cpu) views_.most_column_lanes = 4;
  }

  std::vector<LineTiling> tilings(Access access) const {
    return streaming_tilings(views_, access, {.part_bytes = state_bytes()}, device_);
  }

  Recipe recipe(const LineTiling& tiling) const {
    const auto bytes = static_cast<double>(tiling.lines() * tiling.length() * size_of(dtype_));
    Recipe recipe{{.name = access_name(tiling.access),
                   .estimated_seconds = tiling_seconds(tiling, bytes, device_)}};
    if (tiling.lines() == 0) return recipe;
    recipe.launches.push_back(launch(tiling, false));
    if (tiling.parts > 1) {
      recipe.algorithm.workspace_bytes = tiling.parts * tiling.lines() * state_bytes();
      recipe.launches.push_back(launch(tiling_of_parts(tiling), true));
    }
    return recipe;
  }

 private:
  DType value_type() const {
    if (is_float(dtype_)) return ordinary_accumulator(problem_);
    return sums_ || dtype_ == DType::i64 ? DType::i64 : DType::i32;
  }

  int64_t state_bytes() const {
    const int64_t value = size_of(value_type());
    return locates_ ? 2 * std::max<int64_t>(value, index_size(views_.wide_index)) : value;
  }

  /// See reduce_folds.cl.
  Bytes parameter() const {
    int64_t parameter = problem_.op.ends_with("min") ? -1 : 1;
    if (problem_.op == "reduce_mean") parameter = element_count(views_.along);
    if (is_float(dtype_)) return real_bytes(static_cast<double>(parameter), value_type());
    return index_bytes(parameter == 0 ? 1 : parameter, value_type() == DType::i64);
  }

  /// The first launch leaves a row of states for each part, in the order of its lines.
  LineTiling tiling_of_parts(const LineTiling& tiling) const {
    Lines states = views_;
    states.element_bytes = state_bytes();
    int64_t step = 1;
    for (Axis& axis : states.kept) {
      axis.strides[0] = step;
      step *= axis.extent;
    }
    states.along = {{tiling.parts, {step, 0}}};
    return streaming_tilings(states, Access::strided, {.splits = false}, device_).front();
  }

  Launch launch(const LineTiling& tiling, bool from_parts) const {
    KernelSource kernel = dialect_kernel(kernel_text::reduce_cl, device_, views_.wide_index,
                                         ordinary_accumulator(problem_));
    const Tensor& y = problem_["y"];
    const bool packs_results =
        tiling.access == Access::columns &&
        takes_vectors(views_.kept, 1, y.alignment, size_of(y.dtype), tiling.lanes);
    kernel.define({{"X_TYPE", dtype_},
                   {"PACKS_RESULTS", packs_results},
                   {"Y_TYPE", locates_ ? DType::i64 : dtype_},
                   {"VALUE", value_type()},
                   {"IS_FLOAT", is_float(dtype_)},
                   {"SUMS", sums_},
                   {"LOCATES", locates_},
                   {"FROM_PARTS", from_parts}});
    return tiling_launch(tiling, kernel,
                         {from_parts ? workspace_place(0) : operand_place(problem_, "x"),
                          operand_place(problem_, "y"),
                          tiling.parts > 1 ? workspace_place(0) : Place{}, parameter()});
  }

  const Problem& problem_;
  const DeviceTraits& device_;
  Lines views_;
  DType dtype_;
  bool sums_;
  bool locates_;
};

std::vector<Recipe> plan_reduction(const Planning& planning) {
  const Reduction reduction(planning);
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, reduction.tilings(access), planning.query,
                 [&](const LineTiling& tiling) { return reduction.recipe(tiling); });
  }
  return recipes;
}

}  // namespace

void define_reduce(PlannerRegistry& registry) {
  for (const char* op :
       {"reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax", "argmin"}) {
    registry[op] = {plan_reduction, named({"strided", "rows", "columns"})};
  }
}

}  // namespace assay::backend
