// Reading scales and zeros. Their type is an argument, so that a CPU needs few builds.
//
//   FORMATS  of a kernel's three tensors, in order, where they are compiled in

#include "backends/common/dialect/numbers.cl"
#include "backends/common/products/kernels/block_values.h"

typedef struct {
  GLOBAL const u8* data;
  Blocks blocks;
  float absent;  // Every element's value, if there is no tensor.
} BlockValues;

// `place` is the tensor's among the kernel's three.
FUNCTION BlockValues block_values(GLOBAL const u8* data, Blocks blocks, const int place,
                                  float absent) {
#ifdef FORMATS
  const int formats[] = {FORMATS};
  blocks.format = formats[place];
#endif
  const BlockValues values = {data, blocks, absent};
  return values;
}

FUNCTION index_t block_offset(const Blocks* blocks, index_t row, index_t column) {
  divmod(&row, blocks->rows);
  divmod(&column, blocks->columns);
  return row * blocks->row_stride + column * blocks->column_stride;
}

// Apart from `value_of_bits`, so that a kernel can start a load long before it waits for it.
FUNCTION u32 block_bits(const BlockValues* values, index_t row, index_t column) {
  const Blocks* const blocks = &values->blocks;
  if (blocks->format == no_values) return 0;
  const index_t at = block_offset(blocks, row, column);
  return blocks->format == f32_values ? ((GLOBAL const u32*)values->data)[at]
                                      : ((GLOBAL const u16*)values->data)[at];
}

FUNCTION float decode_value(index_t format, u32 bits) {
  if (format == f32_values) return float_of(bits);
  return format == f16_values ? widen_f16((u16)bits) : widen_bf16((u16)bits);
}

FUNCTION float value_of_bits(const BlockValues* values, u32 bits) {
  const index_t format = values->blocks.format;
  return format == no_values ? values->absent : decode_value(format, bits);
}

FUNCTION float block_value(const BlockValues* values, index_t row, index_t column) {
  return value_of_bits(values, block_bits(values, row, column));
}

FUNCTION index_t rows_left_in_block(const BlockValues* values, index_t row) {
  return values->blocks.rows.value - divmod(&row, values->blocks.rows);
}

// For `count` elements of a row, from a column that is a multiple of that power of two.
FUNCTION void read_block_values(const BlockValues* values, index_t row, index_t column,
                                const int count, float* run) {
  if (values->blocks.format == no_values || (values->blocks.columns.value & (count - 1)) == 0) {
    const float common = block_value(values, row, column);
    UNROLL_FOR(i, count) run[i] = common;
  } else {
    UNROLL_FOR(i, count) run[i] = block_value(values, row, column + i);
  }
}

// They follow CONTRACTION_PARAMETERS in the kernels of scaled_matmul.
#define SCALE_PARAMETERS                                                                         \
  BUFFER(const u8, a_scale_data), BUFFER(const u8, b_scale_data), BUFFER(const u8, b_zero_data), \
      const FactorBlocks factor_blocks

typedef struct {
  BlockValues a_scale, b_scale, b_zero;
} FactorScales;

#define DECLARE_FACTOR_SCALES(name)                                                   \
  const FactorScales name = {block_values(a_scale_data, factor_blocks.a_scale, 0, 1), \
                             block_values(b_scale_data, factor_blocks.b_scale, 1, 1), \
                             block_values(b_zero_data, factor_blocks.b_zero, 2, 0)}
#define OPEN_FACTOR_SCALES(name) \
  OPEN(const u8, a_scale_data);  \
  OPEN(const u8, b_scale_data);  \
  OPEN(const u8, b_zero_data);   \
  DECLARE_FACTOR_SCALES(name)
