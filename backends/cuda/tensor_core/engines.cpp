#include "backends/cuda/tensor_core/engines.hpp"

#include <algorithm>

#include "assay_tensor_core_kernels.hpp"
#include "backends/common/contraction/launch.hpp"
#include "backends/cuda/tensor_core/common.hpp"

namespace assay::cuda {

using backend::Contraction;
using backend::DeviceTraits;
using backend::flag;
using backend::KernelSource;
using backend::View;

namespace {

std::string ptx_type(DType dtype) {
  return dtype == DType::f32 ? "tf32" : dtype == DType::i8 ? "s8" : to_string(dtype);
}

std::string ptx_sum_type(DType operand) { return is_float(operand) ? "f32" : "s32"; }

}  // namespace

std::vector<const backend::Engine*> tensor_core_engines() {
  return {&mma_engine(), &wgmma_engine()};
}

double tensor_core_speedup(DType dtype, Math math, const DeviceTraits& device) {
  const bool takes = dtype == DType::f16 || dtype == DType::bf16 || is_byte_integer(dtype) ||
                     (dtype == DType::f32 && math == Math::tf32);
  if (!takes || device.compute_capability < 80) return 0;
  // The data-centre parts, numbered x.0, have far larger tensor cores than the others.
  const bool large = device.compute_capability % 10 == 0 && device.compute_capability < 120;
  return (large ? 32.0 : 8.0) / static_cast<double>(size_of(dtype));
}

double peak_speed(const Contraction& c, const DeviceTraits& device) {
  return tensor_core_speedup(c.b.dtype, c.allows_tf32 ? Math::tf32 : Math::strict, device);
}

Contract TensorCoreEngine::contract(const Contraction& c) const {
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
  kernel.defines["MMA_SHAPE_AND_TYPES"] =
      concat("\"m16n8k", 32 / size_of(a), ".row.col.", ptx_sum_type(a), ".", ptx_type(a), ".",
             ptx_type(b), ".", ptx_sum_type(a), "\"");
}

void define_wgmma(KernelSource& kernel, DType a, DType b, int tile_n, bool a_along_depth,
                  bool b_along_depth) {
  kernel.defines["WGMMA_SHAPE_AND_TYPES"] =
      concat("\"m64n", tile_n, "k", 32 / size_of(a), ".", ptx_sum_type(a), ".", ptx_type(a), ".",
             ptx_type(b), "\"");
  const std::string scales = is_float(a) ? ", 1, 1" : "";
  const std::string transposes =
      size_of(a) == 2 ? concat(", ", flag(!a_along_depth), ", ", flag(!b_along_depth)) : "";
  kernel.defines["WGMMA_IMMEDIATES"] = concat("\"", scales, transposes, "\"");
}

KernelSource tensor_core_kernel(std::string entry, std::initializer_list<std::string_view> files,
                                const Contraction& c, const backend::Tile& tile,
                                const DeviceTraits& device) {
  KernelSource kernel = backend::contraction_kernel(
      std::move(entry), {kernel_text::instructions_cu, kernel_text::store_fragments_cu}, c, device,
      true);
  kernel.files.insert(kernel.files.end(), files);
  const bool wide_stores = c.y.element_bytes == 2 && c.y.channel == 1 && c.columns % 8 == 0 &&
                           is_chunk_aligned(c.y, &View::channel);
  kernel.defines["WIDE_STORES"] = flag(wide_stores);
  kernel.defines["TILE_M"] = std::to_string(tile.m);
  kernel.defines["TILE_N"] = std::to_string(tile.n);
  return kernel;
}

std::optional<backend::Probe> tensor_core_probe(DType dtype, Math math,
                                                const DeviceTraits& device) {
  if (tensor_core_speedup(dtype, math, device) == 0) return std::nullopt;
  constexpr int64_t rounds = 512;
  constexpr int64_t operand_words = 16384;
  const bool has_wgmma = wgmma_engine().runs_on(device);
  const int tile_n = has_wgmma ? 256 : 128;
  KernelSource kernel = backend::dialect_kernel("matrix_probe", device, false, DType::f32);
  kernel.files.insert(kernel.files.end(),
                      {kernel_text::instructions_cu, kernel_text::matrix_probe_cu});
  kernel.defines.insert({{"INTEGER", flag(!is_float(dtype))},
                         {"TILE_N", std::to_string(tile_n)},
                         {"ROUNDS", std::to_string(rounds)},
                         {"RESULTS_AT", std::to_string(operand_words)}});
  has_wgmma ? define_wgmma(kernel, dtype, dtype, tile_n, true, true)
            : define_mma(kernel, dtype, dtype);
  const int64_t blocks = int64_t{2} * device.compute_units;
  const int64_t multiply_adds = blocks * 128 * tile_n * rounds * (128 / size_of(dtype));
  return backend::Probe{{.kernel = kernel,
                         .groups = blocks,
                         .group_size = 256,
                         .arguments = {backend::workspace_place(0)}},
                        static_cast<uint64_t>(4 * (operand_words + blocks * 256)),
                        2.0 * static_cast<double>(multiply_adds)};
}

}  // namespace assay::cuda
