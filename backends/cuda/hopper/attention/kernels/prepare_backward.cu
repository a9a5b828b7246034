// The first kernel of the backward pass. It clears the sums and the scheduler's counter, and writes
// two numbers for each query: the origin of its weights, and the sum of y * dy over its row. They
// lie in runs of TILE_M, so that one copy fetches those of a step.
//
//   TILE_M, VALUE_SIZE, SCALES_FIRST  as for the main kernel

#include "backends/common/attention/kernels/attention_mask.cl"
#include "backends/cuda/hopper/attention/kernels/backward.h"

constexpr int row_lanes = 8;

FUNCTION float dot_of_chunks(const uint4 a, const uint4 b) {
  float sum = 0;
  UNROLL_FOR(i, 8) sum += WIDEN(ELEMENT, ((ELEMENT*)&a)[i]) * WIDEN(ELEMENT, ((ELEMENT*)&b)[i]);
  return sum;
}

KERNEL(GROUP_SIZE)
prepare_backward(const ELEMENT* const y, const ELEMENT* const dy, const float* const lse,
                 float* const row_terms, uint4* const cleared, const i64 cleared_chunks,
                 const AttentionShape shape, const AttentionGradients gradients,
                 const BackwardShape backward) {
  OPEN(const ELEMENT, y);
  // From the end, which leaves in L2 what the next kernel starts with.
  const u32 block = gridDim.x - 1 - blockIdx.x;
  const u32 flat_row = block * (GROUP_SIZE / row_lanes) + threadIdx.x / row_lanes;
  const u32 flat_head = flat_row / (u32)backward.padded_queries;
  const u32 query = flat_row % (u32)backward.padded_queries;
  const u32 batch = flat_head / (u32)shape.heads, head = flat_head % (u32)shape.heads;

  float dot = 0, origin = MINUS_INFINITY;
  if (query < shape.queries) {
    origin = lse[row_offset(shape.lse, batch, head, query)];
    const uint4* y_row = (const uint4*)(y + row_offset(shape.y, batch, head, query));
    const uint4* dy_row = (const uint4*)(dy + row_offset(gradients.dy, batch, head, query));
    UNROLL for (int first = 0; first < VALUE_SIZE / 8; first += row_lanes) {
      const int chunk = first + threadIdx.x % row_lanes;
      if (8 * chunk < shape.value_size) dot += dot_of_chunks(y_row[chunk], dy_row[chunk]);
    }
  }

  const i64 share = (cleared_chunks + gridDim.x - 1) / gridDim.x;
  const i64 end = min(cleared_chunks, (block + 1) * share);
  for (i64 chunk = block * share + threadIdx.x; chunk < end; chunk += GROUP_SIZE)
    cleared[chunk] = {};

  UNROLL for (int bit = 1; bit < row_lanes; bit *= 2) dot += __shfl_xor_sync(~0u, dot, bit);
  if (threadIdx.x % row_lanes != 0) return;
  float* const terms = row_terms + (i64)(flat_row / TILE_M) * 2 * TILE_M + flat_row % TILE_M;
  // An origin of +inf gives no weight to a query that has no key, or does not exist.
  const bool has_keys = origin != MINUS_INFINITY;
  terms[0] = has_keys ? origin * (SCALES_FIRST ? 1 : LOG2_E) : -MINUS_INFINITY;
  terms[TILE_M] = has_keys ? dot : 0;
}
