#include "backends/cuda/hopper/attention/plan.hpp"

#include <algorithm>
#include <cmath>

#include "backends/common/products/tensor_core.hpp"

namespace assay::cuda {
namespace {

bool has_rows_map(const backend::AttentionPlan& plan, std::string_view operand) {
  const auto [batch, head, row, column] = plan.strides(operand);
  return plan.has_aligned_rows(operand, 16) && std::min({batch, head, row}) >= 0;
}

}  // namespace

bool suits_wgmma_attention(const backend::AttentionPlan& plan,
                           std::initializer_list<const char*> operands) {
  const AttentionGeometry& g = plan.geometry;
  if (plan.element == DType::f32 || g.keys == 0) return false;
  // Coordinates have 32 bits, and so have the numbers of tiles and of padded rows.
  const auto fits = [&](int64_t heads, int64_t rows) {
    return static_cast<double>(g.batches * heads) * static_cast<double>(rows + 256) < 0x1p31;
  };
  if (g.no_limit() >= 1 << 28 || !fits(g.heads, g.queries) ||
      (g.is_paged ? g.pages > INT32_MAX : !fits(g.key_heads, g.keys))) {
    return false;
  }
  return std::ranges::all_of(operands, [&](const char* name) {
    const Tensor& tensor = plan.problem[name];
    return tensor.element_count() > 0 && tensor.shape[3] % 8 == 0 && has_rows_map(plan, name);
  });
}

backend::KernelSource wgmma_attention_kernel(const backend::AttentionPlan& plan,
                                             const backend::KernelFile& file, bool stages_mask) {
  backend::KernelSource kernel = plan.kernel(file);
  plan.specialize(kernel);
  backend::define_mma(kernel, plan.element, plan.element);
  const auto [scale, softcap] = plan.scoring;
  const Tensor* mask = plan.problem.find("mask");
  const DType entry = mask == nullptr ? DType::boolean : mask->dtype;
  // Any other could overflow or vanish when it joins a further factor.
  const bool has_plain_scale = scale > 0x1p-64 && scale < 0x1p64;
  kernel.define({{"HEAD_SIZE", round_up(plan.geometry.head_size, 16)},
                 {"VALUE_SIZE", round_up(plan.geometry.value_size, 16)},
                 {"SCALES_FIRST", is_float(entry) || softcap != 0 || !has_plain_scale},
                 {"MASK_ENTRY", entry},
                 {"STAGES_MASK", stages_mask}});
  // Up to this cap, the error of a score stays under a sixteenth of a weight's rounding to f16.
  if (has_plain_scale && softcap > 0x1p-32 && softcap <= 128) {
    kernel.define(
        {{"QUICK_TANH", plan.problem.math == Math::fast ? "approximate_tanh" : "tanh_by_exp2"}});
  }
  return kernel;
}

int64_t mask_block_bytes(const backend::AttentionPlan& plan, int64_t queries, int64_t keys) {
  const Tensor* mask = plan.problem.find("mask");
  if (mask == nullptr || !has_rows_map(plan, "mask")) return 0;
  return queries * round_up(keys * size_of(mask->dtype), 128);
}

backend::TensorMap rows_map(const backend::AttentionPlan& plan, std::string_view operand,
                            int64_t rows, int64_t packed_heads) {
  const AttentionGeometry& g = plan.geometry;
  const Tensor& tensor = plan.problem[operand];
  // TMA broadcasts along a stride of 0.
  const Dims shape = operand == "mask" ? Dims{g.batches, g.heads, g.queries, g.keys} : tensor.shape;
  const auto [batch, head, row, column] = plan.strides(operand);
  const int64_t size = size_of(tensor.dtype);
  const Dims extents = {shape[3], packed_heads, shape[2], shape[1] / packed_heads, shape[0]};
  const Dims byte_strides = {size * head, size * row, size * head * packed_heads, size * batch};
  const Dims box = {128 / size, packed_heads, rows / packed_heads, 1, 1};
  return {.place = plan.place(operand),
          .element_bytes = static_cast<int>(size),
          .extents = {extents.begin(), extents.end()},
          .byte_strides = {byte_strides.begin(), byte_strides.end()},
          .box = {box.begin(), box.end()}};
}

bool has_unequal_tiles(const backend::AttentionPlan& plan) {
  const AttentionGeometry& g = plan.geometry;
  return std::min(g.left, g.right) < g.no_limit() || plan.shape.length_bytes != 0;
}

double tiles_seconds(const backend::AttentionPlan& plan, int64_t tiles, double mean,
                     double longest) {
  const backend::DeviceTraits& device = plan.device;
  const double waves = static_cast<double>(tiles) / device.compute_units;
  // Equal tiles come in whole waves. The more they differ, the better the short ones fill the last.
  const double evenness = std::max(2 - longest / mean, 0.2);
  const double on_h100 = std::max(mean * (waves + evenness * (std::ceil(waves) - waves)), longest);
  constexpr double h100_unit_flops = 2 * 128 * 1.98e9;
  return 1e-6 * on_h100 * h100_unit_flops * device.compute_units / device.f32_flops;
}

backend::layout::TileOrder tile_order(int64_t batches, int64_t heads_per_batch,
                                      int64_t tiles_per_head, int64_t section_heads) {
  const int64_t heads = batches * heads_per_batch;
  // A short last section would have too few short tiles to even out its long ones.
  const int64_t sections = std::max<int64_t>((heads + section_heads / 2) / section_heads, 1);
  section_heads = ceil_div(heads, sections);
  return {.heads = heads,
          .tiles_per_head = tiles_per_head,
          .section_heads = section_heads,
          .section_tiles = backend::divisor(section_heads * tiles_per_head),
          .heads_per_batch = backend::divisor(heads_per_batch)};
}

}  // namespace assay::cuda
