#include "backends/common/scatter/launch.hpp"

namespace assay::backend::scatter {
namespace {

/// Few ranks are compiled, since a build costs more than a spare axis does.
size_t walk_rank(const Lines& lines) { return lines.across.size() < 3 ? 3 : ASSAY_MAX_RANK; }

/// Assignment moves bits, so one build serves every type of a size.
std::string element_type(DType dtype, const Reduction& reduction) {
  if (reduction.reduce == REDUCE_ASSIGN) return bits_type(size_of(dtype));
  return kernel_type(dtype == DType::boolean ? DType::u8 : dtype);
}

}  // namespace

int64_t Reduction::word_bytes(DType dtype) const {
  const bool sums_exactly = reduce == REDUCE_MEAN && is_integer(dtype);
  return sums_exactly ? 8 : std::max<int64_t>(size_of(dtype), 4);
}

Reduction reduction_of(Reduce reduce, bool include_self) {
  if (reduce == REDUCE_ASSIGN) return {.marks = MARK_LAST};
  const bool counts = reduce == REDUCE_MEAN || !include_self;
  return {reduce, include_self, true, counts ? MARK_COUNT : NO_MARKS};
}

Bytes walk_argument(const Lines& lines, const Axes& walk) {
  const Axes axes = walk.empty() ? Axes{{1, Dims(ROLES, 0)}} : walk;
  return axes_bytes(axes, walk_rank(lines), lines.wide_index);
}

Launch line_launch(const LineKernel& kernel, const Lines& lines, const Reduction& reduction,
                   const Axes& walk, const DeviceTraits& device,
                   const std::vector<Argument>& more_arguments) {
  const bool assigns = reduction.reduce == REDUCE_ASSIGN;
  const bool computes_floats = is_float(lines.dtype) && !assigns;
  KernelSource source =
      dialect_kernel(kernel.file, device, lines.wide_index,
                     computes_floats && lines.dtype == DType::f64 ? DType::f64 : DType::f32);
  source.entry = kernel.entry;
  source.define({{"DTYPE", element_type(lines.dtype, reduction)},
                 {"IS_FLOAT", computes_floats},
                 {"ASSIGNS", assigns},
                 {"LANES", lines.lanes},
                 {"COLUMNS", assigns ? "1" : "LANES"},
                 {"RANK", walk_rank(lines)},
                 {"WORD_BITS", 8 * reduction.word_bytes(lines.dtype)},
                 {"INDEX_BITS", 8 * index_size(lines.wide_index)}});

  source.define(kernel.macros);

  layout::LineShape line{.items = element_count(walk),
                         .length = lines.length,
                         .extent = lines.extent,
                         .settings = {.has_i64_indices = lines.index_type == DType::i64,
                                      .reduction = reduction.reduce,
                                      .include_self = reduction.include_self,
                                      .has_values = reduction.has_values,
                                      .marks = reduction.marks}};
  std::ranges::copy(lines.steps, line.steps);
  if (kernel.is_hot && lines.repay_a_build()) {
    source.define({{"FIXED_SETTINGS", join(words_of(line.settings))}});
  }

  Launch launch =
      launch_per_item(std::move(source), line.items, device,
                      {place_of(lines, AT_INDEX), place_of(lines, AT_SRC), place_of(lines, AT_X),
                       place_of(lines, AT_Y), fault_place(), struct_bytes(line, lines.wide_index),
                       walk_argument(lines, walk)});
  launch.arguments.insert(launch.arguments.end(), more_arguments.begin(), more_arguments.end());
  return launch;
}

}  // namespace assay::backend::scatter
