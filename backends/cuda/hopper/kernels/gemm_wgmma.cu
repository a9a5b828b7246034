// An implicit GEMM on wgmma and TMA, for sm_90a.
//
// A block stays on its multiprocessor and takes one tile after another. One thread, the producer,
// fetches slices into a ring of stages; one to three consumer warpgroups multiply them. The fetches
// for the next tile run while the last one is stored.
//
//   TILE_M, TILE_N, STAGES, CONSUMERS
//   A_TRANSPOSED, B_TRANSPOSED  1 for an operand that is contiguous along its rows, not its depth
//   CLUSTER  2 if blocks come in pairs with one tile above the other, and each fetches half of `b`
//            for both

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/cuda/hopper/kernels/barriers.cu"
#include "backends/cuda/hopper/kernels/tma.cu"
#include "backends/cuda/hopper/kernels/wgmma.cu"

// In a filter gradient the windows are the depth, and a line of `a` is 64 channels of one tap. So
// its shape has each tap's channels rounded up to 64, and only `real_batch` of them are stored.
constexpr bool sums_over_windows = WINDOW_AXES > 0 && A_TRANSPOSED;
constexpr int slice_depth = 128 / sizeof(A_TYPE);
constexpr int a_bytes = TILE_M * 128, stage_bytes = a_bytes + TILE_N * 128;
constexpr int blocks = TILE_M / CONSUMERS / 64;  // Of 64 rows, per warpgroup.

DEFINE_WGMMA(wgmma, TILE_N, A_TYPE, B_TYPE, A_TRANSPOSED, B_TRANSPOSED)

FUNCTION int cluster_rank() { return blockIdx.x % CLUSTER; }

// A place in the ring. A stage's `full` barrier waits for its copies, and `empty` for its readers.
struct Pipeline {
  u32 start, index = 0, parity = 0;

  FUNCTION u32 stage() const { return start + index * stage_bytes; }
  FUNCTION u32 full() const { return start + STAGES * stage_bytes + index * 16; }
  FUNCTION u32 empty() const { return full() + 8; }
  FUNCTION void advance() {
    if (++index < STAGES) return;
    index = 0;
    parity ^= 1;
  }
};

// A slice lies within one tap, so each tap's channels are rounded up to whole slices.
struct Slices {
  int per_tap, first, end;

  FUNCTION Slices(const Shape* s, const Tile& tile)
      : per_tap(steps_to_cover(s->channels, slice_depth)) {
    const int all = sums_over_windows ? steps_to_cover(s->depth, slice_depth)
                                      : per_tap * s->window[1].taps.value * s->window[2].taps.value;
    const int each = steps_to_cover(all, s->splits);
    first = min(all, (int)tile.split * each);
    end = min(all, first + each);
  }
};

// Each of the `Sharers` blocks that need the slice copies its share of every box's lines.
template <int Rows, bool AlongDepth, int Sharers = 1>
FUNCTION void copy_slice(u32 to, const TensorMap& map, u32 barrier, int row, int depth, int u,
                         int v, int w) {
  const auto copy = [&](u32 box, int along, int line) {
    if (Sharers == 1) return tma_load(box, map, barrier, along, line, u, v, w);
    const int share = cluster_rank() * ((AlongDepth ? Rows : slice_depth) / Sharers);
    tma_load_multicast(box + share * 128, map, barrier, along, line + share, u, v, w);
  };
  if (AlongDepth) return copy(to, depth, row);
  UNROLL for (int block = 0; block < Rows; block += 64) copy(to + block * 128, row + block, depth);
}

// A map has no negative or zero strides: it starts at a flipped axis's far end, and has one index
// along an axis that broadcasts.
FUNCTION int mapped(int index, int extent, index_t stride) {
  return stride == 0 ? 0 : stride < 0 ? extent - 1 - index : index;
}

