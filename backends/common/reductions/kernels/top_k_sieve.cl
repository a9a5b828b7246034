// The best key of each chunk of each line. The k best elements lie in the k best chunks, so this is
// the only kernel that reads all of x. A team of items takes a chunk, BATCH vectors each.
//
//   TEAM_BITS, BATCH
//   FLOAT_TYPE  if defined, x is compared as that type, which costs less than making every key
//   and the macros of top_k_lines.cl

#include "backends/common/dialect/group.cl"
#include "backends/common/reductions/kernels/top_k_lines.cl"

FUNCTION Key lesser_key(Key a, Key b) { return a < b ? a : b; }
DEFINE_ALL_REDUCE(least_in_team, Key, lesser_key)

FUNCTION Key best_of_batch(const Vector* batch, const KeyOrder order) {
#ifdef FLOAT_TYPE
  union {
    Element bits;
    FLOAT_TYPE stored;
  } element = {batch[0].lane[0]};
  const real sense = order.flipped != 0 ? 1 : -1;
  real best = sense * WIDEN(FLOAT_TYPE, element.stored);
  bool has_nan = false;
  UNROLL_FOR(at, BATCH * LANES) {
    element.bits = batch[at / LANES].lane[at % LANES];
    const real value = sense * WIDEN(FLOAT_TYPE, element.stored);
    best = fmax(best, value);
    has_nan |= value != value;
  }
  element.stored = NARROW(FLOAT_TYPE, sense * best);
  return key_of(has_nan && sense > 0 ? ~(Element)0 : element.bits, order);
#else
  Key best = ~(Key)0;
  UNROLL_FOR(at, BATCH * LANES) {
    best = lesser_key(best, key_of(batch[at / LANES].lane[at % LANES], order));
  }
  return best;
#endif
}

KERNEL(GROUP_SIZE)
top_k_sieve(TOP_K_PARAMETERS, BUFFER(Key, bests), const Selection selection, const Kept kept) {
  OPEN(const Element, x);
  OPEN(Key, bests);
  SHARED Key scratch[ALL_REDUCE_SLOTS(1)];
  const int team = 1 << TEAM_BITS, member = local_id() & (team - 1);
  const index_t task = (index_t)group_id() * (GROUP_SIZE >> TEAM_BITS) + (local_id() >> TEAM_BITS);
  index_t number = task;
  const index_t chunk = divmod(&number, selection.chunks);
  const bool has_line = number < selection.lines;
  const Line line = find_line(&selection, &kept, has_line ? number : 0);
  const index_t first = chunk * (team * BATCH * LANES) - line.overhang;
  const index_t end = first + team * BATCH * LANES, step = LANES > 1 ? 1 : selection.strides[0];
  GLOBAL const Element* const elements = x + line.starts[0];

  Key best = ~(Key)0;
  if (first >= 0 && end <= selection.length) {
    Vector batch[BATCH];
    UNROLL_FOR(at, BATCH) {
      batch[at] = LOAD_VECTOR(Vector, elements + (first + (at * team + member) * LANES) * step);
    }
    best = best_of_batch(batch, order);
  } else if (first < selection.length) {
    // Elements past either end of the line stand in for the nearest one, which is in the chunk.
    _Pragma("unroll 4") for (int at = 0; at < BATCH * LANES; ++at) {
      const index_t place = index_min(first + at * team + member, selection.length - 1);
      best = lesser_key(best, key_of(elements[RELU(place) * step], order));
    }
  }
  best = least_in_team(best, team, 1, scratch);
  if (has_line && member == 0) bests[task] = best;
}
