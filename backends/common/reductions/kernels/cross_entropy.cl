// The cross-entropy of each row, or its gradient. One reading gives a row's running maximum and
// sum, and so its loss. The gradient needs the row again: from registers, or else from the cache.
// A row's parts meet in a cluster, which keeps few rows under way at a time. Without one they take
// two launches, and pass their sums through the workspace.
//
// The views are logits, dlogits, labels, and `per_row`: the loss to write, or its gradient.
//
//   HOLDS  1 if an item's share is one batch, which it keeps
//   GRADIENT, SMOOTHS, LABEL_TYPE, ROW_TYPE, and the macros of softmax_terms.cl

#include "backends/common/dialect/cluster.cl"
#include "backends/common/dialect/faults.cl"
#include "backends/common/reductions/kernels/softmax_summary.cl"

// The loss with smoothing needs the sum of the logits themselves.
#define ADDS_LOGITS (SMOOTHS && !GRADIENT)

typedef struct {
  Summary summary;
  Reals logits;
} RowSums;

FUNCTION void keep_packed(Batch* batch) {
  UNROLL_FOR(step, BATCH) {
    union {
      Vector lanes;
      Packed packed;
    } vector = {batch->a[step]};
#if LANES >= 8
    UNROLL_FOR(word, sizeof(Packed) / 4) KEEP_PACKED(vector.packed.lane[word]);
#endif
    batch->a[step] = vector.lanes;
  }
}

FUNCTION RowSums own_sums(GLOBAL const Element* logits, const WorkItem* item, const Element edge,
                          Batch* batch) {
  RowSums sums = {summary_of_edge(edge, edge), all_of(item->edge < 0 ? 0 : WIDEN(X_TYPE, edge))};
  for (index_t at = item->first; HOLDS || at < item->end; at += BATCH * item->team) {
    *batch = load_batch(logits, logits, item, at);
    sums.summary = rescaled(sums.summary, maxima_with(sums.summary.maxima, batch));
    if (HOLDS) keep_packed(batch);
    sums.summary = with_terms(sums.summary, batch);
    UNROLL_FOR(step, BATCH) {
      if (!ADDS_LOGITS || at + step * item->team >= item->end) continue;
      UNROLL_FOR(lane, LANES) sums.logits.of[0] += WIDEN(X_TYPE, batch->a[step].lane[lane]);
    }
    if (HOLDS) break;
  }
  return sums;
}

FUNCTION void add_row_sums(RowSums* sums, GLOBAL const RowSums* other) {
  add_part(&sums->summary, &other->summary);
  sums->logits.of[0] += other->logits.of[0];
}

#ifdef CLUSTER
// Each group reads only its own memory, so its peers are free to leave after the last barrier.
FUNCTION RowSums sums_of_cluster(RowSums sums, const WorkItem* item) {
  SHARED RowSums inbox[CLUSTER];
  wait_for_cluster();
  if (item->member < CLUSTER) *in_peer(&inbox[item->part], item->member) = sums;
  arrive_in_cluster();
  wait_for_cluster();
  sums = inbox[0];
  UNROLL for (int peer = 1; peer < CLUSTER; ++peer) add_row_sums(&sums, &inbox[peer]);
  return sums;
}
#define IN_CLUSTER 1
#define CLUSTER_SHAPE __cluster_dims__(CLUSTER, 1, 1)
#else
#define IN_CLUSTER 0
#define CLUSTER_SHAPE
#endif

// What the gradient of a row is made from.
typedef struct {
  real maximum, reciprocal;  // Of the logits, and of their terms' sum.
  real spread, hot;          // The target's share on every class, and what the label has besides.
  real dy;
  index_t label;
} Slope;

FUNCTION Element gradient_of(const Element logit, const bool is_label, const Slope* slope) {
  real share = term_of(logit, logit, slope->maximum) * slope->reciprocal;
  if (SMOOTHS) share -= slope->spread;
  return NARROW(X_TYPE, (is_label ? share - slope->hot : share) * slope->dy);
}

FUNCTION void store_gradients(GLOBAL Element* dlogits, const WorkItem* item, const index_t first,
                              const Batch* batch, const Slope* slope) {
  UNROLL_FOR(step, BATCH) {
    const index_t at = first + step * item->team;
    const index_t label_lane = slope->label - position_of(item, at, 0);
    Vector results;
    UNROLL_FOR(lane, LANES) {
      results.lane[lane] = gradient_of(batch->a[step].lane[lane], lane == label_lane, slope);
    }
    store_vector(dlogits, item, 1, at, results);
  }
}

