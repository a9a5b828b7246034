// From a finished sum to an element of y, and the parameters that all contraction kernels share.
// `contraction_kernel` defines these, and those of contraction_index.cl, for every one of them:
//
//   Y_TYPE, BIAS_TYPE, SIDE_TYPE
//   REAL_Y, REAL_BIAS, REAL_SIDE  1 for each that is a float
//   FUSED                         0 if there is no bias, side or activation
//   SCALED                        1 if an integer sum is scaled; 0 if it is stored exactly
//   Y_RUN, Y_ALONG_COLUMNS        how many elements `store_run` writes, and which way
//   CONSTANT_SHAPE                the Shape's fields, in a kernel that is built for one shape
//   ROW_TILES                     1 for grouped_matmul; see row_tiles.h
//   SPARE_OUTPUTS                 1 if the window's last axis has more outputs than y

#include "backends/common/dialect/quantized.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/products/kernels/contraction_index.cl"

// Of one output channel, in units of y's scale. The zero point of `sum` is that of `b`.
typedef struct {
  Scale sum, bias, side;
} ChannelScales;

#define COMMON_PARAMETERS                                                                    \
  BUFFER(const A_TYPE, a), BUFFER(const B_TYPE, b), BUFFER(const BIAS_TYPE, bias),           \
      BUFFER(const SIDE_TYPE, side), BUFFER(const ChannelScales, scales), BUFFER(Y_TYPE, y), \
      const real alpha, const real side_scale, const Shape given_shape

#if ROW_TILES
#define CONTRACTION_PARAMETERS COMMON_PARAMETERS, BUFFER(const RowTile, row_tiles)
#else
#define CONTRACTION_PARAMETERS COMMON_PARAMETERS
#endif

#if ROW_TILES && !defined(CLUSTER_M)  // A persistent kernel goes through the table itself.
// The work-group's row tile becomes a whole matrix, in a shape of its own.
FUNCTION Shape shape_of_row_tile(Shape shape, GLOBAL const RowTile* row_tiles) {
  const RowTile own = row_tiles[tile_at(&shape, group_id(), 0, 0).group];
  shape.rows = own.rows;
  shape.a.group[0] = own.first_row * shape.a.outer;
  shape.y.group[0] = own.first_row * shape.y.outer;
  shape.b.group[0] *= own.group;
  return shape;
}
#define DECLARE_SHAPE                                                               \
  OPEN(const RowTile, row_tiles);                                                   \
  const Shape shape = shape_of_row_tile(given_shape, row_tiles), *const s = &shape; \
  if (s->rows == 0) return
#elif defined(CONSTANT_SHAPE)
#define DECLARE_SHAPE const Shape shape = {CONSTANT_SHAPE}, *const s = &shape
#else
#define DECLARE_SHAPE const Shape* const s = &given_shape
#endif

// Declares the shape `s` and `epilogue`.
#define DECLARE_CONTRACTION \
  DECLARE_SHAPE;            \
  const Epilogue epilogue = {bias, side, scales, y, alpha, side_scale}

// And `a` and `b`.
#define OPEN_CONTRACTION             \
  OPEN(const A_TYPE, a);             \
  OPEN(const B_TYPE, b);             \
  OPEN(const BIAS_TYPE, bias);       \
  OPEN(const SIDE_TYPE, side);       \
  OPEN(const ChannelScales, scales); \
  OPEN(Y_TYPE, y);                   \
  DECLARE_CONTRACTION

typedef struct {
  GLOBAL const BIAS_TYPE* bias;
  GLOBAL const SIDE_TYPE* side;
  GLOBAL const ChannelScales* scales;
  GLOBAL Y_TYPE* y;
  real alpha, side_scale;
} Epilogue;

// `epilogue` with its pointers moved to one group and split.
FUNCTION Epilogue at_group(const Shape* s, Epilogue epilogue, index_t group, index_t split) {
  epilogue.y += group_offset(s, &s->y, group) + split * s->split_stride;
  if (INTEGER) epilogue.scales += group_offset(s, &s->scales, group);
  if (FUSED) epilogue.bias += group_offset(s, &s->bias, group);
  if (FUSED) epilogue.side += group_offset(s, &s->side, group);
  return epilogue;
}

