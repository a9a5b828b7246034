// Fetching the slices of a tile by TMA, through the maps that tensor_maps.cpp makes.
//
//   A_TRANSPOSED, B_TRANSPOSED  1 for an operand that is contiguous along its rows, not its depth
//   LAST_STEPS                  of the four steps of a tap's last slice, those with channels
//   HALO_TAPS, HALO_DILATION, HALO_SPARES, HALO_LINES  the Halo of tensor_maps.hpp

#include "backends/cuda/hopper/kernels/pipeline.cu"
#include "backends/cuda/hopper/kernels/tma.cu"

// In a filter gradient the windows are the depth, and a line of `a` is 64 channels of one tap. So
// its shape has each tap's channels rounded up to 64, and only `real_batch` of them are stored.
constexpr bool sums_over_windows = WINDOW_AXES > 0 && A_TRANSPOSED;
constexpr int slice_depth = 128 / sizeof(A_TYPE);

// With a stride of 1, an output's next tap reads what a later output's first tap does. So one copy
// of `a` with a halo of a few more lines serves a whole row of taps. Spare outputs after each line
// of them keep a tap from reaching into the next.
//
// In a convolution, a stage then has a slice of `b` for each tap, and the spare outputs are rows
// that are not stored. In a filter gradient, each tap is a block of the tile's rows, and the
// products step over the spare outputs.
constexpr bool blocks_are_taps = sums_over_windows && HALO_TAPS > 1;
constexpr int stage_taps = sums_over_windows ? 1 : HALO_TAPS;
constexpr int a_lines = (blocks_are_taps ? 64 : TILE_M) + HALO_LINES;
constexpr int a_bytes = (a_lines + 7) / 8 * 8 * 128, b_bytes = (STAGE_BYTES - a_bytes) / stage_taps;

// The first row of one of a tile's blocks of 64.
FUNCTION index_t block_row(const Shape* s, const Tile& tile, int block) {
  if (!blocks_are_taps) return tile.row + 64 * block;
  index_t row_of_taps = tile.row / HALO_TAPS;
  const index_t channel = divmod(&row_of_taps, s->inner_batch);
  return (row_of_taps * HALO_TAPS + block) * s->inner_batch.value + channel;
}

// Along one axis, those that have stages of their own.
FUNCTION int staged_taps(const Shape* s, int axis) {
  return stage_taps > 1 && axis == 2 ? 1 : s->window[axis].taps.value;
}

// A slice lies within one tap, so each tap's channels are rounded up to whole slices.
struct Slices {
  int per_tap, first = 0, end;

  FUNCTION Slices(const Shape* s, const Tile& tile)
      : per_tap(ceil_div(s->channels, slice_depth)), end(per_tap) {
    FOR_WINDOW(axis) end *= staged_taps(s, axis);
    if (sums_over_windows) end = ceil_div(s->depth, slice_depth);
    if (!HAS_SPLITS) return;
    const int each = ceil_div(end, s->splits);
    first = min(end, (int)tile.split * each);
    end = min(end, first + each);
  }
};

// TMA is slow to fill whole lines with zeros. So each factor has a second map, whose box has only
// the lines that exist at its edge. The others keep what their stage held, and are never used.
struct FactorMaps {
  const TensorMap &whole, &edge;
};
#define FACTOR_MAP_PARAMETERS \
  MAP_PARAMETER a_map, MAP_PARAMETER a_edge_map, MAP_PARAMETER b_map, MAP_PARAMETER b_edge_map
#define FACTOR_MAPS a_map, a_edge_map, b_map, b_edge_map

// The slices of one factor in one tile, where that has `rows` from `row` on. Each of the `Sharers`
// blocks that need a slice copies some of its boxes, or its share of the only one.
template <int Rows, bool AlongDepth, int Sharers>
struct FactorSlices {
  static constexpr bool has_one_box = AlongDepth || Rows <= slice_depth;
  FactorMaps maps;
  int row, rows;

  // A line is a row, or a depth of one block of rows.
  FUNCTION bool is_at_edge(bool is_last) const {
    return AlongDepth ? rows < Rows : LAST_STEPS < 4 && is_last;
  }
  FUNCTION const TensorMap& map(bool is_last) const {
    return is_at_edge(is_last) ? maps.edge : maps.whole;
  }
  FUNCTION int lines(bool is_last) const {
    if (!AlongDepth) return (is_at_edge(is_last) ? LAST_STEPS : 4) * slice_depth / 4;
    return min(Sharers > 1 ? (rows + 15) & -16 : rows, Rows);
  }
  FUNCTION int boxes() const {
    return has_one_box ? 1 : (u32)(min(rows, Rows) + slice_depth - 1) / slice_depth;
  }
  FUNCTION int bytes(bool is_last) const { return 128 * lines(is_last) * boxes(); }

  FUNCTION void copy(u32 to, u32 barrier, int depth, bool is_last, int u, int v, int w) const {
    const int share = Sharers > 1 && has_one_box ? cluster_rank() * (lines(is_last) / Sharers) : 0;
    UNROLL for (int box = 0; box * slice_depth < (AlongDepth ? 1 : Rows); ++box) {
      if (box > 0 && box >= boxes()) continue;
      if (Sharers > 1 && !has_one_box && box % Sharers != cluster_rank()) continue;
      const int along = AlongDepth ? depth : row + box * slice_depth;
      const int line = (AlongDepth ? row : depth) + share;
      const u32 place = to + (box * slice_depth + share) * 128;
      Sharers > 1 ? tma_load_multicast(place, map(is_last), barrier, along, line, u, v, w)
                  : tma_load(place, map(is_last), barrier, along, line, u, v, w);
    }
  }
};
using BSlices = FactorSlices<TILE_N, !B_TRANSPOSED, CLUSTER_M>;