// Backwards, since what was read last is the likeliest to be in the cache still.
FUNCTION void reread_for_gradients(GLOBAL const Element* logits, GLOBAL Element* dlogits,
                                   const WorkItem* item, const Slope* slope) {
  const index_t span = BATCH * item->team;
  const index_t batches = item->first < item->end ? ceil_div(item->end - item->first, span) : 0;
  for (index_t first = item->first + (batches - 1) * span; first >= item->first; first -= span) {
    const Batch batch = load_batch(logits, logits, item, first);
    store_gradients(dlogits, item, first, &batch, slope);
  }
}

FUNCTION void store_zeros(GLOBAL Element* dlogits, const WorkItem* item) {
  Vector zeros;
  UNROLL_FOR(lane, LANES) zeros.lane[lane] = 0;
  for (index_t at = item->first; at < item->end; at += item->team) {
    store_vector(dlogits, item, 1, at, zeros);
  }
  store_edge(dlogits, item, 1, 0);
}

STREAMING_KERNEL
CLUSTER_SHAPE
cross_entropy(BUFFER(const Element, logits), BUFFER(Element, dlogits),
              BUFFER(const LABEL_TYPE, labels), BUFFER(ROW_TYPE, per_row), BUFFER(RowSums, parts),
              BUFFER(Fault, fault), const i64 ignore_index, const real smoothing, const real hot,
              const i32 has_parts, TILING_PARAMETERS) {
  OPEN(const Element, logits);
  OPEN(Element, dlogits);
  OPEN(const LABEL_TYPE, labels);
  OPEN(ROW_TYPE, per_row);
  OPEN(RowSums, parts);
  OPEN(Fault, fault);
  DECLARE_SCRATCH(Reals, scratch);
#if IN_CLUSTER
  announce_to_cluster();
#endif
  const WorkItem item = work_item(&tiling, &kept, &along);
  const i64 stated = item.has_line ? labels[item.start[2]] : ignore_index;
  const Element edge = load_edge(logits, &item, 0, padding());

  // Nothing waits for the label until the row has been read.
  RowSums sums = {{all_of(NO_MAXIMUM), all_of(0)}, all_of(0)};
  Batch batch;
  if (!HOLDS && !IN_CLUSTER && has_parts) {
    for (index_t part = item.member; item.has_line && part < tiling.parts; part += item.team) {
      add_row_sums(&sums, parts + part * tiling.lines + item.line);
    }
  } else {
    sums = own_sums(logits, &item, edge, &batch);
  }
  const index_t label =
      stated == ignore_index ? -1 : checked_position(fault, stated, tiling.length);
  real picked = 0;
  if (!GRADIENT && label >= 0) {
    picked = WIDEN(X_TYPE, logits[item.start[0] + label * (ROWS ? 1 : Along_stride(&along, 0))]);
  }
  const real dy = GRADIENT && label >= 0 ? WIDEN(ROW_TYPE, per_row[item.start[3]]) : 0;
  sums.summary = team_summary(sums.summary, &item, scratch);
  if (ADDS_LOGITS) sums.logits = team_sum(sums.logits, item.team, item.width, scratch);
#if IN_CLUSTER
  sums = sums_of_cluster(sums, &item);
#endif
  if (!item.has_line) return;

  const real maximum = sums.summary.maxima.of[0], total = sums.summary.sums.of[0];
  if (!IN_CLUSTER && tiling.parts > 1 && !has_parts) {
    if (item.member == 0) parts[item.part * tiling.lines + item.line] = sums;
  } else if (!GRADIENT) {
    real gap = maximum - picked;
    if (SMOOTHS) gap = hot * gap + smoothing * (maximum - sums.logits.of[0] / tiling.length);
    if (item.member == 0 && item.part == 0)
      per_row[item.start[3]] = label < 0 ? 0 : gap + log(total);
  } else if (label < 0) {
    store_zeros(dlogits, &item);
  } else {
    const Slope slope = {maximum, 1 / total, smoothing / tiling.length, hot, dy, label};
    if (HOLDS) {
      keep_packed(&batch);
      store_gradients(dlogits, &item, item.first, &batch, &slope);
    } else {
      reread_for_gradients(logits, dlogits, &item, &slope);
    }
    store_edge(dlogits, &item, 1, gradient_of(edge, item.edge == label, &slope));
  }
}
