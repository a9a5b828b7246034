// Grouping in two launches, which leaves the items of a key in any order. A key is a bucket and a
// digit; see grouping.cl. fill_buckets sorts each tile of the list by bucket, which leaves a run
// for each. sort_buckets sorts the runs of one bucket by digit. Both count in shared memory.
//
// One work-group would take long over a key that much of the list has, such as padding. So the
// items of the hottest key are in no bucket: they end each tile, and all work-groups copy them.
//
//   INDEX_TYPE   of the list
//   ROUNDS       a tile has GROUP_SIZE * ROUNDS items
//   STAGED       a bucket of up to so many is put in order before it is written
//   HAS_HOT_KEY  as in the KeyMap: 0 for a list so short that one work-group may sort it all
//   ITEM_BITS    a word has its item's number in so many bits, and its digit above
//   MOST_BUCKETS, MOST_TILES, GROUP_SIZE

#include "backends/common/dialect/atomics.cl"
#include "backends/common/dialect/faults.cl"
#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/grouping_scan.cl"

#define TILE (GROUP_SIZE * ROUNDS)
#define MOST_DIGITS (1 << (32 - ITEM_BITS))

// Turns each count into the sum of those before it, and puts their total after them.
FUNCTION void start_counts(SHARED_POINTER u32* counts, const int length,
                           SHARED_POINTER index_t* scratch) {
  const int share = (u32)length / GROUP_SIZE + 1;
  const int begin = local_id() * share, end = index_min(begin + share, length + 1);
  u32 sum = 0;
  _Pragma("unroll 1") for (int at = begin; at < end; ++at) sum += counts[at];
  sum = sum_before(sum, scratch);
  _Pragma("unroll 1") for (int at = begin; at < end; ++at) {
    const u32 count = counts[at];
    counts[at] = sum;
    sum += count;
  }
  sync_group();
}

FUNCTION void clear_counts(SHARED_POINTER u32* counts, const int length) {
  _Pragma("unroll 1") for (int at = local_id(); at <= length; at += GROUP_SIZE) counts[at] = 0;
}

// 0 for an index that is at fault.
FUNCTION int key_named(const INDEX_TYPE named, const BucketShape* shape) {
  const u64 key = from_start(named, shape->keys);
  return key < (u64)shape->keys ? (int)key : 0;
}

// Every work-group takes the same samples of the list, and so finds the same hot key.
#define SAMPLES 32
#define HOT_SAMPLES 3

typedef struct {
  int keys[SAMPLES];
  u32 winner;  // A count of samples, above their key.
} Poll;

// It is also a barrier.
FUNCTION int hot_key_of(SHARED_POINTER Poll* poll, const int sample) {
  const int item = local_id();
#if HAS_HOT_KEY
  if (item < SAMPLES) poll->keys[item] = sample;
  if (item == 0) poll->winner = 0;
  sync_group();
  if (item < SAMPLES) {
    u32 count = 0;
    _Pragma("unroll 8") for (int other = 0; other < SAMPLES; ++other) count +=
        poll->keys[other] == sample;
    if (count >= HOT_SAMPLES) atomic_max32(&poll->winner, count << 24 | sample);
  }
  sync_group();
  return poll->winner == 0 ? -1 : (int)(poll->winner & 0xffffff);
#else
  sync_group();
  return -1;
#endif
}

