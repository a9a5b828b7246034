// Items grouped by key; see grouping.hpp.
//
//   TEAM  if defined, so many work-items share a span. They lie evenly spaced in a warp, which
//         takes HAS_PTX, and their neighbours have other columns

#include "backends/common/scatter/kernels/grouping.h"

#ifndef TEAM
#define TEAM 1
#endif
#define TEAM_SPACING (32 / TEAM)
#define team_member() ((u32)local_id() % 32 / TEAM_SPACING)
// Of this work-item's team in the whole launch.
#define team_id()                              \
  ((index_t)group_id() * (GROUP_SIZE / TEAM) + \
   (index_t)((u32)local_id() / 32 * TEAM_SPACING + (u32)local_id() % TEAM_SPACING))

typedef struct __attribute__((aligned(2 * sizeof(index_t)))) {
  index_t key, item;
} Keyed;

// A key's digit is its high bits. Both neighbouring keys and evenly spaced ones spread over the
// buckets.
FUNCTION index_t bucket_of(const index_t key, const KeyMap map) {
  return (key ^ key >> map.bucket_bits) & ((1 << map.bucket_bits) - 1);
}

FUNCTION index_t key_of(const index_t bucket, const index_t digit, const KeyMap map) {
  return digit << map.bucket_bits | ((bucket ^ digit) & ((1 << map.bucket_bits) - 1));
}

// The places of one key.
typedef struct {
  index_t begin, end;
} Span;

// With `has_hot_key`, these follow the buckets' starts. The hot key, if it is not -1, has the last
// places.
enum { HOT_BEGIN, HOT_END, HOT_KEY };
#define PAST_BUCKETS(map) ((map).digits << (map).bucket_bits)

FUNCTION Span span_of(const index_t key, GLOBAL const index_t* starts, const KeyMap map) {
  const index_t at = bucket_of(key, map) * map.digits + (key >> map.bucket_bits);
  GLOBAL const index_t* const hot = starts + PAST_BUCKETS(map);
  const index_t hot_key = map.has_hot_key ? hot[HOT_KEY] : -1;
  Span span = {starts[at], starts[at + 1]};
  if (key == hot_key) {
    span.begin = hot[HOT_BEGIN];
    span.end = hot[HOT_END];
  }
  return span;
}

// The number of the first block of a level, from 1.
FUNCTION index_t first_block(const BlockTree tree, const int level) {
  index_t first = 0;
  _Pragma("unroll 1") for (int below = 1; below < level; ++below) first +=
      tree.places >> (below * tree.shift);
  return first;
}
