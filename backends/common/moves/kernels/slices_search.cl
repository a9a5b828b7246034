// scatter_slices of a short list, in one launch. A work-group takes a strip of some items' rows,
// and searches the whole list for their keys. So the groups agree, with no word between them, on
// one item for each key, whose group alone writes the slice.
//
//   ADDS        if set, that group adds the key's rows, in the same order on every run; the list
//               then has at most MOST_ADDED items. Otherwise it stores the last
//   ROWS        the most that a group takes; up to GROUP_SIZE
//   STEPS       words that a work-item has in flight
//   and the macros of slices.cl and slices_key.cl

#include "backends/common/dialect/atomics.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/moves/kernels/slices.cl"
#include "backends/common/moves/kernels/slices_key.cl"

#define TABLE_BITS 11
#define FILTER_BITS 16
#define LISTED 16
#define KEYS_IN_FLIGHT (DEVICE_IS_CPU ? 1 : COLUMNS > 1 ? 4 : 8)
// The words of a crowded key's slice that a group sums at a time, and the parts of the list.
#define BAND 32
#define PARTS (GROUP_SIZE / BAND)

// A group's rows count from 0. Of those with one key, the one in the table speaks for all.
typedef struct {
  index_t keys[ROWS];  // In the end -1 if the row does not write, or -2 - key if crowded.
  u32 ranks[ROWS];     // The highest of the key's items.
  u16 speakers[ROWS];
  union {
    struct {
      u32 table[1 << TABLE_BITS];          // Of rows, counted from 1.
      u32 filter[1 << (FILTER_BITS - 5)];  // A bit for each key, which few others share.
#if ADDS
      u16 lists[LISTED][ROWS];  // The key's items, unless it is crowded.
#endif
    };
#if ADDS
    Total scratch[ALL_REDUCE_SLOTS(BAND)];
#endif
  };
#if ADDS
  u32 counts[ROWS];
  u32 crowd[MOST_ADDED / 32];  // A bit for each item of one key.
  u32 crowded_count;
  u16 crowded[ROWS];
#endif
} Search;

FUNCTION int lowest_bit(const u32 bits) { return ones_in(~bits & (bits - 1)); }

// Sums are spread over the groups, where the last items would be nearly all in a few.
FUNCTION u32 rank_of(const u32 item) { return ADDS ? item * 0x9e3779b9u : item; }

FUNCTION u32 hash_of(const index_t key, const int bits) {
  return (u32)key * 0x9e3779b9u >> (32 - bits);
}
FUNCTION u32 next_slot(const u32 slot) { return (slot + 1) & ((1 << TABLE_BITS) - 1); }

FUNCTION void load_keys(index_t* keys, GLOBAL const INDEX_TYPE* index, const int first,
                        const LocateShape* list) {
  UNROLL_FOR(each, KEYS_IN_FLIGHT) {
    keys[each] = key_of_item(index, index_min(first + each * GROUP_SIZE, list->items - 1), list);
  }
}

FUNCTION int enter_row(SHARED_POINTER Search* search, const int row) {
  const index_t key = search->keys[row];
  const u32 bit = hash_of(key, FILTER_BITS);
  atomic_or32(&search->filter[bit / 32], 1u << bit % 32);
  for (u32 slot = hash_of(key, TABLE_BITS);; slot = next_slot(slot)) {
    const u32 holder = atomic_cas32(&search->table[slot], 0u, (u32)row + 1);
    if (holder == 0) return row;
    if (search->keys[holder - 1] == key) return holder - 1;
  }
}

FUNCTION void meet_item(SHARED_POINTER Search* search, const int item, const index_t key) {
  for (u32 slot = hash_of(key, TABLE_BITS); search->table[slot] != 0; slot = next_slot(slot)) {
    const int row = search->table[slot] - 1;
    if (search->keys[row] != key) continue;
    atomic_max32(&search->ranks[row], rank_of(item));
#if ADDS
    const u32 earlier = atomic_add32(&search->counts[row], 1u);
    if (earlier < LISTED) search->lists[earlier][row] = item;
#endif
    return;
  }
}

