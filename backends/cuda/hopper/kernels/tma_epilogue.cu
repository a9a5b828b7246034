// The epilogue of a warp's sums through shared memory, from where TMA stores them while the warp
// goes on to its next tile. The unit is a box of 16 rows of 128 bytes. y is a matrix of 16- or
// 32-bit elements, in aligned runs of 16 bytes.
//
//   STAGED_BOXES   that a warp has room for; it divides the boxes of a warp's part of a tile
//   BOXES_OVERLAP  1 if a strip's last box starts early, so as to end with the tile

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/cuda/hopper/kernels/tma.cu"
#include "backends/cuda/hopper/kernels/wgmma.cu"

constexpr int box_bytes = 16 * 128, box_fragments = 16 / sizeof(Y_TYPE);
constexpr int strip_boxes = (FRAGMENTS + box_fragments - 1) / box_fragments;

// Fragments `j` and `j + 1` of the strip, to `place` in their box. `rows` are this lane's two.
FUNCTION void stage_fragments(const Shape* s, const Epilogue* rows, sum_t (*sums)[4], int j,
                              int place, index_t first_column, u32 box) {
  const u32 lane = threadIdx.x % 32;
#if WIDE_STORES
  u32 words[4];
  UNROLL for (int i = 0; i < 4; ++i) {
    words[i] =
        finish_pair(s, rows[i % 2], first_column + 8 * (j + i / 2), sums[j + i / 2] + i % 2 * 2);
  }
  store_matrices(box + lane % 16 * 128 + (place + lane / 16 ^ lane % 8) * 16, words);
#else
  UNROLL for (int i = 0; i < 4; ++i) {
    const index_t column = index_min(first_column + 8 * (j + i / 2) + lane % 4 * 2, s->columns - 2);
    const Y_TYPE pair[2] = {finish_sum(s, rows[i % 2], column, sums[j + i / 2][i % 2 * 2]),
                            finish_sum(s, rows[i % 2], column + 1, sums[j + i / 2][i % 2 * 2 + 1])};
    const u32 byte = (place + i / 2) * 32 + lane % 4 * 8;
    store_shared_pair(box + (i % 2 * 8 + lane / 4) * 128 + (byte ^ lane / 4 * 16),
                      (const u32*)pair);
  }
#endif
}

// As store_fragments, for the warp's `strip`th 16 rows of the tile. `staging` is the warp's own.
FUNCTION void store_fragments_by_tma(const Shape* s, const Epilogue& group, const TensorMap& y,
                                     const Tile& tile, sum_t (*sums)[4], int strip,
                                     index_t first_row, index_t first_column, u32 staging) {
  Epilogue rows[2];
  start_strip(s, group, rows, sums, first_row, first_column);
  index_t outer_group = tile.group;
  const int inner_group = divmod(&outer_group, s->group_axes[0]);

  UNROLL for (int i = 0; i < strip_boxes; ++i) {
    const u32 box = staging + (strip * strip_boxes + i) % STAGED_BOXES * box_bytes;
    tma_wait_for_reads<STAGED_BOXES - 1>();
    __syncwarp();
    const int first =
        BOXES_OVERLAP && i == strip_boxes - 1 ? FRAGMENTS - box_fragments : i * box_fragments;
    UNROLL for (int j = first; j < first + box_fragments && j < FRAGMENTS; j += 2)
        stage_fragments(s, rows, sums, j, j - first, first_column, box);
    fence_async_proxy();
    __syncwarp();
    if (is_elected())
      tma_store(box, y, first_column + 8 * first, first_row, inner_group, outer_group,
                CLUSTER_K > 1 ? 0 : tile.split);
  }
}
