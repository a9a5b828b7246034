// From a consumer's sums to y.
//
//   STAGED_BOXES  see tma_epilogue.cu; 0 if TMA cannot store y

#include "backends/cuda/hopper/kernels/cluster_sums.cu"
#include "backends/cuda/hopper/kernels/slice_products.cu"
#include "backends/cuda/hopper/kernels/vector_bias.cu"
#if STAGED_BOXES
#include "backends/cuda/hopper/kernels/tma_epilogue.cu"
#endif

// It lies at the start of shared memory, before the ring.
class TileStore {
 public:
  static constexpr int warp_bytes = STAGED_BOXES * 16 * 128, bytes = 4 * CONSUMERS * warp_bytes;

  FUNCTION TileStore(const TensorMap& y, u32 staging) : y_(y), staging_(staging) {
    if (STAGED_BOXES && warp_index() == 2 && is_elected()) prefetch_map(y);
  }

  // Before the products: brings the lines that the epilogue will read into L2.
  static FUNCTION void prefetch(const Shape* s, const Tile& tile, const Epilogue& epilogue,
                                int first_block) {
    if (!FUSED || !(WIDE_SIDE || WIDE_BIAS)) return;
    const Epilogue group = at_group(s, epilogue, tile.group, 0);
    UNROLL_FOR(block, blocks) {
      const index_t row = tile.row + (first_block + block) * 64 + threadIdx.x % 64;
      const Epilogue line = at_row(s, group, index_min(row, s->rows - 1));
      const u16* const elements = WIDE_SIDE ? (const u16*)line.side : (const u16*)line.bias;
      UNROLL for (int first = 0; first < TILE_N; first += 128) {
        const index_t column = tile.column + min(first + threadIdx.x % 128 / 64 * 64, TILE_N - 1);
        asm volatile(
            "prefetch.global.L2 [%0];" ::"l"(elements + index_min(column, s->columns - 1)));
      }
    }
  }

  // `end_of(row)` is the first row from that one on which is not to be stored.
  template <class EndOf>
  FUNCTION void store(const Shape* s, const Tile& tile, const Epilogue& epilogue,
                      const VectorBias<blocks>& bias, TileSums& sums, int first_block,
                      EndOf end_of) const {
    const Strips<blocks, TILE_N / 8> strips(s->rows - tile.row, first_block);
    strips.gather(sums, staging_ + bytes);
    UNROLL_FOR(block, blocks) {
      if (!strips.is_own(block)) continue;
      const Epilogue group =
          bias.apply(s, at_group(s, epilogue, tile.group, tile.split), sums[block], block);
      const index_t row = block_row(s, tile, first_block + block) + warp_index() % 4 * 16;
      if (ROW_TILES && row >= end_of(row)) continue;
#if STAGED_BOXES
      // TMA stops at the edge of y, but not at the end of a group's rows.
      if (!ROW_TILES || row + 16 <= end_of(row)) {
        store_fragments_by_tma(s, group, y_, tile, sums[block], block, row, tile.column,
                               staging_ + (warp_index() - 4) * warp_bytes);
        continue;
      }
#endif
      store_fragments(s, group, sums[block], row, end_of(row), tile.column);
    }
    strips.leave();
  }

  // After a consumer's last tile.
  FUNCTION void finish() const {
    if (STAGED_BOXES) tma_wait_for_reads<0>();
  }

 private:
  const TensorMap& y_;
  u32 staging_;
};
