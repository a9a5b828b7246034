// Scaled factors as plain floats in the workspace, which the fastest tiled kernel then multiplies.
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/scaled/scaled_product.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/rescale.h"
}

namespace {

/// One launch of rescale.cl. Rows are along a view's `outer`, and columns along its `channel`.
struct Rescaling {
  int64_t rows, columns;
  View x, y;
  BlockValues offset, first_scale, second_scale;
  bool adds_offset = false;

  Rescaling transposed() const {
    return {columns,
            rows,
            backend::transposed(x),
            backend::transposed(y),
            offset.transposed(),
            first_scale.transposed(),
            second_scale.transposed(),
            adds_offset};
  }
};

bool is_column_major(const View& view) { return view.outer == 1 && view.channel != 1; }

/// Room for a matrix of floats that lies the way `like` does, with each line aligned.
View plain_matrix(const View& like, int64_t rows, int64_t columns, DType dtype, Job& job) {
  if (is_column_major(like)) {
    return transposed(plain_matrix(transposed(like), columns, rows, dtype, job));
  }
  View view = workspace_view(job.workspace_bytes, dtype, 0);
  view.channel = 1;
  view.outer = round_up(columns, 8);
  view.has_padded_lines = true;
  job.workspace_bytes += round_up(bytes_for(dtype, rows * view.outer), ASSAY_WORKSPACE_ALIGNMENT);
  return view;
}

/// Adds its time to the job's.
Launch rescale_launch(Rescaling r, Job& job, const Planning& planning) {
  if (is_column_major(r.x)) r = r.transposed();
  const DeviceTraits& device = planning.device;
  const bool has_runs =
      r.columns % 8 == 0 && has_lines(r.x, &View::channel, 8) && has_lines(r.y, &View::channel, 8);
  const int64_t run = has_runs ? 8 : 1;
  const bool wide = needs_wide_index(device, planning.problem, r.rows * round_up(r.columns, 8));
  KernelSource kernel = dialect_kernel(kernel_text::rescale_cl, device, wide);
  kernel.define({{"X_TYPE", r.x.dtype},
                 {"X_BITS", bits_of(r.x.dtype)},
                 {"Y_TYPE", r.y.dtype},
                 {"RUN", run},
                 {"ADDS_OFFSET", r.adds_offset}});
  define_formats(kernel, {r.offset, r.first_scale, r.second_scale}, device);
  const layout::RescaleShape shape{.runs = r.rows * r.columns / run,
                                   .runs_per_row = divisor(r.columns / run),
                                   .x_row_stride = r.x.outer,
                                   .x_column_stride = r.x.channel,
                                   .y_row_stride = r.y.outer,
                                   .y_column_stride = r.y.channel,
                                   .offset = r.offset.blocks(),
                                   .first_scale = r.first_scale.blocks(),
                                   .second_scale = r.second_scale.blocks()};
  const int64_t elements = r.rows * r.columns;
  job.preparation_seconds += estimate_seconds(
      device, 0, 1,
      static_cast<double>(bytes_for(r.x.dtype, elements) + bytes_for(r.y.dtype, elements)),
      has_runs ? 0.7 : 0.25);
  return launch_per_item(kernel, shape.runs, device,
                         {r.x.place, r.y.place, r.offset.place, r.first_scale.place,
                          r.second_scale.place, struct_bytes(shape, wide)});
}

BlockValues as_block_values(const View& bias) {
  const auto extent = [](int64_t stride) { return stride == 0 ? BlockValues::whole : 1; };
  return {bias.place,           bias.dtype, extent(bias.outer),
          extent(bias.channel), bias.outer, bias.channel};
}

}  // namespace

Recipes plan_expanded(const ScaledProduct& product, const Planning& planning) {
  Contraction c = product.c;
  if (!suits_tiles(c)) return {};
  // Weights may be rounded to 16 bits, but no other scaled factor. So the scales of the others are
  // applied in f32: to the factors, or after the sums where that keeps 16-bit tensor cores.
  const bool has_weights = !is_float(c.b.dtype);
  const BlockValues b_scale = has_weights ? BlockValues{} : product.b_scale;
  const bool scales_in_f32 = product.a_scale.exists() || b_scale.exists();
  const bool can_scale_sums = !product.a_varies() && b_scale.row_stride == 0 &&
                              tensor_core_speedup(DType::bf16, Math::strict, planning.device) > 0;
  const bool is_short =
      (!scales_in_f32 || can_scale_sums) && (has_weights || !product.b_zero.exists());
  const DType dtype = !is_short ? DType::f32 : has_weights ? c.a.dtype : DType::bf16;
  const bool scales_sums = is_short && scales_in_f32;

  Job job;
  std::vector<Launch> preparation;
  const auto expand = [&](View& factor, int64_t lines, const BlockValues& zero,
                          const BlockValues& scale) {
    const View plain = plain_matrix(factor, lines, c.channels, dtype, job);
    preparation.push_back(
        rescale_launch({lines, c.channels, factor, plain, zero, scale}, job, planning));
    factor = plain;
  };
  if (c.a.dtype != dtype || !(planning.device.is_cpu || has_lines(c.a, &View::channel, 8))) {
    expand(c.a, c.batch, {}, scales_sums ? BlockValues{} : product.a_scale);
  }
  expand(c.b, c.columns, product.b_zero.transposed(),
         scales_sums && !has_weights ? BlockValues{} : product.b_scale.transposed());
  if (scales_sums) {
    const View sums = plain_matrix(c.y, c.batch, c.columns, DType::f32, job);
    job.completion.push_back(rescale_launch(
        {c.batch, c.columns, sums, c.y, as_block_values(c.bias), product.a_scale, b_scale, true},
        job, planning));
    c.y = sums;
    c.bias = {};
  }
  job.steps.push_back({std::move(preparation), in_memory_order(c)});
  return schedule_on_best({job}, planning);
}

}  // namespace assay::backend
