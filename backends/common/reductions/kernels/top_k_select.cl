// Radix selection of a line's k first ranks, by one work-group.
//
//   SIEVED  1: only the k best chunks are searched, by the keys that top_k_sieve found
//   SPILLS  1: k is over CAPACITY, and the ranks go to the workspace unsorted
//   COUNT_BITS  32, or 64 for a line that needs them

#if COUNT_BITS == 32
#define COUNT_ONE(counter) atomic_add32(counter, 1U)
#else
#define COUNT_ONE(counter) atomic_add64(counter, (u64)1)
#endif
typedef PASTE(u, COUNT_BITS) count_t;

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
  count_t digit, before, within;  // Of the bin in which the wanted rank lies.
  count_t collected;
  index_t chunks[SIEVED ? CAPACITY : 1];
} Tally;

// What is searched: chunks by their best keys, or else elements.
typedef struct {
  bool of_chunks;
  index_t count;
  GLOBAL const Key* bests;
  GLOBAL const Element* elements;
  index_t length, step, overhang, chunk_shift;
  Order order;
} Source;

// It loads whatever `at` is, so that several calls wait for memory together.
FUNCTION Rank rank_at(const Source* source, SHARED_POINTER const Tally* tally, const index_t at) {
  index_t place = least(at, source->count - 1);
  if (source->of_chunks) return rank_of(source->bests[place], at == place ? place : NOWHERE);
  if (SIEVED) {
    const index_t shift = source->chunk_shift, within = place - (place >> shift << shift);
    place = (tally->chunks[place >> shift] << shift) + within - source->overhang;
  }
  const index_t nearest = least(RELU(place), source->length - 1);
  const Key key = key_of(source->elements[nearest * source->step], source->order);
  return rank_of(key, at < source->count && place == nearest ? place : NOWHERE);
}

// Runs `statement` on each `rank` of the item's share.
#define FOR_EACH_RANK(source, statement)                                                        \
  for (index_t first = local_id(); first < (source)->count; first += READ_AHEAD * GROUP_SIZE) { \
    Rank ahead[READ_AHEAD];                                                                     \
    UNROLL for (int at = 0; at < READ_AHEAD; ++at) {                                            \
      ahead[at] = rank_at(source, tally, first + at * GROUP_SIZE);                              \
    }                                                                                           \
    UNROLL for (int at = 0; at < READ_AHEAD; ++at) {                                            \
      const Rank rank = ahead[at];                                                              \
      if (rank.place != NOWHERE) statement                                                      \
    }                                                                                           \
  }

// Finds the bin that holds the `wanted`-th rank, counted from 1.
FUNCTION void pick_bin(SHARED_POINTER Tally* tally, const count_t wanted) {
  for (int band = local_id(); band < BINS / BINS_PER_BAND; band += GROUP_SIZE) {
    count_t count = 0;
    for (int bin = 0; bin < BINS_PER_BAND; ++bin) count += tally->bins[band * BINS_PER_BAND + bin];
    tally->bands[band] = count;
  }
  sync_group();
  for (int bin = local_id(); bin < BINS; bin += GROUP_SIZE) {
    const count_t within = tally->bins[bin];
    if (within == 0) continue;
    count_t before = 0;
    for (int band = 0; band < bin / BINS_PER_BAND; ++band) before += tally->bands[band];
    for (int lower = bin & -BINS_PER_BAND; lower < bin; ++lower) before += tally->bins[lower];
    if (before < wanted && wanted - before <= within) {
      tally->digit = bin, tally->before = before, tally->within = within;
    }
  }
  sync_group();
}

