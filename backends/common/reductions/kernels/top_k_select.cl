// Radix selection of a line's k first entries, by one work-group.
//
//   SIEVED  1: only the k best chunks are searched, by the keys that top_k_sieve found
//   SPILLS  1: k is over SORT_CAPACITY, and the entries go to the workspace unsorted
//   RANKS   1: k is small, and entries are put in order by counting those before each
//   ROOM    the most entries that are put in order
//   USES_ATOMICS64  1 for a line whose counts need 64 bits
//   and the macros of top_k_lines.cl

#include "backends/common/dialect/atomics.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/reductions/kernels/top_k_source.cl"

#if USES_ATOMICS64
typedef u64 count_t;
#define COUNT_ONE(counter) atomic_add64(counter, (u64)1)
#else
typedef u32 count_t;
#define COUNT_ONE(counter) atomic_add32(counter, 1U)
#endif

#define BINS 256
#define BINS_PER_BAND 16

#if SPILLS
#define CHOSEN_POINTER GLOBAL
#else
#define CHOSEN_POINTER SHARED_POINTER
#endif

typedef struct {
  count_t bins[BINS], bands[BINS / BINS_PER_BAND];
  count_t digit, before, within;  // Of the bin in which the wanted entry lies.
  count_t collected;
  index_t chunks[SIEVED ? ROOM : 1];
} Histogram;

// Both ends are within it.
typedef struct {
  Key least, greatest;
} KeyRange;

FUNCTION KeyRange joined(KeyRange a, const KeyRange b) {
  a.least = a.least < b.least ? a.least : b.least;
  a.greatest = a.greatest > b.greatest ? a.greatest : b.greatest;
  return a;
}
DEFINE_ALL_REDUCE(range_in_team, KeyRange, joined)

// Of the chunks' best keys. They lie so close together that their first bytes tell none apart.
FUNCTION KeyRange range_of_chunks(const Source* source, SHARED_POINTER KeyRange* scratch) {
  KeyRange range = {~(Key)0, 0};
  _Pragma("unroll 4") for (index_t at = local_id(); at < source->count; at += GROUP_SIZE) {
    const KeyRange one = {source->bests[at], source->bests[at]};
    range = joined(range, one);
  }
  return range_in_team(range, GROUP_SIZE, 1, scratch);
}

// How many of 16 counts end before the `wanted`-th entry. It adds those to `before`.
FUNCTION int counts_before(SHARED_POINTER const count_t* counts, const count_t wanted,
                           count_t* before) {
  int passed = 0;
  count_t total = *before;
  UNROLL_FOR(at, BINS_PER_BAND) {
    total += counts[at];
    if (total < wanted) passed = at + 1, *before = total;
  }
  return passed;
}

// Finds the bin that holds the `wanted`-th entry, counted from 1.
FUNCTION void pick_bin(SHARED_POINTER Histogram* histogram, const count_t wanted) {
  for (int band = local_id(); band < BINS / BINS_PER_BAND; band += GROUP_SIZE) {
    count_t count = 0;
    UNROLL_FOR(bin, BINS_PER_BAND) count += histogram->bins[band * BINS_PER_BAND + bin];
    histogram->bands[band] = count;
  }
  sync_group();
  if (local_id() == 0) {
    count_t before = 0;
    int bin = counts_before(histogram->bands, wanted, &before) * BINS_PER_BAND;
    bin += counts_before(histogram->bins + bin, wanted, &before);
    histogram->digit = bin, histogram->before = before, histogram->within = histogram->bins[bin];
  }
  sync_group();
}

// The least shift that leaves of `span` a bin's number.
FUNCTION int bin_shift(const u64 span) { return RELU(64 - 8 - leading_zeros(span)); }

