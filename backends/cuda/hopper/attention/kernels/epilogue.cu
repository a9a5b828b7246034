// Divides a tile's sums by its rows' totals, and stores y and lse.

#include "backends/cuda/hopper/attention/kernels/forward_tile.cu"
#include "backends/cuda/hopper/attention/kernels/mask.cu"
#include "backends/cuda/hopper/attention/kernels/softmax.cu"
#include "backends/cuda/hopper/attention/kernels/store_rows.cu"

struct Outputs {
  ELEMENT* y;
  float* lse;  // May be null.
};

FUNCTION void store_outputs(const Inputs& in, const Outputs& out, const OwnRows& rows,
                            const OnlineSoftmax<TILE_N>& softmax,
                            const float (&sums)[VALUE_SIZE / 8][4]) {
  const AttentionShape& shape = *in.shape;
  UNROLL_FOR(row, 2) {
    const int query = rows.query(row);
    const bool exists = query < shape.queries;
    const float total = softmax.total(row);  // 0 for a row with no key.
    store_row(out.y + row_offset(shape.y, rows.batch, rows.head, exists ? query : 0),
              exists ? shape.value_size : 0, sums, row, __fdividef(1, total), total == 0);
    if (out.lse != nullptr && exists && lane_id() % 4 == 0) {
      out.lse[row_offset(shape.lse, rows.batch, rows.head, query)] =
          total == 0 ? MINUS_INFINITY : fmaf(softmax.origin[row], pending_scale(in), logf(total));
    }
  }
  // Or the compiler takes the loop over tiles for divergent, and leaves its uniform registers
  // unused.
  __syncwarp();
}
