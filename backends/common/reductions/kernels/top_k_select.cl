// Radix selection of a line's k first entries, by one work-group.
//
//   SIEVED  1: only the k best chunks are searched, by the keys that top_k_sieve found
//   SPILLS  1: k is over SORT_CAPACITY, and the entries go to the workspace unsorted
//   USES_ATOMICS64  1 for a line whose counts need 64 bits
//   and the macros of top_k_lines.cl

#include "backends/common/dialect/atomics.cl"
#include "backends/common/reductions/kernels/top_k_lines.cl"

#if USES_ATOMICS64
typedef u64 count_t;
#define COUNT_ONE(counter) atomic_add64(counter, (u64)1)
#else
typedef u32 count_t;
#define COUNT_ONE(counter) atomic_add32(counter, 1U)
#endif

#define BINS 256
#define BINS_PER_BAND 16
#define READ_AHEAD 4

#if SPILLS
#define CHOSEN_POINTER GLOBAL
#else
#define CHOSEN_POINTER SHARED_POINTER
#endif

typedef struct {
  count_t bins[BINS], bands[BINS / BINS_PER_BAND];
  count_t digit, before, within;  // Of the bin in which the wanted entry lies.
  count_t collected;
  index_t chunks[SIEVED ? SORT_CAPACITY : 1];
} Histogram;

// What is searched: chunks by their best keys, or else elements.
typedef struct {
  bool of_chunks;
  index_t count;
  GLOBAL const Key* bests;
  GLOBAL const Element* elements;
  index_t length, step, overhang, chunk_shift;
  KeyOrder order;
} Source;

// It loads whatever `at` is, so that several calls wait for memory together.
FUNCTION Entry entry_at(const Source* source, SHARED_POINTER const Histogram* histogram,
                        const index_t at) {
  index_t place = index_min(at, source->count - 1);
  if (source->of_chunks) return entry_of(source->bests[place], at == place ? place : NOWHERE);
  if (SIEVED) {
    const index_t shift = source->chunk_shift, within = place - (place >> shift << shift);
    place = (histogram->chunks[place >> shift] << shift) + within - source->overhang;
  }
  const index_t nearest = index_min(RELU(place), source->length - 1);
  const Key key = key_of(source->elements[nearest * source->step], source->order);
  return entry_of(key, at < source->count && place == nearest ? place : NOWHERE);
}

// Runs `statement` on each `entry` of the item's share.
#define FOR_EACH_ENTRY(source, statement)                                                       \
  for (index_t first = local_id(); first < (source)->count; first += READ_AHEAD * GROUP_SIZE) { \
    Entry ahead[READ_AHEAD];                                                                    \
    UNROLL_FOR(at, READ_AHEAD) {                                                                \
      ahead[at] = entry_at(source, histogram, first + at * GROUP_SIZE);                         \
    }                                                                                           \
    UNROLL_FOR(at, READ_AHEAD) {                                                                \
      const Entry entry = ahead[at];                                                            \
      if (entry.place != NOWHERE) statement                                                     \
    }                                                                                           \
  }

// Finds the bin that holds the `wanted`-th entry, counted from 1.
FUNCTION void pick_bin(SHARED_POINTER Histogram* histogram, const count_t wanted) {
  for (int band = local_id(); band < BINS / BINS_PER_BAND; band += GROUP_SIZE) {
    count_t count = 0;
    for (int bin = 0; bin < BINS_PER_BAND; ++bin)
      count += histogram->bins[band * BINS_PER_BAND + bin];
    histogram->bands[band] = count;
  }
  sync_group();
  for (int bin = local_id(); bin < BINS; bin += GROUP_SIZE) {
    const count_t within = histogram->bins[bin];
    if (within == 0) continue;
    count_t before = 0;
    for (int band = 0; band < bin / BINS_PER_BAND; ++band) before += histogram->bands[band];
    for (int lower = bin & -BINS_PER_BAND; lower < bin; ++lower) before += histogram->bins[lower];
    if (before < wanted && wanted - before <= within) {
      histogram->digit = bin, histogram->before = before, histogram->within = within;
    }
  }
  sync_group();
}

