#include "backends/common/scatter/launch.hpp"

#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend::scatter {
namespace {

/// Few ranks are compiled, since a build costs more than a spare axis does.
size_t walk_rank(const Lines& lines) { return lines.across.size() < 3 ? 3 : ASSAY_MAX_RANK; }

/// Assignment moves bits, so one build serves every type of a size.
std::string element_type(DType dtype, const Reduction& reduction) {
  if (reduction.reduce == Reduce::assign) return bits_type(size_of(dtype));
  return kernel_type(dtype == DType::boolean ? DType::u8 : dtype);
}

}  // namespace

int64_t Reduction::word_bytes(DType dtype) const {
  const bool sums_exactly = reduce == Reduce::mean && is_integer(dtype);
  return sums_exactly ? 8 : std::max<int64_t>(size_of(dtype), 4);
}

Reduction reduction_of(Reduce reduce, bool include_self) {
  if (reduce == Reduce::assign) return {.marks = Marks::last};
  const bool counts = reduce == Reduce::mean || !include_self;
  return {reduce, include_self, true, counts ? Marks::count : Marks::none};
}

Bytes walk_argument(const Lines& lines, const Axes& walk) {
  const Axes axes = walk.empty() ? Axes{{1, Dims(role_count, 0)}} : walk;
  return index_bytes(axes_words(axes, walk_rank(lines)), lines.wide_index);
}

Launch line_launch(const LineKernel& kernel, const Lines& lines, const Reduction& reduction,
                   const Axes& walk, const DeviceTraits& device,
                   const std::vector<Argument>& more_arguments) {
  const bool assigns = reduction.reduce == Reduce::assign;
  const bool computes_floats = is_float(lines.dtype) && !assigns;
  KernelSource source =
      dialect_kernel(kernel.entry, device, lines.wide_index,
                     computes_floats && lines.dtype == DType::f64 ? DType::f64 : DType::f32);
  source.files.insert(source.files.end(),
                      {kernel_text::vectors_cl, kernel_text::axes_cl, kernel_text::faults_cl,
                       kernel_text::atomics_cl, kernel_text::group_cl,
                       kernel_text::scatter_lines_cl, kernel_text::scatter_tally_cl});
  source.files.insert(source.files.end(), kernel.files.begin(), kernel.files.end());
  source.defines.insert(kernel.defines.begin(), kernel.defines.end());
  source.defines.insert({{"DTYPE", element_type(lines.dtype, reduction)},
                         {"IS_FLOAT", flag(computes_floats)},
                         {"ASSIGNS", flag(assigns)},
                         {"LANES", concat(lines.lanes)},
                         {"COLUMNS", assigns ? "1" : "LANES"},
                         {"RANK", concat(walk_rank(lines))},
                         {"WORD_BITS", concat(8 * reduction.word_bytes(lines.dtype))},
                         {"INDEX_BITS", concat(8 * index_size(lines.wide_index))}});

  const Dims settings = {lines.index_type == DType::i64 ? 1 : 0,
                         static_cast<int64_t>(reduction.reduce), reduction.include_self ? 1 : 0,
                         reduction.has_values ? 1 : 0, static_cast<int64_t>(reduction.marks)};
  if (kernel.is_hot && lines.repay_a_build()) {
    source.defines["FIXED_SETTINGS"] = join(settings, ", ");
  }
  Dims line = {element_count(walk), lines.length, lines.extent};
  line.insert(line.end(), lines.steps.begin(), lines.steps.end());
  line.insert(line.end(), settings.begin(), settings.end());

  Launch launch = launch_per_item(std::move(source), element_count(walk), device);
  launch.arguments = {
      place_of(lines, at_index), place_of(lines, at_src), place_of(lines, at_x),
      place_of(lines, at_y),     fault_place(),           index_bytes(line, lines.wide_index),
      walk_argument(lines, walk)};
  launch.arguments.insert(launch.arguments.end(), more_arguments.begin(), more_arguments.end());
  return launch;
}

}  // namespace assay::backend::scatter
