// What both patch kernels share: their tiles, and copying a rectangle of an image of 16-bit
// elements to shared memory, channels last. What lies outside the image is zero.
//
//   GROUPS, GROUP_COLUMNS, GROUP_CHANNELS, TAPS_DOWN, TAPS_ACROSS  of the convolution
//   TILE_HEIGHT, TILE_WIDTH, TILES          the output positions of a tile, and the number of tiles
//   PATCH_HEIGHT, PATCH_WIDTH, PATCH_PITCH  the input under a tile
//   A_IN_CHUNKS                             1 if the input has aligned runs of eight channels
//   FRAGMENTS, SETS, GROUPS_PER_SET         see Schedule
//   BUNDLE_FRAGMENTS, BUNDLE_SLOTS          see BUNDLES
//   RESIDENTS                               work-groups that must fit on a compute unit

#include "backends/common/dialect/vectors.cl"
#include "backends/common/dialect/warp_matrix.cl"

// The image. Each pair is an extent and a stride.
typedef struct {
  GLOBAL const u16* elements;
  index_t height, down, width, across, channels, channel;
} Image;

// The rectangle, all constants. A pixel has `slots` channels, and lies `pitch` after the one
// before.
typedef struct {
  u32 height, width, slots, pitch;
  bool in_chunks;  // The image has aligned runs of eight channels.
} Patch;

DECLARE_VECTOR(Unit, u32, 2)  // Four channels.

FUNCTION u32 pair_of(u32 low, u32 high) { return low | high << 16; }

// Chunks arrive only after commit_copies and wait_for_copies.
FUNCTION void fetch_patch(SHARED_POINTER u16* to, const Patch patch, const Image image, index_t top,
                          index_t left, index_t first_channel) {
  const u32 pixels = patch.height * patch.width;
  const u32 pieces = patch.slots / (patch.in_chunks ? 8 : 4);
  _Pragma("unroll 4") for (u32 i = local_id(); i < pixels * pieces; i += GROUP_SIZE) {
    const u32 pixel = patch.in_chunks ? i / pieces : i % pixels;
    const u32 slot = patch.in_chunks ? i % pieces * 8 : i / pixels * 4;
    const index_t y = top + (int)(pixel / patch.width), x = left + (int)(pixel % patch.width);
    const index_t channel = first_channel + slot;
    const index_t offset = y * image.down + x * image.across + channel * image.channel;
    const bool inside = is_within(y, image.height) && is_within(x, image.width);
    SHARED_POINTER u16* const place = to + pixel * patch.pitch + slot;
    if (patch.in_chunks) {
      copy_async(shared_address(place), image.elements + offset, 16,
                 inside && channel < image.channels);
    } else {
      u32 values[4];
      UNROLL for (int e = 0; e < 4; ++e) {
        const bool exists = inside && channel + e < image.channels;
        values[e] = exists ? image.elements[offset + e * image.channel] : 0;
      }
      const Unit unit = {{pair_of(values[0], values[1]), pair_of(values[2], values[3])}};
      *(SHARED_POINTER Unit*)place = unit;
    }
  }
}

// A work-group keeps to one set of FRAGMENTS * 8 columns, and takes every `step`th tile of it.
typedef struct {
  index_t set, first, step;
} Schedule;

FUNCTION Schedule schedule_of_group(void) {
  const Schedule schedule = {group_id() % SETS, group_id() / SETS, GROUPS_PER_SET};
  return schedule;
}

// TILE_HEIGHT x TILE_WIDTH positions of one image.
typedef struct {
  index_t image, top, left;
} PatchTile;

FUNCTION PatchTile patch_tile_at(index_t flat, index_t height, index_t width) {
  const index_t down = ceil_div(height, TILE_HEIGHT);
  const index_t across = ceil_div(width, TILE_WIDTH);
  const PatchTile tile = {flat / across / down, flat / across % down * TILE_HEIGHT,
                          flat % across * TILE_WIDTH};
  return tile;
}

// A bundle is the groups that share fragments: one, or as many as make up eight columns. It has
// BUNDLE_FRAGMENTS of them, and BUNDLE_SLOTS channels in a patch.
#define BUNDLES (FRAGMENTS / BUNDLE_FRAGMENTS)
#define TILE_PIXELS (TILE_HEIGHT * TILE_WIDTH)

FUNCTION index_t first_channel_of(index_t set) {
  return GROUPS > 1 ? set * BUNDLES * BUNDLE_SLOTS : 0;
}
