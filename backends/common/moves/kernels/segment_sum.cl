// sparse_lengths_sum: a work-item walks one segment for one word of the rows. Its neighbours take
// the other words, so an index is one broadcast load and a row one coalesced load.
//
//   STEPS  rows in flight
//   WEIGHTED, INDEX_TYPE, and the macros of slices.cl

#include "backends/common/dialect/faults.cl"
#include "backends/common/moves/kernels/slices.cl"

// Unless it is told how many groups must fit, ptxas saves registers by holding half the loads back.
RESIDENT_KERNEL(GROUP_SIZE, LANES <= 4 && STEPS <= 8 && sizeof(index_t) == 4 && RANK == 1 ? 4 : 1)
segment_sum(BUFFER(const INDEX_TYPE, index), BUFFER(const index_t, starts),
            BUFFER(const Word, table), BUFFER(const WEIGHT, weights), BUFFER(Word, y),
            BUFFER(Fault, fault), const SegmentShape list, SLICE_PARAMETERS) {
  OPEN(const INDEX_TYPE, index);
  OPEN(const index_t, starts);
  OPEN(const Word, table);
  OPEN(const WEIGHT, weights);
  OPEN(Word, y);
  OPEN(Fault, fault);
  index_t segment = global_id();
  if (segment >= shape.count) return;

  index_t at[3] = {0, 0, 0};
  SliceAxes_locate(&within, divmod(&segment, shape.words), at);
  SliceAxes_locate(&keys, segment, at);
  const index_t end = starts[segment + 1];
  Total total = zero_total();
  for (index_t first = starts[segment]; first < end; first += STEPS) {
    // Past the end the last row is read again, which keeps the loads free of branches.
    INDEX_TYPE named[STEPS];
    UNROLL_FOR(step, STEPS) {
      named[step] = index[index_min(first + step, end - 1) * list.index_stride];
    }
    index_t row[STEPS];
    UNROLL_FOR(step, STEPS) {
      row[step] = checked_index(fault, named[step], list.table_rows);
      if (row[step] < 0) return;
    }
    Word words[STEPS];
    sum_t weight[STEPS];
    UNROLL_FOR(step, STEPS) {
      const index_t item = index_min(first + step, end - 1);
      words[step] = table[at[IN_ROWS] + row[step] * shape.row_stride];
      weight[step] = WEIGHTED ? TO_SUM(WEIGHT, weights[item * shape.weight_stride]) : 1;
    }
    UNROLL_FOR(step, STEPS) {
      const Total longer = plus_word(total, weight[step], words[step]);
      UNROLL_FOR(lane, LANES) {
        total.lane[lane] = first + step < end ? longer.lane[lane] : total.lane[lane];
      }
    }
  }
  y[at[IN_TARGET]] = word_of(total);
}
