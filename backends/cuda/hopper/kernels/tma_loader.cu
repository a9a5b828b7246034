// Fetching the slices of a tile by TMA, through the maps that tensor_maps.cpp makes.
//
//   A_TRANSPOSED, B_TRANSPOSED  1 for an operand that is contiguous along its rows, not its depth
//   FEW_ROWS                    1 if the box of `a` is only as high as the matrix

#include "backends/cuda/hopper/kernels/pipeline.cu"
#include "backends/cuda/hopper/kernels/tma.cu"

// In a filter gradient the windows are the depth, and a line of `a` is 64 channels of one tap. So
// its shape has each tap's channels rounded up to 64, and only `real_batch` of them are stored.
constexpr bool sums_over_windows = WINDOW_AXES > 0 && A_TRANSPOSED;
constexpr int slice_depth = 128 / sizeof(A_TYPE);
constexpr int a_bytes = TILE_M * 128;

// A slice lies within one tap, so each tap's channels are rounded up to whole slices.
struct Slices {
  int per_tap, first = 0, end;

  FUNCTION Slices(const Shape* s, const Tile& tile)
      : per_tap(ceil_div(s->channels, slice_depth)), end(per_tap) {
    FOR_WINDOW(axis) end *= s->window[axis].taps.value;
    if (sums_over_windows) end = ceil_div(s->depth, slice_depth);
    if (s->splits == 1) return;
    const int each = ceil_div(end, s->splits);
    first = min(end, (int)tile.split * each);
    end = min(end, first + each);
  }
};

// Each of the `Sharers` blocks that need the slice copies its share of every box's lines.
template <int Rows, bool AlongDepth, int Sharers>
FUNCTION void copy_slice(u32 to, const TensorMap& map, u32 barrier, int row, int depth, int u,
                         int v, int w) {
  const auto copy = [&](u32 box, int along, int line) {
    if (Sharers == 1) return tma_load(box, map, barrier, along, line, u, v, w);
    const int share = cluster_rank() * ((AlongDepth ? Rows : slice_depth) / Sharers);
    tma_load_multicast(box + share * 128, map, barrier, along, line + share, u, v, w);
  };
  if (AlongDepth) return copy(to, depth, row);
  UNROLL for (int block = 0; block < Rows; block += slice_depth)
      copy(to + block * 128, row + block, depth);
}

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

FUNCTION void fetch_tile(const Shape* s, const Tile& tile, const TensorMap& a, const TensorMap& b,
                         Pipeline& pipeline) {
  const Slices slices(s, tile);
  const Coordinates output = row_coordinates(s, tile.row);
  index_t outer_group = tile.group;
  const int inner_group = divmod(&outer_group, s->group_axes[0]);
  const auto group_in = [&](const Strides& strides, int axis) {
    return mapped(axis == 0 ? inner_group : outer_group, s->group_axes[axis].value,
                  strides.group[axis]);
  };

  Coordinates tap = {0};  // Its index is the channel.
  if (slices.first > 0) {
    index_t flat = slices.first / slices.per_tap;
    tap.index = (slices.first - flat * slices.per_tap) * slice_depth;
    FOR_WINDOW(axis) tap.at[axis] = divmod(&flat, s->window[axis].taps);
  }
  const auto tap_in_b = [&](int axis) {
    return mapped(tap.at[axis], s->window[axis].taps.value, s->b.spatial[axis]);
  };
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    const u32 stage = pipeline.stage(), full = pipeline.full();
    barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
    barrier_expect(full, STAGE_BYTES - (FEW_ROWS ? (TILE_M - s->rows) * 128 : 0));
    if (WINDOW_AXES > 0) {
      copy_windows(s, stage, a, full, tile.group * s->channels + tap.index, output, tap);
      copy_slice<TILE_N, !B_TRANSPOSED, CLUSTER_M>(
          stage + a_bytes, b, full, tile.column, tap.index, tap_in_b(2), tap_in_b(1),
          WINDOW_AXES == 3 ? tap_in_b(0) : group_in(s->b, 0));
    } else {
      copy_slice<TILE_M, !A_TRANSPOSED, CLUSTER_N>(stage, a, full, tile.row, tap.index,
                                                   group_in(s->a, 0), group_in(s->a, 1), 0);
      copy_slice<TILE_N, !B_TRANSPOSED, CLUSTER_M>(stage + a_bytes, b, full, tile.column, tap.index,
                                                   group_in(s->b, 0), group_in(s->b, 1), 0);
    }
    tap.index += slice_depth;
    if (tap.index < s->channels) continue;
    tap.index = 0;
    FOR_WINDOW(axis) {
      if (++tap.at[axis] < s->window[axis].taps.value) break;
      tap.at[axis] = 0;
    }
  }
}

FUNCTION void fetch_gradient_tile(const Shape* s, const Tile& tile, const TensorMap& a,
                                  const TensorMap& b, Pipeline& pipeline) {
  const Slices slices(s, tile);
  const index_t channels = s->inner_batch.value;
  // Rows past the edge keep what the stage held; their sums are never stored.
  const int copies = index_min(TILE_M / 64, ceil_div(s->rows - tile.row, 64));
  Coordinates taps[TILE_M / 64];
  UNROLL for (int i = 0; i < TILE_M / 64; ++i) taps[i] = row_coordinates(s, tile.row + 64 * i);

  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    const Coordinates output = depth_coordinates(s, slice * slice_depth);
    barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
    barrier_expect(pipeline.full(), STAGE_BYTES - a_bytes + copies * 64 * 128);
    UNROLL for (int i = 0; i < TILE_M / 64; ++i) {
      if (i >= copies) continue;
      copy_windows(s, pipeline.stage() + i * 64 * 128, a, pipeline.full(),
                   tile.group * channels + taps[i].index, output, taps[i]);
    }
    copy_slice<TILE_N, false, CLUSTER_M>(pipeline.stage() + a_bytes, b, pipeline.full(),
                                         tile.column, slice * slice_depth,
                                         mapped(tile.group, s->groups, s->b.group[0]), 0, 0);
  }
}
