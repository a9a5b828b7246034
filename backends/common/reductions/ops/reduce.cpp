// Sums, means, extremes and their positions, over the reduce skeleton.
#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/sweep.hpp"

namespace assay::backend {
namespace {

class Reduction {
 public:
  explicit Reduction(const Planning& planning)
      : problem_(planning.problem),
        device_(planning.device),
        views_(lined_views(problem_, {"x", "y"}, 1)),
        dtype_(problem_["x"].dtype == DType::boolean ? DType::u8 : problem_["x"].dtype),
        sums_(problem_.op == "reduce_sum" || problem_.op == "reduce_mean"),
        locates_(problem_.op.starts_with("arg")) {}

  std::vector<Sweep> sweeps(Access access) const {
    return streaming_sweeps(views_, access, {.part_bytes = state_bytes()}, device_);
  }

  Recipe recipe(const Sweep& sweep) const {
    const auto bytes = static_cast<double>(sweep.lines() * sweep.length() * size_of(dtype_));
    Recipe recipe{{.name = access_name(sweep.access),
                   .estimated_seconds = sweep_seconds(sweep, bytes, device_)}};
    if (sweep.lines() == 0) return recipe;
    recipe.launches.push_back(launch(sweep, false));
    if (sweep.parts > 1) {
      recipe.algorithm.workspace_bytes = sweep.parts * sweep.lines() * state_bytes();
      recipe.launches.push_back(launch(sweep_of_parts(sweep), true));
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
    return index_bytes(Dims{parameter == 0 ? 1 : parameter}, value_type() == DType::i64);
  }

  /// The first launch leaves a row of states for each part, in the order of its lines.
  Sweep sweep_of_parts(const Sweep& sweep) const {
    LinedViews states = views_;
    states.element_bytes = state_bytes();
    int64_t step = 1;
    for (Axis& axis : states.kept) {
      axis.strides[0] = step;
      step *= axis.extent;
    }
    states.along = {{sweep.parts, {step, 0}}};
    return streaming_sweeps(states, Access::strided, {.splits = false}, device_).front();
  }

  Launch launch(const Sweep& sweep, bool from_parts) const {
    KernelSource kernel =
        dialect_kernel("reduce", device_, views_.wide_index, ordinary_accumulator(problem_));
    kernel.files.push_back(kernel_text::reduce_folds_cl);
    kernel.defines.insert({{"X_TYPE", kernel_type(dtype_)},
                           {"Y_TYPE", kernel_type(locates_ ? DType::i64 : dtype_)},
                           {"VALUE", kernel_type(value_type())},
                           {"IS_FLOAT", flag(is_float(dtype_))},
                           {"SUMS", flag(sums_)},
                           {"LOCATES", flag(locates_)},
                           {"FROM_PARTS", flag(from_parts)}});
    return sweep_launch(sweep, kernel, {kernel_text::reduce_cl},
                        {from_parts ? workspace_place(0) : operand_place(problem_, "x"),
                         operand_place(problem_, "y"),
                         sweep.parts > 1 ? workspace_place(0) : Place{}, parameter()});
  }

  const Problem& problem_;
  const DeviceTraits& device_;
  LinedViews views_;
  DType dtype_;
  bool sums_;
  bool locates_;
};

std::vector<Recipe> plan_reduction(const Planning& planning) {
  const Reduction reduction(planning);
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, reduction.sweeps(access), planning.query,
                 [&](const Sweep& sweep) { return reduction.recipe(sweep); });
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
