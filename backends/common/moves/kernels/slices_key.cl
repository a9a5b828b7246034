// From an item's indices to the number of its slice.
//
//   INDEX_TYPE
//   COLUMNS     1 if the index has one, and else the most that any has

#include "backends/common/dialect/faults.cl"
#include "backends/common/moves/kernels/slices.h"

FUNCTION i64 index_in_list(GLOBAL const INDEX_TYPE* index, const index_t item, const int column,
                           const LocateShape* list) {
  return index[item * list->item_stride + column * list->column_stride];
}

// -1 if an index is out of range. It has no branch, so that several loads can be under way.
FUNCTION index_t key_of_item(GLOBAL const INDEX_TYPE* index, const index_t item,
                             const LocateShape* list) {
  u64 key = 0;
  bool is_good = true;
  UNROLL_FOR(column, COLUMNS) {
    if (COLUMNS > 1 && column >= list->columns) continue;
    const u64 at = from_start(index_in_list(index, item, column, list), list->extents[column]);
    is_good &= at < (u64)list->extents[column];
    key = key * list->extents[column] + at;
  }
  return is_good ? (index_t)key : -1;
}

FUNCTION void report_item(GLOBAL Fault* fault, GLOBAL const INDEX_TYPE* index, const index_t item,
                          const LocateShape* list) {
  UNROLL_FOR(column, COLUMNS) {
    if (column >= list->columns) continue;
    checked_index(fault, index_in_list(index, item, column, list), list->extents[column]);
  }
}
