// For grouping_total.cl: an item's term is one word of its row, times its weight.

typedef struct {
  const SliceShape* shape;
  GLOBAL const index_t* sources;
  GLOBAL const Word* column;  // The word of the first row.
  GLOBAL const WEIGHT* weights;
} Terms;

FUNCTION Total no_terms(const Terms* terms) { return zero_total(); }

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  if (item < 0) return zero_total();
  return plus_word(zero_total(), weight_of(terms->shape, terms->weights, item),
                   terms->column[row_offset(terms->shape, terms->sources, item)]);
}

FUNCTION Total joined(const Terms* terms, Total total, const Total other) {
  UNROLL for (int lane = 0; lane < LANES; ++lane) total.lane[lane] += other.lane[lane];
  return total;
}
