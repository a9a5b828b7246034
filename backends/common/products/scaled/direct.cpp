// Planning for scaled_direct.cl.
#include <algorithm>

#include "backends/common/products/launch.hpp"
#include "backends/common/products/scaled/scaled_product.hpp"

namespace assay::backend {

Recipes plan_scaled_direct(const ScaledProduct& product, const Planning& planning) {
  const DeviceTraits& device = planning.device;
  const Contraction& c = product.c;
  const bool along_depth = c.b.channel <= c.b.outer || c.columns == 1;
  int64_t run = device.is_cpu ? 16 : along_depth ? 128 / bits_of(c.b.dtype) : 8;
  const bool has_runs = along_depth ? c.channels % run == 0 && product.common_depth(run) == run &&
                                          has_lines(c.a, &View::channel, run) &&
                                          has_lines(c.b, &View::channel, run)
                                    : c.columns % run == 0 && has_lines(c.b, &View::outer, run);
  if (!has_runs) run = 1;
  const int64_t rows = c.batch == 1 && has_runs ? 1 : 4;
  const int64_t teams = ceil_div(c.batch, rows) * (along_depth ? c.columns : c.columns / run);
  // Neighbouring work-items read neighbouring runs: of one column, or of one row of `b`.
  const int group_size = usual_group_size(device);
  const int64_t stride = device.is_cpu || along_depth ? 1 : std::min(group_size, 8);
  const int64_t team = device.is_cpu ? 1 : std::min<int64_t>(group_size / stride, 32);

  KernelSource kernel =
      contraction_kernel("scaled_direct", kernel_text::scaled_direct_cl, c, device, !device.is_cpu);
  kernel.define({{"B_BITS", bits_of(c.b.dtype)},
                 {"ROWS", rows},
                 {"RUN", run},
                 {"ALONG_DEPTH", along_depth || (device.is_cpu && run == 1)},
                 {"TEAM", team},
                 {"TEAM_STRIDE", stride}});
  Launch launch = item_launch(kernel, c, teams * team, device);
  product.add_to(launch, c, device);
  // A weight takes about as long to scale as to use in three rows.
  const double steps = 2.0 * static_cast<double>(ceil_div(c.batch, rows) * (rows + 3)) *
                       static_cast<double>(c.columns) * static_cast<double>(c.channels);
  const double speed = !has_runs ? 0.02 : along_depth ? 0.3 : 0.12;
  const double seconds =
      estimate_seconds(device, steps, speed, cost_of(planning.problem).bytes, 0.7);
  return {{{.estimated_seconds = seconds}, {launch}}};
}

}  // namespace assay::backend
