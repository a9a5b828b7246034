// The last kernel of the backward pass: from f32 sums to a gradient. A warp takes a strip.
//
//   COLUMNS  of the sums

#include "backends/cuda/hopper/attention/kernels/backward.h"
#include "backends/cuda/hopper/attention/kernels/gradient_sums.cu"
#include "backends/cuda/hopper/attention/kernels/store_rows.cu"

KERNEL(GROUP_SIZE)
round_sums(float4* const sums, ELEMENT* const gradient, const RoundedSums shape,
           const float factor) {
  OPEN(float4, sums);
  // From the end, where the sums are still in L2.
  const index_t strip = (gridDim.x - 1 - blockIdx.x) * (GROUP_SIZE / 32) + threadIdx.x / 32;
  index_t batch = strip;
  const index_t first_row = 16 * divmod(&batch, shape.strips_per_head);
  const index_t head = divmod(&batch, shape.heads);
  if (first_row >= shape.rows) return;

  float fragments[COLUMNS / 8][4];
  UNROLL_FOR(j, COLUMNS / 8) {
    (float4&)fragments[j] = __ldcs(GradientSums<COLUMNS>{sums}.strip(strip) + 32 * j);
  }
  UNROLL_FOR(i, 2) {
    const index_t row = first_row + lane_id() / 4 + 8 * i;
    const bool exists = row < shape.rows;
    store_row(gradient + row_offset(shape.strides, batch, head, exists ? row : 0),
              exists ? shape.columns : 0, fragments, i, factor, false);
  }
}