// What a group moves: so many words of so many rows.
typedef struct {
  int first_item, rows;
  index_t first_word, words;
} Strip;

#if ADDS
FUNCTION Total joined_totals(Total total, const Total other) {
  UNROLL_FOR(lane, LANES) total.lane[lane] += other.lane[lane];
  return total;
}
DEFINE_ALL_REDUCE(total_of_parts, Total, joined_totals)

FUNCTION Total plus_word_if(const bool condition, Total total, const Word word) {
  const Total longer = plus_word(total, 1, word);
  UNROLL_FOR(lane, LANES) total.lane[lane] = condition ? longer.lane[lane] : total.lane[lane];
  return total;
}

FUNCTION void sort_list(SHARED_POINTER Search* search, const int row) {
  for (int next = 1; next < (int)search->counts[row]; ++next) {
    const u16 item = search->lists[next][row];
    int place = next;
    for (; place > 0 && search->lists[place - 1][row] > item; --place) {
      search->lists[place][row] = search->lists[place - 1][row];
    }
    search->lists[place][row] = item;
  }
}

// Of the items in `crowd` that fall to this work-item's part. `column` is its word of the first
// row.
FUNCTION Total total_of_part(SHARED_POINTER const Search* search, GLOBAL const Word* column,
                             const index_t row_stride, const int items) {
  Total total = zero_total();
  for (int first = local_id() / BAND * 32; first < items; first += PARTS * 32) {
    for (u32 bits = search->crowd[first / 32]; bits != 0;) {
      const int count = ones_in(bits);
      Word words[STEPS];
      UNROLL_FOR(step, STEPS) {
        words[step] = column[(bits != 0 ? first + lowest_bit(bits) : 0) * row_stride];
        bits &= bits - 1;
      }
      UNROLL_FOR(step, STEPS) total = plus_word_if(step < count, total, words[step]);
    }
  }
  return total;
}
#endif

