// Tiles of the operands in shared memory. A tile is cut into panels, each a run of swizzled lines
// of 128 bytes (64 columns of 16 bits), as TMA writes them and wgmma reads them. TMA fills whatever
// lies outside the tensor with zeros, which pads rows and head sizes alike.

#include "backends/common/attention/kernels/attention_inputs.cl"
#include "backends/cuda/hopper/kernels/ring.cu"
#include "backends/cuda/hopper/kernels/tma.cu"
#include "backends/cuda/hopper/kernels/wgmma.cu"

FUNCTION int lane_id() { return threadIdx.x % 32; }

// A thread has two rows of its warpgroup's 64: this one, and the eighth after it.
FUNCTION int fragment_row() { return threadIdx.x % 128 / 32 * 16 + lane_id() / 4; }
// And of each fragment's eight columns this one, and the next.
FUNCTION int fragment_column() { return lane_id() % 4 * 2; }

// Over a thread's sums[j][i], of which i / 2 is the row and i % 2 the column.
#define FOR_EACH_SUM(j, i, fragments) \
  UNROLL_FOR(j, fragments)            \
    UNROLL_FOR(i, 4)

template <int Rows, int Columns, class Element = ELEMENT>
struct Panels {
  static constexpr int panel_columns = 128 / sizeof(Element), panel_bytes = Rows * 128;
  static constexpr int count = (Columns + panel_columns - 1) / panel_columns;
  static constexpr int bytes = count * panel_bytes;
  u32 start;

  // From this row and panel on.
  FUNCTION Panels from(int row, int panel) const {
    return {start + row * 128 + panel * panel_bytes};
  }

  FUNCTION const Element* at(u32 row, u32 column) const {
    const u32 byte = column % panel_columns * sizeof(Element) ^ row % 8 * 16;
    return (const Element*)__cvta_shared_to_generic(from(row, column / panel_columns).start + byte);
  }

  // A factor of a product that sums over the tile's columns, or its rows; a step takes 16 of them.
  FUNCTION u64 columns(int step) const {
    return advanced(tile_descriptor(start), step / 4 * panel_bytes + step % 4 * 32);
  }
  FUNCTION u64 rows(int step) const {
    return advanced(tile_descriptor<128, Rows>(start), step * 16 * 128);
  }

  // For store_matrices: the warp's 16 rows, at the columns of a step.
  FUNCTION u32 matrix_line(int step) const {
    const int row = threadIdx.x % 128 / 32 * 16 + lane_id() % 16;
    return from(row, step / 4).start + (step % 4 * 2 + lane_id() / 16 ^ row % 8) * 16;
  }

  // Starts to copy one box of `map` into each panel. The map is one of `rows_map`.
  FUNCTION void load(const TensorMap& map, u32 barrier, int batch, int head, int row,
                     int column = 0) const {
    UNROLL_FOR(panel, count) {
      tma_load(from(0, panel).start, map, barrier, column + panel * panel_columns, 0, row, head,
               batch);
    }
  }

  // For a whole warp. Keys past a length may hold NaN, which a weight of 0 would not hide.
  FUNCTION void clear_rows_from(int first) const {
    const u32 zeros[4] = {};
    for (int chunk = first * 8 + lane_id(); chunk < Rows * 8; chunk += 32) {
      UNROLL_FOR(panel, count) store_shared_chunk(from(0, panel).start + chunk * 16, zeros);
    }
    fence_async_proxy();
  }
};

// Rounds the sums of one product, which lie just as the left factor of the next must.
template <int Steps>
FUNCTION void round_fragments(u32 (&factor)[Steps][4], const float (&sums)[2 * Steps][4]) {
  UNROLL_FOR(i, 4 * Steps) {
    const float* pair = sums[i / 2] + i % 2 * 2;
    factor[i / 4][i % 4] = ROUND_PAIR(ELEMENT, pair[0], pair[1]);
  }
}

// For a whole warp: fills the ring's next stage with `copy(barrier)`, which starts to copy `bytes`.
template <class Stages, class Copy>
FUNCTION void fill_stage(Stages& ring, int bytes, Copy copy) {
  ring.wait_until_empty();
  if (lane_id() == 0) barrier_expect(ring.full(), bytes);
  __syncwarp();
  copy(ring.full());
  ring.advance();
}

// The same for a stage that needs `mend()` once the copies have landed. That is rare, so one
// barrier serves the whole ring, and the caller keeps its parity.
template <class Stages, class Copy, class Mend>
FUNCTION void fill_and_mend_stage(Stages& ring, int bytes, u32& parity, Copy copy, Mend mend) {
  Stages first = ring;
  first.index = 0;
  const u32 loaded = first.loaded();
  ring.wait_until_empty();
  if (lane_id() == 0) barrier_expect(loaded, bytes);
  __syncwarp();
  copy(loaded);
  barrier_wait(loaded, parity);
  parity ^= 1;
  mend();
  barrier_arrive_as_warp(ring.full());
  ring.advance();
}

// For each warp that has read the stage.
template <class Stages>
FUNCTION void release_stage(Stages& ring) {
  barrier_arrive_as_warp(ring.empty());
  ring.advance();
}
