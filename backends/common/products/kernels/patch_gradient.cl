// A filter's gradient with few channels in a group, on tensor cores, for a CONSTANT_SHAPE. A
// work-group brings in one tile of dy after another, with the patch of x under it. Each warp keeps
// STRIPS x BUNDLE_FRAGMENTS of the sums of one bundle; the work-group's sums are one split.
//
// A strip's rows are two chunks of the patch: eight channels of a tap each or, if a pixel has only
// four slots, the channels of two taps side by side.
//
//   STRIPS, CHUNKS  the strips of a warp, and the chunks of a bundle
//   B_IN_CHUNKS     1 if dy has aligned runs of eight channels
//   and those of patch_loader.cl

#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/patch_loader.cl"

#define GRADIENT_PITCH ((FRAGMENTS | 1) * 8)  // An odd number of chunks spreads over the banks.
#define BUNDLE_WARPS (GROUP_SIZE / 32 / BUNDLES)
#define LINE_CHUNKS (CHUNKS / TAPS_DOWN)

// The tap and the slot of a bundle's row.
FUNCTION Coordinates tap_of_row(u32 row) {
  const u32 in_line = row % (LINE_CHUNKS * 8);
  const Coordinates tap = {in_line % BUNDLE_SLOTS,
                           {0, row / (LINE_CHUNKS * 8), in_line / BUNDLE_SLOTS}};
  return tap;
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) patch_gradient(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  SHARED u16 pixels[PATCH_HEIGHT * PATCH_WIDTH * PATCH_PITCH] __attribute__((aligned(16)));
  SHARED u16 gradients[TILE_PIXELS * GRADIENT_PITCH] __attribute__((aligned(16)));
  SHARED u16 zeros[8] __attribute__((aligned(16)));
  const Patch patch = {PATCH_HEIGHT, PATCH_WIDTH, BUNDLES * BUNDLE_SLOTS, PATCH_PITCH, A_IN_CHUNKS};
  const Patch dy_patch = {TILE_HEIGHT, TILE_WIDTH, FRAGMENTS * 8, GRADIENT_PITCH, B_IN_CHUNKS};
  // The contraction's taps are the positions of dy, and its stride and dilation have traded places.
  const WindowAxis down = s->window[1], across = s->window[2];
  const Schedule schedule = schedule_of_group();
  const index_t first_column = schedule.set * FRAGMENTS * 8,
                first_channel = first_channel_of(schedule.set);
  const u32 lane = (u32)local_id() % 32, warp = (u32)local_id() / 32;
  const u32 bundle = warp / BUNDLE_WARPS, first_strip = warp % BUNDLE_WARPS * STRIPS;
  if (local_id() < 8) zeros[local_id()] = 0;

  u32 chunk_bytes[STRIPS];  // From a window's corner to this lane's chunk of each strip.
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    const Coordinates tap =
        tap_of_row(8 * index_min(2 * (first_strip + i) + lane / 8 % 2, CHUNKS - 1));
    const u32 pixel = tap.at[1] * down.stride * PATCH_WIDTH + tap.at[2] * across.stride;
    chunk_bytes[i] = 2 * (pixel * PATCH_PITCH + bundle * BUNDLE_SLOTS + tap.index);
  }

  sum_t sums[STRIPS][BUNDLE_FRAGMENTS][4] = {{{0}}};
  for (index_t flat = schedule.first; flat < TILES; flat += schedule.step) {
    const PatchTile tile = patch_tile_at(flat, down.taps.value, across.taps.value);
    const Image x = {
        a + tile.image * s->a.channel, down.input, s->a.spatial[1], across.input, s->a.spatial[2],
        GROUPS * GROUP_CHANNELS,       s->a.outer};
    const Image dy = {b + tile.image * s->b.channel,
                      down.taps.value,
                      s->b.spatial[1],
                      across.taps.value,
                      s->b.spatial[2],
                      GROUPS * GROUP_COLUMNS,
                      s->b.outer};
    fetch_patch(gradients, dy_patch, dy, tile.top, tile.left, first_column);
    fetch_patch(pixels, patch, x, tile.top * down.dilation - down.pad,
                tile.left * across.dilation - across.pad, first_channel);
    commit_copies();
    wait_for_copies(0);
    sync_group();

    for (u32 first = 0; first < TILE_PIXELS && first_strip * 2 < CHUNKS; first += 16) {
      u32 right[BUNDLE_FRAGMENTS][2];
      const u32 dy_position = first + lane % 16;
      UNROLL for (int j = 0; j < BUNDLE_FRAGMENTS; ++j) {
        const u32 at = dy_position * GRADIENT_PITCH + (bundle * BUNDLE_FRAGMENTS + j) * 8;
        load_two_transposed(right[j], dy_position < TILE_PIXELS ? shared_address(gradients) + 2 * at
                                                                : shared_address(zeros));
      }
      // Past the edge of dy, x must be zero too, or an infinity there would make a NaN.
      const u32 position = first + lane % 8 + lane / 16 * 8;
      const u32 line = position / TILE_WIDTH, place = position % TILE_WIDTH;
      const bool exists = position < TILE_PIXELS && tile.top + line < down.taps.value &&
                          tile.left + place < across.taps.value;
      const u32 corner =
          shared_address(pixels) +
          2 * PATCH_PITCH * (line * down.dilation * PATCH_WIDTH + place * across.dilation);
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        u32 left[4];
        load_matrices(left, exists ? corner + chunk_bytes[i] : shared_address(zeros), true);
        UNROLL for (int j = 0; j < BUNDLE_FRAGMENTS; ++j) { mma(sums[i][j], left, right[j]); }
      }
    }
    sync_group();
  }

  // Products of one group's channels with another's filters are dropped.
  UNROLL for (int row = 0; row < 2 * STRIPS; ++row) {
    Coordinates tap = tap_of_row((2 * first_strip + row) * 8 + lane / 4);
    if (tap.at[1] >= TAPS_DOWN || tap.at[2] >= TAPS_ACROSS) continue;
    const index_t channel = first_channel + bundle * BUNDLE_SLOTS + tap.index;
    const index_t group = channel / GROUP_CHANNELS;
    if (group >= GROUPS) continue;
    tap.index = channel % GROUP_CHANNELS;
    const Epilogue line = at_output(s, at_group(s, epilogue, group, schedule.first), tap);
    UNROLL for (int j = 0; j < BUNDLE_FRAGMENTS; ++j) {
      UNROLL for (int e = 0; e < 2; ++e) {
        const index_t column = first_column + (bundle * BUNDLE_FRAGMENTS + j) * 8 + lane % 4 * 2 +
                               e - group * GROUP_COLUMNS;
        if (is_within(column, GROUP_COLUMNS))
          store(s, line, column, sums[row / 2][j][row % 2 * 2 + e]);
      }
    }
  }
}
