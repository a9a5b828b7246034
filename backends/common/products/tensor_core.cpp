#include "backends/common/products/tensor_core.hpp"

#include <algorithm>

#include "backends/common/products/runs.hpp"

namespace assay::backend {

double tensor_core_speedup(DType dtype, Math math, const DeviceTraits& device) {
  const bool takes = dtype == DType::f16 || dtype == DType::bf16 || is_byte_integer(dtype) ||
                     (dtype == DType::f32 && math >= Math::tf32);
  if (!takes || device.compute_capability < 80) return 0;
  // The data-centre parts, numbered x.0, have far larger tensor cores than the others.
  const bool large = device.compute_capability % 10 == 0 && device.compute_capability < 120;
  return (large ? 32.0 : 8.0) / static_cast<double>(size_of(dtype));
}

double tensor_core_speedup(const Contraction& c, const DeviceTraits& device) {
  return tensor_core_speedup(c.b.dtype, c.allows_tf32 ? Math::tf32 : Math::strict, device);
}

Contract tensor_core_contract(const Contraction& c) {
  return {.operand_bits = c.b.dtype == DType::f32 ? tf32_bits : 0, .truncates = !c.has_integers()};
}

bool is_chunk_aligned(const View& view, int64_t View::*contiguous) {
  const auto aligned = [&](int64_t stride) { return stride * view.element_bytes % 16 == 0; };
  return view.alignment >= 16 && (contiguous == &View::outer || aligned(view.outer)) &&
         (contiguous == &View::channel || aligned(view.channel)) &&
         std::all_of(view.spatial.begin(), view.spatial.end(), aligned) &&
         std::all_of(view.group.begin(), view.group.end(), aligned);
}

void define_mma(KernelSource& kernel, DType a, DType b) {
  const auto ptx_type = [](DType dtype) {
    return dtype == DType::f32 ? "tf32" : dtype == DType::i8 ? "s8" : std::string(to_string(dtype));
  };
  const char* const sum = is_float(a) ? "f32" : "s32";
  kernel.defines["MMA_SHAPE_AND_TYPES"] = concat("\"m16n8k", 32 / size_of(a), ".row.col.", sum, ".",
                                                 ptx_type(a), ".", ptx_type(b), ".", sum, "\"");
}

void define_fragments(KernelSource& kernel, const Contraction& c, int64_t fragments) {
  define_mma(kernel, c.a.dtype, c.b.dtype);
  const auto has_runs = [&](int64_t length) { return y_along_columns(c) && y_has_runs(c, length); };
  kernel.defines["FRAGMENTS"] = std::to_string(fragments);
  kernel.defines["WIDE_STORES"] = flag(c.y.element_bytes == 2 && fragments % 4 == 0 && has_runs(8));
  define_y_runs(kernel, c, has_runs(2) ? 2 : 1);
}

}  // namespace assay::backend