// `runs` has a row for each tile, with each run's start in the high half and its length in the low.
RESIDENT_KERNEL(GROUP_SIZE, 2)
fill_buckets(BUFFER(const INDEX_TYPE, list), BUFFER(Fault, fault), BUFFER(u32, words),
             BUFFER(u32, runs), BUFFER(index_t, starts), const BucketShape shape) {
  OPEN(const INDEX_TYPE, list);
  OPEN(Fault, fault);
  OPEN(u32, words);
  OPEN(u32, runs);
  OPEN(index_t, starts);
  SHARED Poll poll;
  SHARED u32 counts[MOST_BUCKETS + 2], staged[TILE];
  SHARED index_t scratch[SCAN_SLOTS];
  const int item = local_id(), first = group_id() * TILE, buckets = 1 << shape.map.bucket_bits;
  const int count = index_min(shape.places - first, TILE);

  const INDEX_TYPE sampled =
      list[(index_t)high_product(item % SAMPLES * 0x9e3779b9u, shape.places) * shape.stride];
  INDEX_TYPE named[ROUNDS], bad_index = 0;
  UNROLL_FOR(round, ROUNDS) {
    named[round] = list[(first + index_min(round * GROUP_SIZE + item, count - 1)) * shape.stride];
  }
  clear_counts(counts, buckets + 1);
  const int hot_key = hot_key_of(&poll, key_named(sampled, &shape));
  if (HAS_HOT_KEY && item == 0 && group_id() == 0) {
    starts[PAST_BUCKETS(shape.map) + HOT_END] = shape.places;
    starts[PAST_BUCKETS(shape.map) + HOT_KEY] = hot_key;
  }
#define RUN_OF(key) ((key) == hot_key ? buckets : bucket_of(key, shape.map))
  int keys[ROUNDS], ranks[ROUNDS];
  UNROLL_FOR(round, ROUNDS) {
    keys[round] = key_named(named[round], &shape);
    if (from_start(named[round], shape.keys) >= (u64)shape.keys) bad_index = named[round];
    if (round * GROUP_SIZE + item < count)
      ranks[round] = atomic_add32(&counts[RUN_OF(keys[round])], 1u);
  }
  checked_index(fault, bad_index, shape.keys);
  sync_group();
  start_counts(counts, buckets + 1, scratch);

  UNROLL_FOR(round, ROUNDS) {
    const int place = round * GROUP_SIZE + item;
    if (place >= count) continue;
    staged[counts[RUN_OF(keys[round])] + ranks[round]] =
        (u32)keys[round] >> shape.map.bucket_bits << ITEM_BITS | (first + place);
  }
  _Pragma("unroll 1") for (int bucket = item; bucket < buckets; bucket += GROUP_SIZE) {
    runs[group_id() * buckets + bucket] =
        counts[bucket] << 16 | (counts[bucket + 1] - counts[bucket]);
  }
  sync_group();
  UNROLL_FOR(round, ROUNDS) {
    const int place = round * GROUP_SIZE + item;
    if (place < count) words[first + place] = staged[place];
  }
}

// So many neighbouring work-items read a run, and each has so many runs under way.
#define READERS (DEVICE_IS_CPU ? 1 : 32)
#define RUNS_IN_FLIGHT (DEVICE_IS_CPU ? 1 : 4)

typedef struct {
  u32 counts[MOST_DIGITS + 1];
  u32 runs[MOST_TILES];
  u32 staged[STAGED];
  u32 start;  // Among all places.
  index_t scratch[SCAN_SLOTS];
} Bucket;

FUNCTION index_t item_of(const u32 word) { return word & ((1 << ITEM_BITS) - 1); }

FUNCTION Keyed keyed_of(const u32 word, const KeyMap map) {
  const Keyed keyed = {key_of(group_id(), word >> ITEM_BITS, map), item_of(word)};
  return keyed;
}

// Counts the bucket's digits, or with `places`, gives each word the next place of its digit.
FUNCTION void visit_runs(SHARED_POINTER Bucket* bucket, GLOBAL const u32* words, const bool places,
                         const bool stages, GLOBAL Keyed* sorted, const BucketShape* shape) {
  const int teams = GROUP_SIZE / READERS, reader = (u32)local_id() % READERS;
  _Pragma("unroll 1") for (int first = (u32)local_id() / READERS; first < shape->tiles;
                           first += RUNS_IN_FLIGHT * teams) {
    int starts[RUNS_IN_FLIGHT], lengths[RUNS_IN_FLIGHT], longest = 0;
    UNROLL_FOR(each, RUNS_IN_FLIGHT) {
      const int tile = first + each * teams;
      const u32 run = tile < shape->tiles ? bucket->runs[tile] : 0;
      starts[each] = tile * TILE + (run >> 16) + reader;
      lengths[each] = run & 0xffff;
      longest = longest > lengths[each] ? longest : lengths[each];
    }
    _Pragma("unroll 1") for (int done = 0; done < longest; done += READERS) {
      u32 own[RUNS_IN_FLIGHT];
      UNROLL_FOR(each, RUNS_IN_FLIGHT) {
        own[each] = words[done + reader < lengths[each] ? starts[each] + done : 0];
      }
      UNROLL_FOR(each, RUNS_IN_FLIGHT) {
        if (done + reader >= lengths[each]) continue;
        const u32 place = atomic_add32(&bucket->counts[own[each] >> ITEM_BITS], 1u);
        if (!places) continue;
        if (stages) bucket->staged[place] = own[each];
        if (!stages) sorted[place] = keyed_of(own[each], shape->map);
      }
    }
  }
  sync_group();
}

