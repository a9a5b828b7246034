// Stores a warpgroup's sums straight from its registers, 16 bytes a lane.

#include "backends/common/dialect/group.cl"
#include "backends/cuda/hopper/attention/kernels/panels.cu"

// One of a thread's two rows, times `factor`, or zeros if `is_zero`. It stores the first `columns`
// of them, a multiple of 8, so that a row that does not exist can pass 0.
template <int Fragments>
FUNCTION void store_row(ELEMENT* to, int columns, const float (&sums)[Fragments][4], int row,
                        float factor, bool is_zero) {
  const int quad_lane = lane_id() % 4;
  UNROLL for (int first = 0; first < Fragments; first += 4) {
    u32 words[4] = {};
    UNROLL for (int j = first; j < first + 4 && j < Fragments; ++j) {
      const float* pair = sums[j] + 2 * row;
      words[j - first] = is_zero ? 0 : ROUND_PAIR(ELEMENT, pair[0] * factor, pair[1] * factor);
    }
    transpose_among_lanes(words, 4, 1);
    if (8 * (first + quad_lane) < min(columns, 8 * Fragments)) {
      ((uint4*)to)[first + quad_lane] = make_uint4(words[0], words[1], words[2], words[3]);
    }
  }
  __syncwarp();
}
