// Running sums along each line. A team takes a line a batch at a time and carries its total from
// one batch to the next, so every byte moves once. The views are x and y. Lines that are too few to
// fill the device are cut into parts, which learn the total before them as cumsum_parts.cl says.
//
// A batch consists of runs: elements that follow each other in a line, and that one item has.
//
//   CHAINED  1 if members take turns at a line's vectors, which keeps their accesses together.
//            Each vector is then a run. Otherwise a member takes BATCH vectors on end, and each
//            lane of those is a run.
//   EDGES    1 if lines may start or end between vectors
//   ALONE    1 if a team is one item
//   IS_SPLIT, LOOKS_BACK, X_TYPE, SUM_TYPE, WRAPS, REVERSE, EXCLUSIVE, RESIDENTS
//   and the macros of line_tiling.cl

#include "backends/common/dialect/numbers.cl"

typedef X_TYPE Element;
typedef SUM_TYPE Sum;
#include "backends/common/reductions/kernels/line_tiling.cl"

#if CHAINED
#define RUNS BATCH
#define RUN_LENGTH LANES
#define ELEMENT(batch, run, place) (batch)[run].lane[REVERSE ? LANES - 1 - (place) : (place)]
#else
#define RUNS LANES
#define RUN_LENGTH BATCH
#define ELEMENT(batch, run, place) (batch)[place].lane[run]
#endif

typedef struct {
  Sum of[RUNS];
} Sums;

FUNCTION Sums no_sums(void) {
  Sums sums;
  UNROLL_FOR(run, RUNS) sums.of[run] = 0;
  return sums;
}
FUNCTION Sums add_sums(Sums a, const Sums b) {
  UNROLL_FOR(run, RUNS) a.of[run] += b.of[run];
  return a;
}
#include "backends/common/reductions/kernels/team_scan.cl"

FUNCTION Scanned scan_of(const Sums own, const WorkItem* item, SHARED_POINTER Sums* scratch) {
#if ALONE
  const Scanned scanned = {no_sums(), own};
  return scanned;
#else
  return team_scan(own, item->team, item->width, scratch);
#endif
}

// Chained runs are of one line: each comes after all of the earlier ones, and they have one total.
FUNCTION Scanned in_line_order(Scanned scanned) {
  UNROLL for (int run = 1; run < (CHAINED ? RUNS : 1); ++run) {
    scanned.before.of[run] += scanned.total.of[0];
    scanned.total.of[0] += scanned.total.of[run];
    scanned.total.of[run] = 0;
  }
  return scanned;
}

FUNCTION Sum term_of(const Element element) { return (Sum)WIDEN(X_TYPE, element); }
FUNCTION Element result_of(const Sum sum) { return WRAPS ? (Element)sum : NARROW(X_TYPE, sum); }

#include "backends/common/reductions/kernels/cumsum_parts.cl"

// The vector that a member takes at one step of the batch from `first` on. A line's edges count as
// the vectors -1 and `end`, of which only some lanes exist. Past the part it is one that no line
// has.
FUNCTION index_t vector_at(const WorkItem* item, const LineTiling* tiling, index_t first,
                           int step) {
  const index_t turn =
      first + (CHAINED ? step * item->team + item->member : item->member * BATCH + step);
  const index_t rank = item->part * tiling->part_vectors + turn - EDGES;
  if (!item->has_line || turn >= tiling->part_vectors || rank >= item->end + EDGES) {
    return tiling->length;
  }
  return REVERSE ? item->end - 1 - rank : rank;
}

FUNCTION bool is_edge(const WorkItem* item, index_t at) {
  return EDGES && (at < 0 || at == item->end);
}

FUNCTION Vector load_terms(GLOBAL const Element* x, const WorkItem* item, index_t at,
                           index_t length) {
  if (!is_edge(item, at)) return load_vector(x, item, 0, at, 0);
  Vector vector;
  UNROLL_FOR(lane, LANES) {
    const index_t position = position_of(item, at, lane);
    vector.lane[lane] = is_within(position, length) ? x[item->start[0] + position] : 0;
  }
  return vector;
}

FUNCTION void store_results(GLOBAL Element* y, const WorkItem* item, index_t at, index_t length,
                            const Vector vector) {
  if (!is_edge(item, at)) {
    store_vector(y, item, 1, at, vector);
    return;
  }
  UNROLL_FOR(lane, LANES) {
    const index_t position = position_of(item, at, lane);
    if (is_within(position, length)) y[item->start[1] + position] = vector.lane[lane];
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS)
cumsum(BUFFER(const Element, x), BUFFER(Element, y), BUFFER(Slot, slots), const i32 prepares,
       TILING_PARAMETERS) {
  OPEN(const Element, x);
  OPEN(Element, y);
  OPEN(Slot, slots);
  DECLARE_SCRATCH(Sums, scratch);
  WorkItem item = work_item(&tiling, &kept, &along);
  // Parts are in the order of the scan, so each may lie anywhere in the line.
  item.end = !item.has_line ? 0 : ROWS ? (tiling.length - item.head) / LANES : tiling.length;
  Sums carried = no_sums();
#if LOOKS_BACK
  if (prepares) {
    clear_slots(slots, &item, &tiling);
    return;
  }
#elif IS_SPLIT
  if (!prepares) carried = share_of_totals(slots, &item, &tiling, 0, item.part);
  carried = scan_of(carried, &item, scratch).total;
#endif
  const bool only_totals = IS_SPLIT && !LOOKS_BACK && prepares;

  // Totals are taken backwards, which leaves the start of each part in the cache.
  const index_t batches = ceil_div(tiling.part_vectors, BATCH * item.team);
  for (index_t done = 0; done < batches; ++done) {
    const index_t first = (only_totals ? batches - 1 - done : done) * BATCH * item.team;
    Vector batch[BATCH];
    UNROLL_FOR(step, BATCH) {
      batch[step] = load_terms(x, &item, vector_at(&item, &tiling, first, step), tiling.length);
    }
    Sums own = no_sums();
    UNROLL_FOR(run, RUNS)
      UNROLL_FOR(place, RUN_LENGTH) own.of[run] += term_of(ELEMENT(batch, run, place));
    const Scanned scanned = in_line_order(scan_of(own, &item, scratch));
#if LOOKS_BACK
    carried = look_back(slots, &item, &tiling, scanned.total, scratch);
#endif

    UNROLL_FOR(run, RUNS) {
      Sum sum = carried.of[CHAINED ? 0 : run] + scanned.before.of[run];
      UNROLL_FOR(place, RUN_LENGTH) {
        const Sum next = sum + term_of(ELEMENT(batch, run, place));
        ELEMENT(batch, run, place) = result_of(EXCLUSIVE ? sum : next);
        sum = next;
      }
    }
    carried = add_sums(carried, scanned.total);
    UNROLL_FOR(step, BATCH) {
      if (only_totals) continue;
      store_results(y, &item, vector_at(&item, &tiling, first, step), tiling.length, batch[step]);
    }
  }
  if (only_totals) post_total(slots, &item, &tiling, item.part, carried);
}