// An entry that exactly `wanted` of the source's do not follow. It is found a byte at a time, of
// the key and then of the place, with the bytes below still at their greatest; most searches end
// early. If `wanted` is 0, `threshold` is returned.
FUNCTION Entry find_threshold(const Source* source, SHARED_POINTER Histogram* histogram,
                              count_t wanted, Entry threshold) {
  int place_bits = 8;
  while ((u64)(source->length - 1) >> place_bits != 0) place_bits += 8;
  Key key = SIGN_BIT + (SIGN_BIT - 1);
  u64 place = ((u64)1 << place_bits) - 1;
  for (int shift = 8 * sizeof(Element) - 8; wanted > 0; shift -= 8) {
    for (int bin = local_id(); bin < BINS; bin += GROUP_SIZE) histogram->bins[bin] = 0;
    sync_group();
    FOR_EACH_ENTRY(source, {
      const Key apart = shift >= 0 ? (entry.key ^ key) >> shift
                        : entry.key != key
                            ? BINS
                            : index_min((entry.place ^ place) >> (place_bits + shift), BINS);
      if (apart < BINS) COUNT_ONE(&histogram->bins[BINS - 1 - apart]);
    })
    sync_group();
    pick_bin(histogram, wanted);
    const u32 lowered = BINS - 1 - histogram->digit;
    if (shift >= 0) key ^= (Key)lowered << shift;
    if (shift < 0) place ^= (u64)lowered << (place_bits + shift);
    wanted -= histogram->before;
    if (wanted == histogram->within) wanted = 0;
    threshold = entry_of(key, place < (u64)NOWHERE ? (index_t)place : NOWHERE);
  }
  return threshold;
}

// Returns how many entries do not follow `threshold`, and stores as many as there is `room` for.
FUNCTION count_t collect(const Source* source, SHARED_POINTER Histogram* histogram,
                         const Entry threshold, CHOSEN_POINTER Entry* chosen, const count_t room) {
  sync_group();
  if (local_id() == 0) histogram->collected = 0;
  sync_group();
  FOR_EACH_ENTRY(source, {
    if (!precedes(threshold, entry)) {
      const count_t ordinal = COUNT_ONE(&histogram->collected);
      if (ordinal < room) chosen[ordinal] = entry;
    }
  })
  sync_group();
  return histogram->collected;
}

KERNEL(GROUP_SIZE)
top_k_select(TOP_K_PARAMETERS, BUFFER(u8, workspace), const Selection selection, const Kept kept) {
  OPEN_TOP_K;
  OPEN(u8, workspace);
  SHARED Histogram histogram;
  const index_t number = group_id(), k = selection.k;
  const Line line = find_line(&selection, &kept, number);
  Source source = {false,
                   selection.length,
                   (GLOBAL const Key*)workspace,
                   x + line.starts[0],
                   selection.length,
                   selection.strides[0],
                   line.overhang,
                   selection.chunk_shift,
                   order};
#if SPILLS
  collect(&source, &histogram, find_threshold(&source, &histogram, k, no_entry()),
          (GLOBAL Entry*)workspace + number * k, k);
#else
  SHARED Entry chosen[SORT_CAPACITY];
  if (SIEVED) {
    source.of_chunks = true;
    source.count = ((selection.length - 1 + line.overhang) >> selection.chunk_shift) + 1;
    source.bests += number * selection.chunks.value;
  }
  // With a sieve, the first search finds the chunks. At least k of their elements are as good as
  // the last chunk's best, and seldom many more, so the second only collects those. If they are too
  // many, a third selects among them. It is a loop because PoCL is slow to compile many barriers.
  Entry threshold = no_entry();
  count_t count;
#if HAS_PTX
  UNROLL
#endif
  for (int search = 0; search < 3; ++search) {
    threshold = find_threshold(&source, &histogram, search == 1 ? 0 : k, threshold);
    count = collect(&source, &histogram, threshold, chosen, SORT_CAPACITY);
    if (!SIEVED || (search > 0 && count <= SORT_CAPACITY)) break;
    if (search > 0) continue;
    for (int at = local_id(); at < k; at += GROUP_SIZE) histogram.chunks[at] = chosen[at].place;
    source.of_chunks = false;
    source.count = k << selection.chunk_shift;
    threshold.place = NOWHERE;
  }

  sort_entries(chosen, count);
  for (int ordinal = local_id(); ordinal < k; ordinal += GROUP_SIZE) {
    EMIT(line.starts, selection.strides, ordinal, chosen[ordinal].place);
  }
#endif
}
