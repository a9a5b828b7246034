// scaled_matmul on ordinary multiply-adds, for any problem. It reads `b` once for every few rows,
// so it is fast only where there are no more. A team of work-items shares out each sum.
//
//   B_BITS
//   ROWS               of y that a team makes
//   RUN, ALONG_DEPTH   adjacent elements of `b` that a work-item loads, and which way they lie. A
//                      run along the depth is one of `a` too, and lies within a block of each.
//   TEAM, TEAM_STRIDE  see group.cl

#include "backends/common/dialect/group.cl"
#include "backends/common/products/kernels/block_values.cl"
#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/narrow_runs.cl"

#define DEPTH_RUN (ALONG_DEPTH ? RUN : 1)
#define COLUMN_RUN (ALONG_DEPTH ? 1 : RUN)
// A CPU keeps a sum for each element of a run, which lets its compiler use vectors.
#define LANES (DEVICE_IS_CPU ? RUN : COLUMN_RUN)
#define ADD(a, b) ((a) + (b))

DEFINE_RUN_LOADER(load_a, A_TYPE, 8, DEPTH_RUN)
DEFINE_RUN_LOADER(load_b, B_TYPE, B_BITS, RUN)
DEFINE_ALL_REDUCE(team_sum, float, ADD)

KERNEL(GROUP_SIZE) scaled_direct(CONTRACTION_PARAMETERS, SCALE_PARAMETERS) {
  OPEN_CONTRACTION;
  OPEN_FACTOR_SCALES(factors);
  const int member = local_id() / TEAM_STRIDE % TEAM;
  const index_t team = (index_t)group_id() * (GROUP_SIZE / TEAM) +
                       (TEAM_STRIDE == 1 ? local_id() / TEAM : local_id() % TEAM_STRIDE);
  const index_t across = s->columns / COLUMN_RUN;
  const index_t first_row = team / across * ROWS, column = team % across * COLUMN_RUN;

  float sums[ROWS][LANES] = {{0}};
  const index_t end = first_row < s->rows ? s->depth : 0;
  float scales_of_b[COLUMN_RUN], zeros[COLUMN_RUN];
  index_t scales_end = 0;
  for (index_t depth = member * DEPTH_RUN; depth < end; depth += TEAM * DEPTH_RUN) {
    float weights[RUN];
    load_b(b, column * s->b.outer + depth * s->b.channel, weights);
    if (depth >= scales_end) {
      read_block_values(&factors.b_scale, depth, column, COLUMN_RUN, scales_of_b);
      read_block_values(&factors.b_zero, depth, column, COLUMN_RUN, zeros);
      scales_end = depth + index_min(rows_left_in_block(&factors.b_scale, depth),
                                     rows_left_in_block(&factors.b_zero, depth));
    }
    UNROLL_FOR(i, RUN) {
      weights[i] = (weights[i] - zeros[i % COLUMN_RUN]) * scales_of_b[i % COLUMN_RUN];
    }
    UNROLL_FOR(line, ROWS) {
      const index_t row = index_min(first_row + line, s->rows - 1);
      const float scale = block_value(&factors.a_scale, row, depth);
      float terms[DEPTH_RUN];
      load_a(a, row * s->a.outer + depth * s->a.channel, terms);
      UNROLL_FOR(i, RUN) sums[line][i % LANES] += terms[i % DEPTH_RUN] * scale * weights[i];
    }
  }

#if TEAM > 1
  SHARED float scratch[ALL_REDUCE_SLOTS(TEAM_STRIDE)];
#endif
  UNROLL_FOR(line, ROWS) {
    UNROLL_FOR(i, COLUMN_RUN) {
      float sum = sums[line][i];
      UNROLL_FOR(lane, LANES - COLUMN_RUN) sum += sums[line][lane + 1];
#if TEAM > 1
      sum = team_sum(sum, TEAM, TEAM_STRIDE, scratch);
#endif
      if (member == 0 && first_row + line < s->rows) {
        store(s, at_row(s, epilogue, first_row + line), column + i, sum);
      }
    }
  }
}
