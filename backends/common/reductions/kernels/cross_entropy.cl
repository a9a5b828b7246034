// The cross-entropy of each row, or its gradient. One reading gives a row's running maximum and
// sum, and so its loss. The gradient needs the row again: from registers, or else from the cache.
// A row's parts meet in a cluster, which keeps few rows under way at a time. Without one they take
// two launches, and pass their sums through the workspace.
//
// The views are logits, dlogits, labels, and `per_row`: the loss to write, or its gradient.
//
//   HOLDS        1 if an item's share is one batch, which it keeps
//   KEEPS_TERMS  1 if it keeps their terms in the logits' place, which takes elements of `real`
//   GRADIENT, SMOOTHS, LABEL_TYPE, ROW_TYPE, and the macros of softmax_terms.cl

#include "backends/common/dialect/faults.cl"
#include "backends/common/reductions/kernels/softmax_summary.cl"

// The loss with smoothing needs the sum of the logits themselves.
#define ADDS_LOGITS (SMOOTHS && !GRADIENT)

typedef struct {
  Summary summary;
  Reals logits;
} RowSums;

FUNCTION Summary with_kept_terms(Summary summary, Batch* batch) {
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      Element* const logit = &batch->a[step].lane[lane];
      *logit = term_of(*logit, *logit, summary.maxima.of[LINE_OF(lane)]);
      summary.sums.of[LINE_OF(lane)] += *logit;
    }
  return summary;
}

FUNCTION RowSums own_sums(GLOBAL const Element* logits, const WorkItem* item, const Element edge,
                          Batch* batch) {
  RowSums sums = {summary_of_edge(edge, edge), all_of(item->edge < 0 ? 0 : WIDEN(X_TYPE, edge))};
  for (index_t at = item->first; HOLDS || at < item->end; at += BATCH * item->team) {
    *batch = load_batch(logits, logits, item, at);
    sums.summary = rescaled(sums.summary, maxima_with(sums.summary.maxima, batch));
    if (HOLDS && !KEEPS_TERMS) keep_packed(batch);
    sums.summary =
        KEEPS_TERMS ? with_kept_terms(sums.summary, batch) : with_terms(sums.summary, batch);
    UNROLL_FOR(step, BATCH) {
      if (!ADDS_LOGITS || vector_of_step(item, at, step) >= item->end) continue;
      UNROLL_FOR(lane, LANES)
        sums.logits.of[LINE_OF(lane)] += WIDEN(X_TYPE, batch->a[step].lane[lane]);
    }
    if (HOLDS) break;
  }
  return sums;
}

FUNCTION void add_row_sums(RowSums* sums, GLOBAL const RowSums* other) {
  add_part(&sums->summary, &other->summary);
  UNROLL_FOR(line, LINES) sums->logits.of[line] += other->logits.of[line];
}

#if CLUSTER > 1
FUNCTION RowSums both_sums(RowSums sums, const RowSums other) {
  add_row_sums(&sums, &other);
  return sums;
}
#endif

// What the gradient of a row is made from.
typedef struct {
  real maximum, reciprocal;  // Of the logits, and of their terms' sum.
  real of_kept;              // From a kept term to its share.
  real spread, hot;          // The target's share on every class, and what the label has besides.
  real dy;
  index_t label;
} Slope;

FUNCTION real share_of(const Element logit, const Slope* slope) {
  return term_of(logit, logit, slope->maximum) * slope->reciprocal;
}

FUNCTION Element gradient_of(real share, const bool is_label, const Slope* slope) {
  if (SMOOTHS) share -= slope->spread;
  const real gradient = (is_label ? share - slope->hot : share) * slope->dy;
  return NARROW(X_TYPE, COLUMNS && slope->label < 0 ? 0 : gradient);
}

// As if no element were the label's. Testing each would cost more than storing that one again.
FUNCTION void store_gradients(GLOBAL Element* dlogits, const WorkItem* item, const index_t first,
                              const Batch* batch, const Slope* slopes) {
  Vector results[BATCH];
  UNROLL_FOR(step, BATCH) {
    UNROLL_FOR(lane, LANES) {
      const Slope* const slope = slopes + LINE_OF(lane);
      const Element held = batch->a[step].lane[lane];
      results[step].lane[lane] =
          gradient_of(KEEPS_TERMS ? held * slope->of_kept : share_of(held, slope), false, slope);
    }
    store_step(dlogits, item, 1, first, step, results);
  }
}

