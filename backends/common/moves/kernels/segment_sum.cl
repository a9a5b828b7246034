// sparse_lengths_sum: a work-item walks one segment for one word of the rows. Its neighbours take
// the other words, so an index is one broadcast load and a row one coalesced load.
//
//   STEPS  rows in flight
//   WEIGHTED, INDEX_TYPE, GROUP_SIZE

typedef struct {
  index_t table_rows, index_stride;
} SegmentShape;

// Unless it is told how many groups must fit, ptxas saves registers by holding half the loads back.
RESIDENT_KERNEL(GROUP_SIZE, LANES <= 4 && STEPS <= 8 && sizeof(index_t) == 4 && RANK == 1 ? 4 : 1)
sum_segments(BUFFER(const INDEX_TYPE, index), BUFFER(const index_t, starts),
             BUFFER(const Word, table), BUFFER(const WEIGHT, weights), BUFFER(Word, y),
             BUFFER(Fault, fault), const SliceShape shape, const SegmentShape list) {
  OPEN(const INDEX_TYPE, index);
  OPEN(const index_t, starts);
  OPEN(const Word, table);
  OPEN(const WEIGHT, weights);
  OPEN(Word, y);
  OPEN(Fault, fault);
  index_t segment = item_number();
  if (segment >= shape.count) return;

  index_t at[3] = {0, 0, 0};
  SliceAxes_locate(&shape.within, take_digit(&segment, shape.words), at);
  SliceAxes_locate(&shape.keys, segment, at);
  const index_t end = starts[segment + 1];
  Total total = zero_total();
  for (index_t first = starts[segment]; first < end; first += STEPS) {
    // Past the end the last row is read again, which keeps the loads free of branches.
    INDEX_TYPE named[STEPS];
    UNROLL for (int step = 0; step < STEPS; ++step) {
      named[step] = index[least(first + step, end - 1) * list.index_stride];
    }
    index_t row[STEPS];
    UNROLL for (int step = 0; step < STEPS; ++step) {
      row[step] = checked_index(fault, named[step], list.table_rows);
      if (row[step] < 0) return;
    }
    Word words[STEPS];
    sum_t weight[STEPS];
    UNROLL for (int step = 0; step < STEPS; ++step) {
      const index_t item = least(first + step, end - 1);
      words[step] = table[at[IN_ROWS] + row[step] * shape.row_stride];
      weight[step] = WEIGHTED ? TO_SUM(WEIGHT, weights[item * shape.weight_stride]) : 1;
    }
    UNROLL for (int step = 0; step < STEPS; ++step) {
      const Total longer = plus_word(total, weight[step], words[step]);
      UNROLL for (int lane = 0; lane < LANES; ++lane) {
        total.lane[lane] = first + step < end ? longer.lane[lane] : total.lane[lane];
      }
    }
  }
  y[at[IN_TARGET]] = word_of(total);
}