// An entry that `wanted` of the source's do not follow, or up to `spare` more. Each round cuts a
// range into bins and goes on in one of them: a range of keys, and then of one key's places. Most
// searches end early. If `wanted` is 0, `threshold` is returned.
FUNCTION Entry find_threshold(const Source* source, SHARED_POINTER Histogram* histogram,
                              KeyRange keys, count_t wanted, const count_t spare, Entry threshold) {
  index_t first_place = 0, last_place = source->length - 1;
  while (wanted > 0) {
    const bool ties = keys.least == keys.greatest;
    const int shift =
        bin_shift(ties ? (u64)(last_place - first_place) : keys.greatest - keys.least);
    for (int bin = local_id(); bin < BINS; bin += GROUP_SIZE) histogram->bins[bin] = 0;
    sync_group();
    FOR_EACH_ENTRY(source, histogram->chunks, keys.greatest, {
      if (entry.key >= keys.least &&
          (!ties || is_within(entry.place - first_place, last_place - first_place + 1))) {
        COUNT_ONE(&histogram->bins[ties ? (entry.place - first_place) >> shift
                                        : (entry.key - keys.least) >> shift]);
      }
    })
    sync_group();
    pick_bin(histogram, wanted);
    if (ties) {
      first_place += (index_t)histogram->digit << shift;
      last_place = first_place + index_min(last_place - first_place, ((index_t)1 << shift) - 1);
    } else {
      keys.least += (Key)histogram->digit << shift;
      if ((keys.greatest - keys.least) >> shift != 0)
        keys.greatest = keys.least + (((Key)1 << shift) - 1);
    }
    wanted -= histogram->before;
    if (histogram->within - wanted <= spare) wanted = 0;
    threshold = entry_of(keys.greatest, last_place);
  }
  return threshold;
}

// Returns how many entries do not follow `threshold`, and stores as many as there is `room` for.
FUNCTION count_t collect(const Source* source, SHARED_POINTER Histogram* histogram,
                         const Entry threshold, CHOSEN_POINTER Entry* chosen, const count_t room) {
  sync_group();
  if (local_id() == 0) histogram->collected = 0;
  sync_group();
  FOR_EACH_ENTRY(source, histogram->chunks, threshold.key, {
    if (!precedes(threshold, entry)) {
      const count_t ordinal = COUNT_ONE(&histogram->collected);
      if (ordinal < room) chosen[ordinal] = entry;
    }
  })
  sync_group();
  return histogram->collected;
}

KERNEL(GROUP_SIZE)
top_k_select(TOP_K_PARAMETERS, BUFFER(u8, workspace), const index_t spare,
             const Selection selection, const Kept kept) {
  OPEN_TOP_K;
  OPEN(u8, workspace);
  SHARED Histogram histogram;
  const index_t number = group_id(), k = selection.k;
  const Line line = find_line(&selection, &kept, number);
  Source source = {false,
                   ceil_div(selection.length + line.overhang, LANES),
                   (GLOBAL const Key*)workspace,
                   x + line.starts[0],
                   selection.length,
                   selection.strides[0],
                   line.overhang,
                   selection.vector_shift,
                   order};
  KeyRange keys = {0, SIGN_BIT + (SIGN_BIT - 1)};
#if SPILLS
  collect(&source, &histogram, find_threshold(&source, &histogram, keys, k, 0, no_entry()),
          (GLOBAL Entry*)workspace + number * k, k);
#else
  SHARED Entry chosen[ROOM];
#if SIEVED
  SHARED KeyRange scratch[ALL_REDUCE_SLOTS(1)];
  source.of_chunks = true;
  source.count = ((source.count - 1) >> source.vector_shift) + 1;
  source.bests += number * selection.chunks.value;
  keys = range_of_chunks(&source, scratch);
#endif
  // With a sieve, the first search finds the chunks. At least k of their elements are as good as
  // the last chunk's best, and seldom many more, so the second only collects those. If they are too
  // many, a third selects among them. They share their code, which is slow to compile.
  Entry threshold = no_entry();
  count_t count;
  _Pragma("unroll 1") for (int search = 0; search < 3; ++search) {
    threshold = find_threshold(&source, &histogram, keys, search == 1 ? 0 : k, spare, threshold);
    count = collect(&source, &histogram, threshold, chosen, ROOM);
    if (!SIEVED || (search > 0 && count <= ROOM)) break;
    if (search > 0) continue;
    for (int at = local_id(); at < count; at += GROUP_SIZE) histogram.chunks[at] = chosen[at].place;
    source.of_chunks = false;
    source.count = (index_t)count << source.vector_shift;
    threshold.place = NOWHERE;
  }

#if RANKS
  for (int at = local_id(); at < count; at += GROUP_SIZE) {
    const Entry own = chosen[at];
    int ordinal = 0;
    _Pragma("unroll 4") for (int other = 0; other < count; ++other) {
      ordinal += precedes(chosen[other], own);
    }
    if (ordinal < k) EMIT(line.starts, selection.strides, ordinal, own.place);
  }
#else
  sort_entries(chosen, count);
  for (int ordinal = local_id(); ordinal < k; ordinal += GROUP_SIZE) {
    EMIT(line.starts, selection.strides, ordinal, chosen[ordinal].place);
  }
#endif
#endif
}