FUNCTION void fetch_tile(const Shape* s, const Tile& tile, const TensorMap& a, const TensorMap& b,
                         Pipeline& pipeline) {
  const Slices slices(s, tile);
  const WindowAxis down = s->window[1], across = s->window[2];
  const Coordinates corner = row_coordinates(s, tile.row);
  index_t outer_group = tile.group;
  const int inner_group = take_digit(&outer_group, s->group_axes[0]);
  const auto group_in = [&](const Strides& strides, int axis) {
    return mapped(axis == 0 ? inner_group : outer_group, s->group_axes[axis].value,
                  strides.group[axis]);
  };

  int channel = slices.first % slices.per_tap * slice_depth;
  int tap_x = slices.first / slices.per_tap % across.taps.value;
  int tap_y = slices.first / slices.per_tap / across.taps.value;
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
    barrier_expect(pipeline.full(), stage_bytes);
    if (WINDOW_AXES > 0) {
      tma_load_im2col(pipeline.stage(), a, pipeline.full(), tile.group * s->channels + channel,
                      corner.at[2] * across.stride - across.pad,
                      corner.at[1] * down.stride - down.pad, corner.index, tap_x * across.dilation,
                      tap_y * down.dilation);
      copy_slice<TILE_N, !B_TRANSPOSED, CLUSTER>(
          pipeline.stage() + a_bytes, b, pipeline.full(), tile.column, channel,
          mapped(tap_x, across.taps.value, s->b.spatial[2]),
          mapped(tap_y, down.taps.value, s->b.spatial[1]), group_in(s->b, 0));
    } else {
      copy_slice<TILE_M, !A_TRANSPOSED>(pipeline.stage(), a, pipeline.full(), tile.row, channel,
                                        group_in(s->a, 0), group_in(s->a, 1), 0);
      copy_slice<TILE_N, !B_TRANSPOSED, CLUSTER>(pipeline.stage() + a_bytes, b, pipeline.full(),
                                                 tile.column, channel, group_in(s->b, 0),
                                                 group_in(s->b, 1), 0);
    }
    channel += slice_depth;
    if (channel < s->channels) continue;
    channel = 0;
    if (++tap_x < across.taps.value) continue;
    tap_x = 0;
    ++tap_y;
  }
}

FUNCTION void fetch_gradient_tile(const Shape* s, const Tile& tile, const TensorMap& a,
                                  const TensorMap& b, Pipeline& pipeline) {
  const Slices slices(s, tile);
  const WindowAxis down = s->window[1], across = s->window[2];
  const index_t channels = s->inner_batch.value;
  // Rows past the edge keep what the stage held; their sums are never stored.
  const int copies = least(TILE_M / 64, steps_to_cover(s->rows - tile.row, 64));
  Coordinates taps[TILE_M / 64];
  UNROLL for (int i = 0; i < TILE_M / 64; ++i) taps[i] = row_coordinates(s, tile.row + 64 * i);

  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    const Coordinates first = depth_coordinates(s, slice * slice_depth);
    barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
    barrier_expect(pipeline.full(), (64 * copies + TILE_N) * 128);
    UNROLL for (int i = 0; i < TILE_M / 64; ++i) {
      if (i >= copies) continue;
      tma_load_im2col(pipeline.stage() + i * 64 * 128, a, pipeline.full(),
                      tile.group * channels + taps[i].index,
                      first.at[2] * across.dilation - across.pad,
                      first.at[1] * down.dilation - down.pad, first.index,
                      taps[i].at[2] * across.stride, taps[i].at[1] * down.stride);
    }
    copy_slice<TILE_N, false, CLUSTER>(pipeline.stage() + a_bytes, b, pipeline.full(), tile.column,
                                       slice * slice_depth,
                                       mapped(tile.group, s->groups, s->b.group[0]), 0, 0);
  }
}

// A warpgroup tells all the blocks that write to a stage that it has read it; 0 is no stage.
FUNCTION void release(u32 empty) {
  const u32 member = threadIdx.x % 128;
  if (empty == 0 || member % 32 != 0 || member / 32 >= CLUSTER) return;
  CLUSTER == 1 ? barrier_arrive(empty) : barrier_arrive_remote(member / 32, empty);
}

