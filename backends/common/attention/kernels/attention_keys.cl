// Ragged and paged keys. Lengths and page numbers are data, so each is checked where it is read: a
// bad one is reported, and stands for no keys.

#include "backends/common/attention/kernels/attention_inputs.cl"

FUNCTION i64 table_entry(GLOBAL const u8* table, index_t entry_bytes, index_t at) {
  return entry_bytes == 8 ? ((GLOBAL const i64*)table)[at] : ((GLOBAL const i32*)table)[at];
}

// How many keys a sequence has. Those past them may be NaN, which a weight of 0 does not hide.
FUNCTION index_t sequence_length(const AttentionShape* shape, GLOBAL const u8* kv_lengths,
                                 GLOBAL Fault* fault, index_t batch) {
  if (!has_lengths(shape)) return shape->keys;
  const i64 length = table_entry(kv_lengths, shape->length_bytes, batch * shape->length_stride);
  if (length >= 0 && length <= shape->keys) return (index_t)length;
  record_fault(fault, INVALID_LENGTHS, length, 0, shape->keys);
  return 0;
}

// The page that is the `slot`th of a sequence, or -1. Ask only for a page that holds a key within
// keys_of_queries: the table's other entries may be anything.
FUNCTION index_t checked_page(const AttentionShape* shape, GLOBAL const u8* block_table,
                              GLOBAL Fault* fault, index_t batch, index_t slot) {
  const i64 page = table_entry(block_table, shape->page_bytes,
                               batch * shape->table_batch_stride + slot * shape->table_page_stride);
  if (page >= 0 && page < shape->pages) return (index_t)page;
  record_fault(fault, INDEX_OUT_OF_RANGE, page, 0, shape->pages - 1);
  return -1;
}

// The offsets of a key's rows in k and in v; both -1 if its page is bad.
typedef struct {
  index_t k, v;
} KeyRows;

// For a key within keys_of_queries, paged or not.
FUNCTION KeyRows key_rows(const AttentionShape* shape, GLOBAL const u8* block_table,
                          GLOBAL Fault* fault, index_t batch, index_t key_head, index_t key) {
  if (is_paged(shape)) {
    index_t slot = key;
    key = divmod(&slot, shape->page_size);
    batch = checked_page(shape, block_table, fault, batch, slot);
  }
  KeyRows rows;
  rows.k = batch < 0 ? -1 : row_offset(shape->k, batch, key_head, key);
  rows.v = batch < 0 ? -1 : row_offset(shape->v, batch, key_head, key);
  return rows;
}
