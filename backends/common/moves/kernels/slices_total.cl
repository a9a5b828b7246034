// Adds up the rows of items that are grouped by key, in the order of their places. A work-item
// makes one word of a slice or, in the launches before, of a block of the tree.
//
//   HAS_START  0 if totals are added to zeros
//   and the macros of slices.cl

#include "backends/common/moves/kernels/slices.cl"

// For grouping_total.cl: an item's term is one word of its row, times its weight.
typedef struct {
  const SliceShape* shape;
  GLOBAL const index_t* sources;
  GLOBAL const Word* column;  // The word of the first row.
  GLOBAL const WEIGHT* weights;
} Terms;

FUNCTION Total no_terms(const Terms* terms) { return zero_total(); }

// An item whose index was at fault takes the first row: a branch would hold up the loads.
FUNCTION Total term_of(const Terms* terms, const index_t located) {
  const index_t item = located < 0 ? 0 : located;
  return plus_word(zero_total(), weight_of(terms->shape, terms->weights, item),
                   terms->column[row_offset(terms->shape, terms->sources, item)]);
}

FUNCTION Total joined(const Terms* terms, Total total, const Total other) {
  UNROLL_FOR(lane, LANES) total.lane[lane] += other.lane[lane];
  return total;
}

#include "backends/common/scatter/kernels/grouping_total.cl"

KERNEL(GROUP_SIZE)
slices_total(BUFFER(const Keyed, sorted), BUFFER(const index_t, sources), BUFFER(const Word, rows),
             BUFFER(const WEIGHT, weights), BUFFER(Word, target), BUFFER(const Word, start),
             BUFFER(const index_t, starts), BUFFER(Total, blocks), const BlockTree tree,
             const TotalWalk walk, SLICE_PARAMETERS) {
  OPEN(const Keyed, sorted);
  OPEN(const index_t, sources);
  OPEN(const Word, rows);
  OPEN(const WEIGHT, weights);
  OPEN(Word, target);
  OPEN(const Word, start);
  OPEN(const index_t, starts);
  OPEN(Total, blocks);
  index_t key = global_id();
  if (key >= shape.count) return;

  const index_t word = divmod(&key, shape.words);
  index_t at[3] = {0, 0, 0};
  SliceAxes_locate(&within, word, at);
  const Terms terms = {&shape, sources, rows + at[IN_ROWS], weights};
  const GroupedColumn column = {sorted, blocks + word, tree};
  if (walk.makes_blocks) {
    total_block(&terms, &column, key);
    return;
  }

  const index_t place = key;
  if (walk.by_items) key = sorted[place].key;
  const Span span = span_of(key, starts, tree.map);
  const index_t begin = span.begin, end = span.end;
  if (walk.by_items && place != begin) return;
  if (begin == end && shape.in_place) return;
  SliceAxes_locate(&keys, key, at);
  Word result = {{0}};
  if (HAS_START) result = start[at[IN_START]];
  if (begin < end) result = word_of(plus_word(total_of(&terms, &column, begin, end), 1, result));
  target[at[IN_TARGET]] = result;
}
