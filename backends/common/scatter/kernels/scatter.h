// The arguments of the kernels scatter_*.cl; lines.hpp explains the terms.
#pragma once

#include "backends/common/dialect/arguments.h"

// What a stride is of. The last three are no operands: they number slots, lines that share an
// index, and the entries of a line.
typedef enum Role {
  AT_INDEX,
  AT_SRC,
  AT_DSRC,
  AT_X,
  AT_Y,
  AT_DX,
  AT_ACCUMULATOR,
  AT_COLUMN,
  AT_POSITION,
  ROLES
} Role;
typedef enum Reduce {
  REDUCE_ASSIGN,
  REDUCE_ADD,
  REDUCE_MUL,
  REDUCE_MEAN,
  REDUCE_MIN,
  REDUCE_MAX
} Reduce;
// What a slot records beside its value.
typedef enum Marks { NO_MARKS, MARK_COUNT, MARK_LAST, MARK_TIES } Marks;

typedef struct {
  index_t has_i64_indices, reduction, include_self, has_values, marks;
} ScatterSettings;

typedef struct {
  index_t items;   // Of the walk.
  index_t length;  // Entries in a line.
  index_t extent;  // Slots in a line.
  index_t steps[ROLES];
  ScatterSettings settings;
} LineShape;

typedef struct {
  index_t size_bits;  // A team has 2^size_bits items.
  index_t window;     // Slots that it keeps; a multiple of 4, which keeps runs aligned.
  Divisor windows;    // In a line.
} Teams;
