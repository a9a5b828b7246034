#include "backends/common/moves/slices.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

Slices::Slices(const Planning& planning, SliceOperands operands, bool wide_index)
    : planning_(planning), operands_(std::move(operands)), wide_index_(wide_index) {
  const Problem& problem = planning.problem;
  const Tensor& target = problem[operands_.target];
  const Tensor& start = operands_.start.empty() ? target : problem[operands_.start];
  const Tensor& rows = problem[operands_.rows];
  row_stride_ = rows.shape.front() > 1 ? rows.strides.front() : 0;

  Axes within;
  Dims outer_strides = {operands_.single_elements ? 1 : row_stride_};
  for (int axis = target.rank(); axis-- > 0;) {
    if (target.shape[axis] == 1) continue;
    Axis walked{target.shape[axis], {target.strides[axis], start.strides[axis], 0}};
    if (axis < operands_.key_axes) {
      outer_strides.insert(outer_strides.end(), walked.strides.begin(), walked.strides.end());
      keys_.push_back(walked);
    } else {
      walked.strides.back() = rows.strides[axis - operands_.key_axes + 1];
      within.push_back(walked);
    }
  }
  within_ =
      in_words(merged(sorted_by_stride(within, 0), 3), {&target, &start, &rows}, outer_strides);
  keys_ = merged(keys_, 3);
  for (Axis& axis : keys_) {
    for (int64_t& stride : axis.strides) stride /= lanes();
  }
  row_stride_ /= lanes();
}

Place Slices::place(const std::string& name) const {
  const Problem& problem = planning_.problem;
  return problem.find(name) != nullptr ? operand_place(problem, name) : Place{};
}

int64_t Slices::band() const {
  if (row_stride_ == 1) return 1;
  // A few columns of a transposed target stay in the cache, while a sector of each row comes by.
  return has_scattered_target() ? std::gcd(words(), 32 / within_.bytes) : words();
}

int64_t Slices::sum_bytes() const { return std::max<int64_t>(within_.bytes / lanes(), 4); }

KernelSource Slices::kernel(const KernelFile& file, bool adds) const {
  const Problem& problem = planning_.problem;
  const DType dtype = problem[operands_.target].dtype;
  const bool sums_floats = adds && is_float(dtype);
  KernelSource kernel = dialect_kernel(file, planning_.device, wide_index_,
                                       sums_floats ? ordinary_accumulator(problem) : DType::f32);
  define_bit_words(kernel, within_.bytes);
  auto& defines = kernel.defines;
  if (adds) {
    defines["ELEMENT"] = sums_floats ? kernel_type(dtype) : bits_type(size_of(dtype));
    defines["LANES"] = concat(lanes());
  }
  if (!sums_floats) defines["WRAPPING"] = bits_type(adds ? sum_bytes() : 4);
  const Tensor* weights = problem.find("weights");
  defines["WEIGHT"] =
      sums_floats && weights != nullptr ? kernel_type(weights->dtype) : defines["ELEMENT"];
  defines["RANK"] = concat(rank());

  return kernel;
}

void Slices::define_list(KernelSource& kernel) const {
  const int columns = operands_.key_axes;
  kernel.define({{"INDEX_TYPE", planning_.problem["index"].dtype},
                 {"COLUMNS", columns == 1 ? 1 : ASSAY_MAX_RANK}});
}

layout::LocateShape Slices::list_shape(const std::string& indexed) const {
  const Tensor& index = planning_.problem["index"];
  layout::LocateShape shape{.items = index.shape.front(),
                            .item_stride = index.strides.front(),
                            .column_stride = index.strides.back(),
                            .columns = operands_.key_axes};
  std::ranges::copy(planning_.problem[indexed].shape, shape.extents);
  return shape;
}

std::vector<Argument> Slices::arguments(std::vector<Argument> first, int64_t count,
                                        bool has_sources) const {
  const Problem& problem = planning_.problem;
  const Tensor* weights = problem.find("weights");
  const layout::SliceShape shape{.count = count,
                                 .row_stride = row_stride_,
                                 .weight_stride = weights != nullptr ? weights->strides.front() : 0,
                                 .has_sources = has_sources,
                                 .has_weights = weights != nullptr,
                                 .in_place = !problem[operands_.target].alias.empty(),
                                 .words = divisor(words())};
  first.insert(first.end(),
               {struct_bytes(shape, wide_index_), axes_bytes(within_.axes, rank(), wide_index_),
                axes_bytes(keys_, rank(), wide_index_)});
  return first;
}

}  // namespace assay::backend
