// Adds up the rows of items that are sorted by key, in the same order on every run. A work-item
// makes one word of a slice or, in the launches before, of a block of the tree.
//
//   GROUP_SIZE

KERNEL(GROUP_SIZE)
total_slices(BUFFER(const Keyed, sorted), BUFFER(const index_t, sources), BUFFER(const Word, rows),
             BUFFER(const WEIGHT, weights), BUFFER(Word, target), BUFFER(const Word, start),
             BUFFER(const index_t, starts), BUFFER(Total, blocks), const SliceShape shape,
             const BlockTree tree, const index_t makes_blocks) {
  OPEN(const Keyed, sorted);
  OPEN(const index_t, sources);
  OPEN(const Word, rows);
  OPEN(const WEIGHT, weights);
  OPEN(Word, target);
  OPEN(const Word, start);
  OPEN(const index_t, starts);
  OPEN(Total, blocks);
  index_t key = item_number();
  if (key >= shape.count) return;

  const index_t word = take_digit(&key, shape.words);
  index_t at[3] = {0, 0, 0};
  SliceAxes_locate(&shape.within, word, at);
  const Terms terms = {&shape, sources, rows + at[IN_ROWS], weights};
  const GroupedColumn column = {sorted, blocks + word, tree};
  if (makes_blocks) {
    total_block(&terms, &column, key);
    return;
  }

  const index_t begin = starts[key], end = starts[key + 1];
  if (begin == end && shape.in_place) return;
  SliceAxes_locate(&shape.keys, key, at);
  Word result = {{0}};
  if (shape.has_start) result = start[at[IN_START]];
  if (begin < end) result = word_of(plus_word(total_of(&terms, &column, begin, end), 1, result));
  target[at[IN_TARGET]] = result;
}
