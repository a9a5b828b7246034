// The arguments of every attention kernel. AttentionGeometry explains the extents and the band.
#pragma once

#include "backends/common/dialect/arguments.h"

// In elements; 0 along an axis of one element. With pages, `batch` of k and v is a page's stride.
typedef struct {
  index_t batch, head, row, column;
} AttentionStrides;

// What the mask operand holds.
#define NO_MASK 0
#define BOOL_MASK 1
#define ELEMENT_MASK 2
#define F32_MASK 3

typedef struct {
  index_t batches, heads, key_heads, queries, keys, head_size, value_size;
  Divisor group;  // Query heads for each key head.
  index_t left, right, bottom_right;
  index_t mask_kind;
  AttentionStrides q, k, v, mask, y, lse;
  // A table's entries have 4 or 8 bytes, and 0 means that there is no such table.
  index_t length_bytes, length_stride;
  index_t page_bytes, table_batch_stride, table_page_stride, pages;
  Divisor page_size;
} AttentionShape;

typedef struct {
  AttentionStrides dy, dq, dk, dv;
} AttentionGradients;

typedef struct {
  real scale, softcap;
} AttentionScoring;