FUNCTION int hot_items_in(const int tile, GLOBAL const u32* runs, const BucketShape* shape) {
  const u32 last = runs[((tile + 1) << shape->map.bucket_bits) - 1];
  return index_min(shape->places - tile * TILE, TILE) - (last >> 16) - (last & 0xffff);
}

FUNCTION void copy_hot_items(const index_t key, GLOBAL const u32* words, GLOBAL const u32* runs,
                             GLOBAL Keyed* sorted, const BucketShape* shape) {
  _Pragma("unroll 1") for (int tile = group_id(); tile < shape->tiles;
                           tile += 1 << shape->map.bucket_bits) {
    const int count = hot_items_in(tile, runs, shape);
    const int from = index_min(shape->places, (tile + 1) * TILE) - count;
    int to = shape->places;
    _Pragma("unroll 8") for (int later = tile; later < shape->tiles; ++later) to -=
        hot_items_in(later, runs, shape);
    _Pragma("unroll 4") for (int each = local_id(); each < count; each += GROUP_SIZE) {
      const Keyed keyed = {key, item_of(words[from + each])};
      sorted[to + each] = keyed;
    }
  }
}

// A work-group for each bucket.
RESIDENT_KERNEL(GROUP_SIZE, 2)
sort_buckets(BUFFER(const u32, words), BUFFER(const u32, runs), BUFFER(Keyed, sorted),
             BUFFER(index_t, starts), const BucketShape shape) {
  OPEN(const u32, words);
  OPEN(const u32, runs);
  OPEN(Keyed, sorted);
  OPEN(index_t, starts);
  SHARED Bucket bucket;
  const int item = local_id(), digits = shape.map.digits;
  const index_t hot_key = HAS_HOT_KEY ? starts[PAST_BUCKETS(shape.map) + HOT_KEY] : -1;

  // Each tile knows how many of its items are in earlier buckets.
  index_t earlier = 0;
  _Pragma("unroll 1") for (int tile = item; tile < shape.tiles; tile += GROUP_SIZE) {
    const u32 run = runs[(tile << shape.map.bucket_bits) + group_id()];
    bucket.runs[tile] = run;
    earlier += run >> 16;
  }
  clear_counts(bucket.counts, digits);
  earlier += sum_before(earlier, bucket.scratch);
  if (item == GROUP_SIZE - 1) bucket.start = earlier;
  visit_runs(&bucket, words, false, false, sorted, &shape);
  start_counts(bucket.counts, digits, bucket.scratch);

  const int start = bucket.start, length = bucket.counts[digits];
  // The start of the next bucket is that one's to write.
  const int written = digits + (group_id() + 1 == 1u << shape.map.bucket_bits);
  _Pragma("unroll 1") for (int digit = item; digit < written; digit += GROUP_SIZE) {
    starts[group_id() * digits + digit] = start + bucket.counts[digit];
  }
  sync_group();
  visit_runs(&bucket, words, true, length <= STAGED, sorted + start, &shape);
  _Pragma("unroll 1") for (int place = item; place < length && length <= STAGED;
                           place += GROUP_SIZE) {
    sorted[start + place] = keyed_of(bucket.staged[place], shape.map);
  }
  if (hot_key >= 0) copy_hot_items(hot_key, words, runs, sorted, &shape);
}
