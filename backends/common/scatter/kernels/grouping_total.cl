// The total of one column over a range of sorted places, in an order that the range alone fixes.
// The file that includes this one first defines:
//
//   Total                                    any struct
//   Terms                                    a struct of whatever these three need
//   Total no_terms(const Terms*)
//   Total term_of(const Terms*, index_t item)
//   Total joined(const Terms*, Total, Total)  associative and commutative, but for rounding

#include "backends/common/dialect/group.cl"
#include "backends/common/scatter/kernels/grouping.cl"

#define LOADS_IN_FLIGHT 4

typedef struct {
  GLOBAL const Keyed* sorted;
  GLOBAL Total* blocks;  // This column's total of the first block.
  BlockTree tree;
} GroupedColumn;

// The places or, above level 0, the blocks from `begin` to `end`.
FUNCTION Total join_range(const Terms* terms, const GroupedColumn* column, Total total,
                          const int level, const index_t begin, const index_t end) {
  const index_t first = first_block(column->tree, level);
  if (level > 0) {
    _Pragma("unroll 4") for (index_t at = begin; at < end; ++at) {
      total = joined(terms, total, column->blocks[(first + at) * column->tree.columns]);
    }
    return total;
  }
  _Pragma("unroll 1") for (index_t at = begin; at < end; at += LOADS_IN_FLIGHT) {
    index_t items[LOADS_IN_FLIGHT];
    UNROLL_FOR(part, LOADS_IN_FLIGHT)
      items[part] = column->sorted[index_min(at + part, end - 1)].item;
    Total parts[LOADS_IN_FLIGHT];
    UNROLL_FOR(part, LOADS_IN_FLIGHT) parts[part] = term_of(terms, items[part]);
    UNROLL_FOR(part, LOADS_IN_FLIGHT) {
      if (part == 0 || at + part < end) total = joined(terms, total, parts[part]);
    }
  }
  return total;
}

// The places must have one key, and the blocks of the tree's levels must be ready.
FUNCTION Total total_of(const Terms* terms, const GroupedColumn* column, index_t begin,
                        index_t end) {
  const int shift = column->tree.shift;
  Total total = no_terms(terms);
  if (!DEVICE_IS_CPU && end - begin <= 1 << shift)
    return join_range(terms, column, total, 0, begin, end);
  // Each level takes the ragged head and then the tail, and leaves whole blocks to the next.
  for (int step = 0; begin < end; ++step) {
    const int level = step / 2;
    const index_t low = (begin + (1 << shift) - 1) >> shift, high = end >> shift;
    const bool is_top = level == column->tree.levels || low >= high, is_tail = step % 2;
    total = join_range(terms, column, total, level, is_tail ? high << shift : begin,
                       is_top || is_tail ? end : low << shift);
    if (is_top) break;
    if (is_tail) begin = low, end = high;
  }
  return total;
}

#if TEAM > 1
DEFINE_SHUFFLE(total_across, Total, word_across)
#endif

// This work-item's part of what its team has.
FUNCTION Span share_of(const Span span) {
  const index_t each = ceil_div(span.end - span.begin, TEAM);
  const index_t before = index_min(team_member() * each, span.end - span.begin);
  const Span share = {span.begin + before,
                      span.begin + index_min(before + each, span.end - span.begin)};
  return share;
}

// Every work-item of a warp must call this.
FUNCTION Total team_total(const Terms* terms, const GroupedColumn* column, const Span span) {
  const Span share = share_of(span);
  Total total = total_of(terms, column, share.begin, share.end);
#if TEAM > 1
  UNROLL for (int distance = TEAM_SPACING; distance < WARP_SIZE; distance *= 2) {
    total = joined(terms, total, total_across(total, distance));
  }
#endif
  return total;
}

// Makes one block of the level above the tree's top, if all of its places have one key.
FUNCTION void total_block(const Terms* terms, const GroupedColumn* column, const index_t block) {
  const int level = column->tree.levels + 1, shift = level * column->tree.shift;
  const index_t begin = block << shift, end = (block + 1) << shift;
  if (column->sorted[begin].key != column->sorted[end - 1].key) return;
  column->blocks[(first_block(column->tree, level) + block) * column->tree.columns] =
      total_of(terms, column, begin, end);
}