// And on to one row.
FUNCTION Epilogue at_output(const Shape* s, Epilogue epilogue, const Coordinates output) {
  epilogue.y += output.index * s->y.outer + spatial_offset(&s->y, output);
  if (FUSED) epilogue.bias += output.index * s->bias.outer + spatial_offset(&s->bias, output);
  if (FUSED) epilogue.side += output.index * s->side.outer + spatial_offset(&s->side, output);
  return epilogue;
}

// A spare output stands for the last that is stored.
FUNCTION Epilogue at_row(const Shape* s, const Epilogue group, index_t row) {
  Coordinates output = row_coordinates(s, row);
  if (SPARE_OUTPUTS) output.at[2] = index_min(output.at[2], s->stored_outputs - 1);
  return at_output(s, group, output);
}

FUNCTION bool is_stored(const Shape* s, index_t row, index_t end_row) {
  return row < end_row && (!SPARE_OUTPUTS || row_coordinates(s, row).at[2] < s->stored_outputs);
}

FUNCTION sum_t b_zero_point(const Shape* s, const Epilogue group, index_t column) {
  return INTEGER ? group.scales[column * s->scales.channel].sum.zero_point : 0;
}

#if !INTEGER
typedef real value_t;
#elif SCALED
typedef steps_t value_t;
#else
typedef i32 value_t;
#endif

// An element of y, but for its rounding.
FUNCTION value_t epilogue_value(const Shape* s, const Epilogue row, index_t column, sum_t sum) {
  const bool has_bias = FUSED && s->has_bias, has_side = FUSED && s->has_side;
  const BIAS_TYPE bias = has_bias ? row.bias[column * s->bias.channel] : 0;
  const SIDE_TYPE side = has_side ? row.side[channel_offset(&s->side, column)] : 0;
#if !INTEGER
  real value = row.alpha * sum;
  if (has_side) value += row.side_scale * WIDEN(SIDE_TYPE, side);
  if (has_bias) value += WIDEN(BIAS_TYPE, bias);
#elif SCALED
  const ChannelScales scales = row.scales[column * s->scales.channel];
  steps_t value = scaled(scales.sum, sum);
  if (has_side) value += REAL_SIDE ? scaled(scales.side, side) : DEQUANTIZE(scales.side, side);
  if (has_bias) value += REAL_BIAS ? scaled(scales.bias, bias) : DEQUANTIZE(scales.bias, bias);
#else
  i32 value = (u32)sum + (u32)side + (u32)bias;  // Unsigned, so that it wraps.
#endif
  if (FUSED && s->relu) value = RELU(value);
  return value;
}

FUNCTION Y_TYPE finish(const Shape* s, const Epilogue row, index_t column, sum_t sum) {
  const value_t value = epilogue_value(s, row, column, sum);
#if SCALED && !REAL_Y
  return QUANTIZE(Y_TYPE, value, (i32)s->y_zero_point);
#else
  return NARROW(Y_TYPE, value);
#endif
}

FUNCTION void store(const Shape* s, const Epilogue row, index_t column, sum_t sum) {
  row.y[channel_offset(&s->y, column)] = finish(s, row, column, sum);
}

DECLARE_VECTOR(RunY, Y_TYPE, Y_RUN)

// `first` is `group` at `row`.
FUNCTION void store_run(const Shape* s, const Epilogue group, const Epilogue first, index_t row,
                        index_t column, const sum_t* sums) {
  RunY run;
  UNROLL for (int i = 0; i < Y_RUN; ++i) {
    run.lane[i] = Y_RUN == 1 || Y_ALONG_COLUMNS
                      ? finish(s, first, column + i, sums[i])
                      : finish(s, at_row(s, group, row + i), column, sums[i]);
  }
  STORE_VECTOR(RunY, first.y + channel_offset(&s->y, column), run);
}

// An element of a factor as it enters the sum.
#define A_VALUE(stored) \
  (INTEGER ? (sum_t)(stored) - (sum_t)s->a_zero_point : (sum_t)WIDEN(A_TYPE, stored))
#define B_VALUE(stored, zero_point) \
  (INTEGER ? (sum_t)(stored) - (zero_point) : (sum_t)WIDEN(B_TYPE, stored))