// A map has no negative or zero strides: it starts at a flipped axis's far end, and has one index
// along an axis that broadcasts.
FUNCTION int mapped(int index, int extent, index_t stride) {
  return stride == 0 ? 0 : stride < 0 ? extent - 1 - index : index;
}

// The windows from that of the position `output`, at `tap`. A filter gradient has them exchanged.
FUNCTION void copy_windows(const Shape* s, u32 to, const TensorMap& a, u32 barrier, int channel,
                           const Coordinates& output, const Coordinates& tap) {
  int corner[window_axes];
  u16 offset[window_axes];
  FOR_WINDOW(axis) {
    const WindowAxis& window = s->window[axis];
    corner[axis] =
        output.at[axis] * (sums_over_windows ? window.dilation : window.stride) - window.pad;
    offset[axis] = tap.at[axis] * (sums_over_windows ? window.stride : window.dilation);
  }
  tma_load_im2col<WINDOW_AXES>(to, a, barrier, channel, output.index, corner, offset);
}

FUNCTION void fetch_tile(const Shape* s, const Tile& tile, FactorMaps a_maps, FactorMaps b_maps,
                         Pipeline& pipeline) {
  // Row tiles start anywhere, so only a matrix that is lower than a tile has an edge.
  const FactorSlices<TILE_M, !A_TRANSPOSED, CLUSTER_N> a{
      a_maps, (int)tile.row, (int)(s->rows - (ROW_TILES ? 0 : tile.row))};
  const BSlices b{b_maps, (int)tile.column, (int)(s->columns - tile.column)};
  const Slices slices(s, tile);
  const Coordinates output = row_coordinates(s, tile.row);
  index_t outer_group = tile.group;
  const int inner_group = divmod(&outer_group, s->group_axes[0]);
  const auto group_in = [&](const Strides& strides, int axis) {
    if (!HAS_GROUPS) return 0;
    return mapped(axis == 0 ? inner_group : outer_group, s->group_axes[axis].value,
                  strides.group[axis]);
  };

  Coordinates tap = {0};  // Its index is the channel.
  if (slices.first > 0) {
    index_t flat = WINDOW_AXES > 0 ? slices.first / slices.per_tap : 0;
    tap.index = (slices.first - flat * slices.per_tap) * slice_depth;
    FOR_WINDOW(axis) {
      if (staged_taps(s, axis) > 1) tap.at[axis] = divmod(&flat, s->window[axis].taps);
    }
  }
  const auto tap_in_b = [&](int axis, int ahead = 0) {
    return mapped(tap.at[axis] + ahead, s->window[axis].taps.value, s->b.spatial[axis]);
  };
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    const u32 stage = pipeline.stage(), full = pipeline.full();
    const int depth = tap.index;
    const bool is_last = depth + slice_depth >= s->channels;
    pipeline.wait_until_empty();
    barrier_expect(full, a.bytes(is_last) + 128 * HALO_LINES + stage_taps * b.bytes(is_last));
    if (WINDOW_AXES > 0) {
      copy_windows(s, stage, a.map(is_last), full, tile.group * s->channels + depth, output, tap);
      UNROLL_FOR(i, stage_taps) {
        b.copy(stage + a_bytes + i * b_bytes, full, depth, is_last, tap_in_b(2, i), tap_in_b(1),
               WINDOW_AXES == 3 ? tap_in_b(0) : group_in(s->b, 0));
      }
    } else {
      a.copy(stage, full, depth, is_last, group_in(s->a, 0), group_in(s->a, 1), 0);
      b.copy(stage + a_bytes, full, depth, is_last, group_in(s->b, 0), group_in(s->b, 1), 0);
    }
    tap.index += slice_depth;
    if (WINDOW_AXES == 0 || !is_last) continue;
    tap.index = 0;
    FOR_WINDOW(axis) {
      if (++tap.at[axis] < staged_taps(s, axis)) break;
      tap.at[axis] = 0;
    }
  }
}

FUNCTION void fetch_gradient_tile(const Shape* s, const Tile& tile, const TensorMap& a,
                                  FactorMaps b_maps, Pipeline& pipeline) {
  const BSlices b{b_maps, (int)tile.column, (int)(s->columns - tile.column)};
  const Slices slices(s, tile);
  const index_t channels = s->inner_batch.value;
  // Rows past the edge keep what the stage held; their sums are never stored.
  const int copies = blocks_are_taps ? 1 : index_min(TILE_M / 64, ceil_div(s->rows - tile.row, 64));
  Coordinates taps[TILE_M / 64];
  UNROLL for (int i = 0; i < TILE_M / 64; ++i) taps[i] = row_coordinates(s, block_row(s, tile, i));

  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    const Coordinates output = depth_coordinates(s, slice * slice_depth);
    pipeline.wait_until_empty();
    barrier_expect(pipeline.full(), b.bytes(false) + (copies * 64 + HALO_LINES) * 128);
    UNROLL for (int i = 0; i < TILE_M / 64; ++i) {
      if (i >= copies) continue;
      copy_windows(s, pipeline.stage() + i * 64 * 128, a, pipeline.full(),
                   tile.group * channels + taps[i].index, output, taps[i]);
    }
    b.copy(pipeline.stage() + a_bytes, pipeline.full(), slice * slice_depth, false,
           mapped(tile.group, s->groups, s->b.group[0]), 0, 0);
  }
}