// Backwards, since what was read last is the likeliest to be in the cache still.
FUNCTION void reread_for_gradients(GLOBAL const Element* logits, GLOBAL Element* dlogits,
                                   const WorkItem* item, const Slope* slopes) {
  const index_t span = BATCH * item->team;
  const index_t batches = item->first < item->end ? ceil_div(item->end - item->first, span) : 0;
  for (index_t first = item->first + (batches - 1) * span; first >= item->first; first -= span) {
    const Batch batch = load_batch(logits, logits, item, first);
    store_gradients(dlogits, item, first, &batch, slopes);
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
  Cluster cluster = join_cluster();
  const WorkItem item = work_item(&tiling, &kept, &along);
#define OF_LINE(view) line_start(&item, view, line)
  i64 stated[LINES];
  UNROLL_FOR(line, LINES) stated[line] = item.has_line ? labels[OF_LINE(2)] : ignore_index;
  const Element edge = load_edge(logits, &item, 0, padding());

  // Nothing waits for the label until the row has been read.
  RowSums sums = {{all_of(NO_MAXIMUM), all_of(0)}, all_of(0)};
  Batch batch;
  if (!HOLDS && CLUSTER == 1 && has_parts) {
    for (index_t part = item.member; item.has_line && part < tiling.parts; part += item.team) {
      add_row_sums(&sums, parts + part * tiling.lines + item.line);
    }
  } else {
    sums = own_sums(logits, &item, edge, &batch);
  }
  Slope slopes[LINES];
  Element picked[LINES];
  UNROLL_FOR(line, LINES) {
    const index_t label = slopes[line].label =
        stated[line] == ignore_index ? -1 : checked_position(fault, stated[line], tiling.length);
    // The item that will write there reads it first, since the gradient may replace the logits.
    const bool picks = GRADIENT ? is_in_share(&item, label) : label >= 0;
    picked[line] = picks ? logits[OF_LINE(0) + label * (ROWS ? 1 : Along_stride(&along, 0))] : 0;
    slopes[line].dy = GRADIENT && item.has_line ? WIDEN(ROW_TYPE, per_row[OF_LINE(3)]) : 0;
  }
  const Reals own_maxima = sums.summary.maxima;
  sums.summary = team_summary(sums.summary, &item, scratch);
  if (ADDS_LOGITS) sums.logits = team_sum(sums.logits, item.team, item.width, scratch);
  sums = OF_ALL_PARTS(&cluster, &item, both_sums, sums);
  if (!item.has_line) return;

  if (CLUSTER == 1 && tiling.parts > 1 && !has_parts) {
    if (item.member == 0) parts[item.part * tiling.lines + item.line] = sums;
  } else if (!GRADIENT) {
    UNROLL_FOR(line, LINES) {
      const real maximum = sums.summary.maxima.of[line];
      real gap = maximum - WIDEN(X_TYPE, picked[line]);
      if (SMOOTHS) gap = hot * gap + smoothing * (maximum - sums.logits.of[line] / tiling.length);
      if (item.member == 0 && item.part == 0)
        per_row[OF_LINE(3)] = slopes[line].label < 0 ? 0 : gap + log(sums.summary.sums.of[line]);
    }
  } else if (!COLUMNS && slopes[0].label < 0) {
    store_zeros(dlogits, &item);
  } else {
    UNROLL_FOR(line, LINES) {
      slopes[line].maximum = sums.summary.maxima.of[line];
      slopes[line].reciprocal = 1 / sums.summary.sums.of[line];
      slopes[line].of_kept =
          exp_below(own_maxima.of[line], slopes[line].maximum) * slopes[line].reciprocal;
      slopes[line].spread = smoothing / tiling.length;
      slopes[line].hot = hot;
    }
    if (HOLDS) {
      if (!KEEPS_TERMS) keep_packed(&batch);
      store_gradients(dlogits, &item, item.first, &batch, slopes);
    } else {
      reread_for_gradients(logits, dlogits, &item, slopes);
    }
    UNROLL_FOR(line, LINES) {
      const Slope* const slope = slopes + line;
      if (!is_in_share(&item, slope->label)) continue;
      dlogits[OF_LINE(1) + slope->label * (ROWS ? 1 : Along_stride(&along, 1))] =
          gradient_of(share_of(picked[line], slope), true, slope);
    }
    store_edge(dlogits, &item, 1,
               gradient_of(share_of(edge, slopes), item.edge == slopes[0].label, slopes));
  }
}