KERNEL(GROUP_SIZE)
slices_search(BUFFER(const INDEX_TYPE, index), BUFFER(const Word, rows), BUFFER(Word, target),
              BUFFER(Fault, fault), const LocateShape list, const SearchShape split,
              SLICE_PARAMETERS) {
  OPEN(const INDEX_TYPE, index);
  OPEN(const Word, rows);
  OPEN(Word, target);
  OPEN(Fault, fault);
  SHARED Search search;
  const int own = local_id(), items = list.items;
  index_t chunk = group_id();
  Strip strip;
  strip.first_word = divmod(&chunk, split.strips) * split.words.value;
  strip.words = index_min(split.words.value, shape.words.value - strip.first_word);
  strip.first_item = chunk * split.rows.value;
  strip.rows = index_min(split.rows.value, items - strip.first_item);

  const bool has_row = own < strip.rows;
  const index_t key = has_row ? key_of_item(index, strip.first_item + own, &list) : -1;
  for (int slot = own; slot < 1 << TABLE_BITS; slot += GROUP_SIZE) search.table[slot] = 0;
  for (int word = own; word < 1 << (FILTER_BITS - 5); word += GROUP_SIZE) search.filter[word] = 0;
  if (has_row) {
    if (key < 0) report_item(fault, index, strip.first_item + own, &list);
    search.keys[own] = key;
    search.ranks[own] = 0;
#if ADDS
    search.counts[own] = 0;
    if (own == 0) search.crowded_count = 0;
#endif
  }
  sync_group();
  const int speaker = key < 0 ? own : enter_row(&search, own);
  if (has_row) search.speakers[own] = speaker;
  sync_group();

  for (int first = (ADDS ? 0 : strip.first_item) + own; first < items;
       first += KEYS_IN_FLIGHT * GROUP_SIZE) {
    index_t met[KEYS_IN_FLIGHT];
    load_keys(met, index, first, &list);
    u32 hits = 0;
    UNROLL_FOR(each, KEYS_IN_FLIGHT) {
      const u32 bit = hash_of(met[each], FILTER_BITS);
      hits |= (search.filter[bit / 32] >> bit % 32 & 1) << each;
    }
    for (; hits != 0; hits &= hits - 1) {
      const int item = first + lowest_bit(hits) * GROUP_SIZE;
      if (item < items) meet_item(&search, item, key_of_item(index, item, &list));
    }
  }
  sync_group();

  const bool writes = key >= 0 && search.ranks[speaker] == rank_of(strip.first_item + own);
#if ADDS
  if (writes && search.counts[speaker] > LISTED) {
    search.crowded[atomic_add32(&search.crowded_count, 1u)] = own;
    search.keys[own] = -2 - key;
  } else if (writes) {
    sort_list(&search, speaker);
  }
#endif
  if (has_row && !writes) search.keys[own] = -1;
  sync_group();

  for (index_t first = own; first < strip.rows * split.words.value; first += STEPS * GROUP_SIZE) {
    // Each step has a word of one row's slice, and `counts` rows for it. One with none reads the
    // first row and slice, since loads behind branches would wait for one another.
    index_t at[STEPS][3] = {{0}};
    int listed[STEPS], counts[STEPS], longest = 0;
    UNROLL_FOR(step, STEPS) {
      index_t row = first + step * GROUP_SIZE;
      const index_t word = divmod(&row, split.words);
      counts[step] = row < strip.rows && word < strip.words && search.keys[row] >= 0;
      listed[step] = 0;
      if (counts[step] == 0) continue;
      SliceAxes_locate(&within, strip.first_word + word, at[step]);
      SliceAxes_locate(&keys, search.keys[row], at[step]);
#if ADDS
      listed[step] = search.speakers[row];
      counts[step] = search.counts[listed[step]];
      longest = longest > counts[step] ? longest : counts[step];
#else
      at[step][IN_ROWS] += (strip.first_item + row) * shape.row_stride;
#endif
    }
    Word held[STEPS];
    UNROLL_FOR(step, STEPS)
      held[step] = *(ADDS ? target + at[step][IN_TARGET] : rows + at[step][IN_ROWS]);
#if ADDS
    Total totals[STEPS] = {{{0}}};
    _Pragma("unroll 1") for (int place = 0; place < longest; ++place) {
      Word words[STEPS];
      UNROLL_FOR(step, STEPS) {
        const int item = place < counts[step] ? search.lists[place][listed[step]] : 0;
        words[step] = rows[at[step][IN_ROWS] + item * shape.row_stride];
      }
      UNROLL_FOR(step, STEPS)
        totals[step] = plus_word_if(place < counts[step], totals[step], words[step]);
    }
    UNROLL_FOR(step, STEPS) held[step] = word_of(plus_word(totals[step], 1, held[step]));
#endif
    UNROLL_FOR(step, STEPS) {
      if (counts[step] > 0) target[at[step][IN_TARGET]] = held[step];
    }
  }

#if ADDS
  // The whole group sums each crowded key.
  for (int turn = 0; turn < (int)search.crowded_count; ++turn) {
    const index_t crowded = -2 - search.keys[search.crowded[turn]];
    for (int word = own; word < MOST_ADDED / 32; word += GROUP_SIZE) search.crowd[word] = 0;
    sync_group();
    for (int first = own; first < items; first += KEYS_IN_FLIGHT * GROUP_SIZE) {
      index_t met[KEYS_IN_FLIGHT];
      load_keys(met, index, first, &list);
      UNROLL_FOR(each, KEYS_IN_FLIGHT) {
        const int item = first + each * GROUP_SIZE;
        if (item < items && met[each] == crowded)
          atomic_add32(&search.crowd[item / 32], 1u << item % 32);
      }
    }
    sync_group();
    for (index_t band = 0; band < strip.words; band += BAND) {
      const index_t word = band + own % BAND;
      index_t at[3] = {0, 0, 0};
      SliceAxes_locate(&within, strip.first_word + index_min(word, strip.words - 1), at);
      SliceAxes_locate(&keys, crowded, at);
      const Total total =
          total_of_parts(total_of_part(&search, rows + at[IN_ROWS], shape.row_stride, items), PARTS,
                         BAND, search.scratch);
      if (own < BAND && word < strip.words) {
        target[at[IN_TARGET]] = word_of(plus_word(total, 1, target[at[IN_TARGET]]));
      }
    }
  }
#endif
}