// A rank that exactly `wanted` of the source's do not follow. It is found a byte at a time, of the
// key and then of the place, with the bytes below still at their greatest; most searches end early.
// If `wanted` is 0, `cut` is returned.
FUNCTION Rank find_cut(const Source* source, SHARED_POINTER Tally* tally, count_t wanted,
                       Rank cut) {
  int place_bits = 8;
  while ((u64)(source->length - 1) >> place_bits != 0) place_bits += 8;
  Key key = SIGN_BIT + (SIGN_BIT - 1);
  u64 place = ((u64)1 << place_bits) - 1;
  for (int shift = 8 * sizeof(Element) - 8; wanted > 0; shift -= 8) {
    for (int bin = local_id(); bin < BINS; bin += GROUP_SIZE) tally->bins[bin] = 0;
    sync_group();
    FOR_EACH_RANK(source, {
      const Key apart = shift >= 0 ? (rank.key ^ key) >> shift
                        : rank.key != key
                            ? BINS
                            : least((rank.place ^ place) >> (place_bits + shift), BINS);
      if (apart < BINS) COUNT_ONE(&tally->bins[BINS - 1 - apart]);
    })
    sync_group();
    pick_bin(tally, wanted);
    const u32 lowered = BINS - 1 - tally->digit;
    if (shift >= 0) key ^= (Key)lowered << shift;
    if (shift < 0) place ^= (u64)lowered << (place_bits + shift);
    wanted -= tally->before;
    if (wanted == tally->within) wanted = 0;
    cut = rank_of(key, place < (u64)NOWHERE ? (index_t)place : NOWHERE);
  }
  return cut;
}

// Returns how many ranks do not follow `cut`, and stores as many as there is `room` for.
FUNCTION count_t collect(const Source* source, SHARED_POINTER Tally* tally, const Rank cut,
                         CHOSEN_POINTER Rank* chosen, const count_t room) {
  sync_group();
  if (local_id() == 0) tally->collected = 0;
  sync_group();
  FOR_EACH_RANK(source, {
    if (!precedes(cut, rank)) {
      const count_t ordinal = COUNT_ONE(&tally->collected);
      if (ordinal < room) chosen[ordinal] = rank;
    }
  })
  sync_group();
  return tally->collected;
}

KERNEL(GROUP_SIZE)
top_k_select(TOP_K_PARAMETERS, BUFFER(u8, workspace), const Selection selection) {
  OPEN_TOP_K;
  OPEN(u8, workspace);
  SHARED Tally tally;
  const index_t number = group_id(), k = selection.k;
  const Line line = find_line(&selection, number);
  Source source = {false,
                   selection.length,
                   (GLOBAL const Key*)workspace,
                   x + line.starts[0],
                   selection.length,
                   selection.steps[0],
                   line.overhang,
                   selection.chunk_shift,
                   order};
#if SPILLS
  collect(&source, &tally, find_cut(&source, &tally, k, no_rank()),
          (GLOBAL Rank*)workspace + number * k, k);
#else
  SHARED Rank chosen[CAPACITY];
  if (SIEVED) {
    source.of_chunks = true;
    source.count = ((selection.length - 1 + line.overhang) >> selection.chunk_shift) + 1;
    source.bests += number * selection.chunks.value;
  }
  // With a sieve, the first search finds the chunks. At least k of their elements are as good as
  // the last chunk's best, and seldom many more, so the second only collects those. If they are too
  // many, a third selects among them. It is a loop because PoCL is slow to compile many barriers.
  Rank cut = no_rank();
  count_t count;
#if HAS_PTX
  UNROLL
#endif
  for (int search = 0; search < 3; ++search) {
    cut = find_cut(&source, &tally, search == 1 ? 0 : k, cut);
    count = collect(&source, &tally, cut, chosen, CAPACITY);
    if (!SIEVED || (search > 0 && count <= CAPACITY)) break;
    if (search > 0) continue;
    for (int at = local_id(); at < k; at += GROUP_SIZE) tally.chunks[at] = chosen[at].place;
    source.of_chunks = false;
    source.count = k << selection.chunk_shift;
    cut.place = NOWHERE;
  }

  sort_ranks(chosen, count);
  for (int ordinal = local_id(); ordinal < k; ordinal += GROUP_SIZE) {
    EMIT(line.starts, selection.steps, ordinal, chosen[ordinal].place);
  }
#endif
}
