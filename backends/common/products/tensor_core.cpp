#include "backends/common/products/tensor_core.hpp"

#include <algorithm>

#include "assay/ops/scaled_matmul.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"

namespace assay::backend {
namespace {

Fetch fetch_of(const Contraction& c, const View& view, bool along_depth,
               bool (*has_runs)(const Contraction&, int64_t), Sectors sectors) {
  const int64_t chunk = 16 / view.element_bytes;
  const bool has_blocks = view.block >= chunk && c.channels % chunk == 0 &&
                          (c.channel_is_inner || c.depth() == c.channels) &&
                          is_chunk_aligned(view, nullptr);
  if (has_blocks) return {true, chunk};
  // What lies past the last row only meets sums that are never stored.
  if (view.has_padded_lines && view.element_bytes == 2 && view.outer == 1 &&
      c.used_window_axes() == 0 && is_chunk_aligned(view, &View::outer))
    return {false, chunk};
  // No instruction transposes bytes.
  if (along_depth || view.element_bytes > 1) {
    // Narrow elements have no copies of their own, so even four bytes of them are a gain.
    const int64_t shortest = view.element_bytes < 4 && !has_zero_points(c) ? chunk / 4 : chunk;
    for (int64_t run = chunk; run >= shortest; run /= 2) {
      if (has_runs(c, run)) return {along_depth, run};
    }
  }
  // Neighbouring loaders gather neighbouring rows.
  if (view.element_bytes < 4) return {true, 1, sectors.along_rows};
  return {sectors.along_depth < sectors.along_rows, 1,
          std::min(sectors.along_depth, sectors.along_rows)};
}

}  // namespace

double tensor_core_speedup(DType dtype, Math math, const DeviceTraits& device) {
  if (device.compute_capability < 80) return 0;
  // Only Hopper's f64 products have the shape of the others.
  if (dtype == DType::f64) return device.compute_capability == 90 ? 1 : 0;
  // The data-centre parts, numbered x.0, have far larger tensor cores than the others.
  const bool large = device.compute_capability % 10 == 0 && device.compute_capability < 120;
  if (dtype == DType::f32 && math == Math::strict) return large ? 16.0 / bf16x6_products : 0;
  if (!is_float(dtype) && !is_byte_integer(dtype)) return 0;
  return (large ? 32.0 : 8.0) / static_cast<double>(size_of(dtype));
}

double tensor_core_speedup(const Contraction& c, const DeviceTraits& device) {
  return tensor_core_speedup(c.b.dtype, c.allows_tf32 ? Math::tf32 : Math::strict, device);
}

Contract tensor_core_contract(const Contraction& c) {
  if (is_bf16x6(c) || c.b.dtype == DType::f64) return {};
  return {.operand_bits = c.b.dtype == DType::f32 ? tf32_bits : 0, .truncates = !c.has_integers()};
}

Contract fp8_contract(bool moves_sums) {
  Contract contract = fp8_partial_sums;
  contract.truncates = true;
  if (!moves_sums) contract.partial_sum_terms = 0;
  return contract;
}

bool is_chunk_aligned(const View& view, int64_t View::*contiguous) {
  const auto aligned = [&](int64_t stride) { return stride * view.element_bytes % 16 == 0; };
  return view.alignment >= 16 && (contiguous == &View::outer || aligned(view.outer)) &&
         (contiguous == &View::channel || aligned(view.channel)) &&
         std::all_of(view.spatial.begin(), view.spatial.end(), aligned) &&
         std::all_of(view.group.begin(), view.group.end(), aligned);
}

Fetch a_fetch(const Contraction& c) {
  return fetch_of(c, c.a, a_along_depth(c), a_has_runs, a_sectors(c));
}

Fetch b_fetch(const Contraction& c) {
  return fetch_of(c, c.b, b_along_depth(c), b_has_runs, b_sectors(c));
}

void define_loader(KernelSource& kernel, const Contraction& c, int loaders) {
  kernel.defines["PADDING"] = padding_test(c);
  kernel.define({{"LOADERS", loaders},
                 {"A_ALONG_DEPTH", a_fetch(c).along_depth},
                 {"B_ALONG_DEPTH", b_fetch(c).along_depth},
                 {"A_RUN", a_fetch(c).run},
                 {"B_RUN", b_fetch(c).run},
                 {"ZERO_POINTS", has_zero_points(c)}});
}

void define_mma(KernelSource& kernel, DType a, DType b) {
  const auto ptx_type = [](DType dtype) {
    return dtype == DType::f32 ? "tf32" : dtype == DType::i8 ? "s8" : std::string(to_string(dtype));
  };
  const DType sum_type = a == DType::f64 ? a : is_float(a) ? DType::f32 : DType::i32;
  const std::string sum = is_float(a) ? to_string(sum_type) : "s32";
  kernel.defines["MMA_F64"] = flag(a == DType::f64);
  kernel.defines["MMA_SUM"] = kernel_type(sum_type);
  kernel.defines["MMA_SHAPE_AND_TYPES"] = concat("\"m16n8k", 32 / size_of(a), ".row.col.", sum, ".",
                                                 ptx_type(a), ".", ptx_type(b), ".", sum, "\"");
}

void define_fragments(KernelSource& kernel, const Contraction& c, int64_t fragments) {
  if (is_bf16x6(c)) {
    define_mma(kernel, DType::bf16, DType::bf16);
  } else {
    define_mma(kernel, c.a.dtype, c.b.dtype);
  }
  const auto has_runs = [&](int64_t length) { return y_along_columns(c) && y_has_runs(c, length); };
  const bool has_halves = is_float(c.y.dtype) && c.y.element_bytes == 2;
  const auto loads_chunks = [&](const View& view) {
    return view.exists() && view.element_bytes == 2 && fragments % 2 == 0 &&
           has_column_runs(c, view, 8);
  };
  kernel.define(
      {{"FRAGMENTS", fragments},
       {"WIDE_STORES", has_halves && fragments % 2 == 0 && has_runs(8)},
       {"ROW_STORES", !c.has_integers() && (has_halves || c.y.dtype == DType::f32) &&
                          c.y.channel == 1 && c.columns >= 24 && !has_runs(has_halves ? 8 : 2)},
       {"WIDE_SIDE", loads_chunks(c.side)},
       {"WIDE_BIAS", loads_chunks(c.bias)},
       {"COLUMN_STORES", has_halves && !y_along_columns(c) && y_has_runs(c, 4)}});
  define_y_runs(kernel, c, has_runs(2) ? 2 : 1);
}

}  // namespace assay::backend