FUNCTION void multiply_tile(const Shape* s, const Tile& tile, const Epilogue& epilogue,
                            int real_batch, Pipeline& pipeline) {
  const Slices slices(s, tile);
  const int first_block = (threadIdx.x / 128 - 1) * blocks;
  sum_t sums[blocks][TILE_N / 8][4] = {};
  u32 in_use = 0;
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    barrier_wait(pipeline.full(), pipeline.parity);
    UNROLL for (int block = 0; block < blocks; ++block) fence_registers(sums[block]);
    wgmma_fence();
    UNROLL for (int step = 0; step < 4; ++step) {
      // A step is 32 bytes along a line, or 16 lines.
      const u64 right =
          tile_descriptor(pipeline.stage() + a_bytes + step * (B_TRANSPOSED ? 2048 : 32));
      UNROLL for (int block = 0; block < blocks; ++block) {
        const u32 left =
            pipeline.stage() + (first_block + block) * 64 * 128 + step * (A_TRANSPOSED ? 2048 : 32);
        wgmma(sums[block], tile_descriptor(left), right, 1);
      }
    }
    wgmma_commit();
    // One slice stays in flight, so the tensor cores never wait for this loop.
    wgmma_wait<1>();
    release(in_use);
    in_use = pipeline.empty();
  }
  wgmma_wait<0>();
  release(in_use);

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  UNROLL for (int block = 0; block < blocks; ++block) {
    fence_registers(sums[block]);
    const index_t row = tile.row + (first_block + block) * 64 + threadIdx.x % 128 / 32 * 16;
    index_t end_row = s->rows;
    if (sums_over_windows) {
      end_row = least(end_row, row - row_coordinates(s, row).index + real_batch);
    }
    store_fragments(s, group, sums[block], row, end_row, tile.column);
  }
}

// The tiles of this block, one after another.
template <class Work>
FUNCTION void for_each_tile(const Shape* s, Work work) {
  const index_t tiles = tile_count(s, CLUSTER * TILE_M, TILE_N);
  for (index_t flat = blockIdx.x / CLUSTER; flat < tiles; flat += gridDim.x / CLUSTER) {
    Tile tile = tile_at(s, flat, CLUSTER * TILE_M, TILE_N);
    tile.row += cluster_rank() * TILE_M;
    work(tile);
  }
}

KERNEL(GROUP_SIZE, 1)
#if CLUSTER > 1
__cluster_dims__(CLUSTER)
#endif
    wgmma_tiles(CONTRACTION_PARAMETERS, const __grid_constant__ TensorMap a_map,
                const __grid_constant__ TensorMap b_map, const int real_batch) {
  if (threadIdx.x == 32) prefetch_map(a_map);
  if (threadIdx.x == 64) prefetch_map(b_map);
  extern __shared__ __align__(1024) u8 memory[];  // The swizzle repeats every 1024 bytes.
  Pipeline pipeline{shared_address(memory)};
  if (threadIdx.x < STAGES) {
    const Pipeline own{pipeline.start, threadIdx.x};
    barrier_init(own.full(), 1);
    barrier_init(own.empty(), CLUSTER * CONSUMERS);
    fence_async_proxy();
    if (CLUSTER > 1) asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();
  if (CLUSTER > 1) cluster_sync_relaxed();
  OPEN_CONTRACTION;

  if (threadIdx.x < 128) {
    // The fetching warpgroup hands its registers to the sums.
    if (CONSUMERS == 2) asm volatile("setmaxnreg.dec.sync.aligned.u32 56;");
    if (threadIdx.x == 0) {
      for_each_tile(s, [&](const Tile& tile) {
        if (sums_over_windows) fetch_gradient_tile(s, tile, a_map, b_map, pipeline);
        if (!sums_over_windows) fetch_tile(s, tile, a_map, b_map, pipeline);
      });
    }
  } else {
    if (CONSUMERS == 2) asm volatile("setmaxnreg.inc.sync.aligned.u32 224;");
    for_each_tile(
        s, [&](const Tile& tile) { multiply_tile(s, tile, epilogue, real_batch, pipeline); });
  }
  // A block's barriers must outlast its partner's last release.
  if (CLUSTER > 1) cluster_sync();
}
