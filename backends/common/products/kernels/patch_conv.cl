// A convolution with few channels in a group, on tensor cores, for a CONSTANT_SHAPE whose groups
// are merged into its columns and channels. A work-group keeps its filters in shared memory, and
// brings in the patch of `a` under one tile after another, so that no tap fetches anything twice.
// patch_loader.cl lists what the host defines.

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/common/products/kernels/patch_loader.cl"

#define DEPTH (TAPS_DOWN * TAPS_ACROSS * BUNDLE_SLOTS)
#define STEPS ((DEPTH + 15) / 16)
#define STRIPS 2                             // Of 16 positions, that a warp computes at a time.
#define BY_MATRICES (BUNDLE_SLOTS % 8 == 0)  // Else each lane reads its own pairs of channels.

// Of the filter of a column: zero for the channels of the other groups in its bundle.
FUNCTION u32 weight_at(const Shape* s, GLOBAL const u16* b, index_t column, index_t first_channel,
                       u32 depth) {
  const u32 tap = depth / BUNDLE_SLOTS;
  const index_t group = column / GROUP_COLUMNS;
  const index_t channel = first_channel + (int)(depth % BUNDLE_SLOTS) - group * GROUP_CHANNELS;
  const bool exists = (depth < DEPTH) & (column < s->columns) & is_within(channel, GROUP_CHANNELS);
  const index_t offset = group * s->b.group[0] + column % GROUP_COLUMNS * s->b.outer +
                         channel * s->b.channel + (int)(tap / TAPS_ACROSS) * s->b.spatial[1] +
                         (int)(tap % TAPS_ACROSS) * s->b.spatial[2];
  const u32 weight = b[exists ? offset : 0];  // With no branch, many loads are in flight at once.
  return exists ? weight : 0;
}

// In the patch, both in bytes: the corner of a position's window, and a depth from that corner.
FUNCTION u32 corner_of(const Shape* s, u32 position) {
  const u32 own = index_min(position, TILE_PIXELS - 1);
  return 2 * PATCH_PITCH *
         (own / TILE_WIDTH * s->window[1].stride * PATCH_WIDTH +
          own % TILE_WIDTH * s->window[2].stride);
}
FUNCTION u32 depth_bytes(const Shape* s, u32 depth) {
  const u32 tap = depth / BUNDLE_SLOTS;
  return 2 * (depth % BUNDLE_SLOTS +
              PATCH_PITCH * (tap / TAPS_ACROSS * s->window[1].dilation * PATCH_WIDTH +
                             tap % TAPS_ACROSS * s->window[2].dilation));
}

// The fragment of one step for the strip from `position`. Past the depth it is zero, since a zero
// weight would not cancel an infinity.
FUNCTION void read_strip(const Shape* s, u32* fragment, u32 bundle_start, u32 position,
                         const u32 step) {
  const u32 lane = (u32)local_id() % 32;
  if (BY_MATRICES) {
    const u32 depth = 16 * step + (16 * step + 8 < DEPTH ? lane / 16 * 8 : 0);
    load_matrices(fragment,
                  bundle_start + corner_of(s, position + lane % 16) + depth_bytes(s, depth), false);
    if (16 * step + 8 >= DEPTH) fragment[2] = fragment[3] = 0;
    return;
  }
  UNROLL for (u32 i = 0; i < 4; ++i) {
    const u32 depth = 16 * step + i / 2 * 8 + lane % 4 * 2;
    const u32 from = bundle_start + corner_of(s, position + i % 2 * 8 + lane / 4);
    fragment[i] = depth < DEPTH ? load_shared_word(from + depth_bytes(s, depth)) : 0;
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) patch_conv(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  SHARED Unit filters[STEPS * FRAGMENTS * 32];
  SHARED u16 pixels[PATCH_HEIGHT * PATCH_WIDTH * PATCH_PITCH] __attribute__((aligned(16)));
  const Patch patch = {PATCH_HEIGHT, PATCH_WIDTH, BUNDLES * BUNDLE_SLOTS, PATCH_PITCH, A_IN_CHUNKS};
  const WindowAxis down = s->window[1], across = s->window[2];
  const Schedule schedule = schedule_of_group();
  const index_t first_column = schedule.set * FRAGMENTS * 8,
                first_channel = first_channel_of(schedule.set);
  const u32 lane = (u32)local_id() % 32, warp = (u32)local_id() / 32;

  for (index_t flat = schedule.first; flat < TILES; flat += schedule.step) {
    const PatchTile tile = patch_tile_at(flat, down.outputs.value, across.outputs.value);
    const Image image = {a + tile.image * s->a.outer,
                         down.input,
                         s->a.spatial[1],
                         across.input,
                         s->a.spatial[2],
                         s->channels,
                         s->a.channel};
    fetch_patch(pixels, patch, image, tile.top * down.stride - down.pad,
                tile.left * across.stride - across.pad, first_channel);
    commit_copies();
    if (flat == schedule.first) {
      _Pragma("unroll 5") for (u32 i = warp; i < STEPS * FRAGMENTS; i += GROUP_SIZE / 32) {
        const u32 fragment = i % FRAGMENTS;
        const index_t column = first_column + fragment * 8 + lane / 4;
        const index_t channel = first_channel + fragment / BUNDLE_FRAGMENTS * BUNDLE_SLOTS;
        Unit weights;
        UNROLL for (int upper = 0; upper < 2; ++upper) {
          const u32 depth = i / FRAGMENTS * 16 + upper * 8 + lane % 4 * 2;
          weights.lane[upper] = pair_of(weight_at(s, b, column, channel, depth),
                                        weight_at(s, b, column, channel, depth + 1));
        }
        filters[i * 32 + lane] = weights;
      }
    }
    wait_for_copies(0);
    sync_group();

    _Pragma("unroll 1") for (u32 first = warp * STRIPS * 16; first < TILE_PIXELS;
                             first += GROUP_SIZE / 32 * STRIPS * 16) {
      sum_t sums[STRIPS][FRAGMENTS][4] = {{{0}}};
      UNROLL for (u32 step = 0; step < STEPS; ++step) {
        UNROLL for (int bundle = 0; bundle < BUNDLES; ++bundle) {
          u32 left[STRIPS][4];
          UNROLL for (int i = 0; i < STRIPS; ++i) {
            read_strip(s, left[i], shared_address(pixels) + 2 * bundle * BUNDLE_SLOTS,
                       first + 16 * i, step);
          }
          UNROLL for (int j = bundle * BUNDLE_FRAGMENTS; j < (bundle + 1) * BUNDLE_FRAGMENTS; ++j) {
            const Unit right = filters[(step * FRAGMENTS + j) * 32 + lane];
            UNROLL for (int i = 0; i < STRIPS; ++i) { mma(sums[i][j], left[i], right.lane); }
          }
        }
      }

      UNROLL for (int row = 0; row < 2 * STRIPS; ++row) {
        const u32 position = first + 8 * row + lane / 4;
        const index_t y = tile.top + position / TILE_WIDTH, x = tile.left + position % TILE_WIDTH;
        const bool exists =
            position < TILE_PIXELS && y < down.outputs.value && x < across.outputs.value;
        const Coordinates output = {tile.image, {0, exists ? y : 0, exists ? x : 0}};
        const Epilogue line = at_output(s, epilogue, output);
        fuse_row(s, line, sums[row / 2], row % 2, first_column);
        store_fragment_row(s, line, exists, sums[row / 2], row % 2, first_column);
      }
    }
    sync_group();
  }
}
