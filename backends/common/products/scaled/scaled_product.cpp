#include "backends/common/products/scaled/scaled_product.hpp"

#include <numeric>

#include "backends/common/products/launch.hpp"
#include "backends/common/products/lower.hpp"

namespace assay::backend {
namespace {

BlockValues block_values_of(const Problem& problem, const char* name, ScaleBlock block) {
  const Tensor* tensor = problem.find(name);
  if (tensor == nullptr) return {};
  BlockValues values{operand_place(problem, name), tensor->dtype};
  if (tensor->shape[0] > 1 && tensor->strides[0] != 0) {
    values.rows = block.rows;
    values.row_stride = tensor->strides[0];
  }
  if (tensor->shape[1] > 1 && tensor->strides[1] != 0) {
    values.columns = block.columns;
    values.column_stride = tensor->strides[1];
  }
  return values;
}

}  // namespace

layout::Blocks BlockValues::blocks() const {
  return {.format = !exists()             ? layout::no_values
                    : dtype == DType::f32 ? layout::f32_values
                    : dtype == DType::f16 ? layout::f16_values
                                          : layout::bf16_values,
          .rows = divisor(rows),
          .columns = divisor(columns),
          .row_stride = row_stride,
          .column_stride = column_stride};
}

void define_formats(KernelSource& kernel, const std::array<BlockValues, 3>& tensors,
                    const DeviceTraits& device) {
  if (device.is_cpu) return;
  Dims formats;
  for (const BlockValues& tensor : tensors) formats.push_back(tensor.blocks().format);
  kernel.defines["FORMATS"] = join(formats);
}

ScaledProduct::ScaledProduct(const Problem& problem, const DeviceTraits& device)
    : c(lower_matrices(problem)) {
  c.prefers_wide_index = needs_wide_index(device, problem);
  const ScaledMatmulGeometry geometry = scaled_matmul_geometry(problem);
  a_scale = block_values_of(problem, "a_scale", geometry.a_block);
  b_scale = block_values_of(problem, "b_scale", geometry.b_block);
  b_zero = block_values_of(problem, "b_zero", geometry.b_block);
}

int64_t ScaledProduct::common_depth(int64_t depth) const {
  return std::gcd(std::gcd(depth, a_scale.columns), std::gcd(b_scale.rows, b_zero.rows));
}

void ScaledProduct::add_to(Launch& launch, const Contraction& contraction,
                           const DeviceTraits& device) const {
  define_formats(launch.kernel, {a_scale, b_scale, b_zero}, device);
  const layout::FactorBlocks blocks{a_scale.blocks(), b_scale.blocks(), b_zero.blocks()};
  launch.arguments.insert(launch.arguments.end(),
                          {a_scale.place, b_scale.place, b_zero.place,
                           struct_bytes(blocks, needs_wide_index(contraction))});
}

bool has_lines(const View& view, int64_t View::*inner, int64_t run) {
  const int64_t pitch = inner == &View::channel ? view.outer : view.channel;
  return view.*inner == 1 && pitch % run == 0 &&
         view.alignment >= std::min<int64_t>(bytes_for(view.dtype, run), 16);
}

}  // namespace assay::backend
