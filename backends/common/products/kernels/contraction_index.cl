// Where a contraction's elements lie.
//
//   A_TYPE, B_TYPE
//   INTEGER      1 if they are 8-bit integers, which alone have zero points and channel blocks
//   WINDOW_AXES  how many of the window's axes, counted from the last, are in use
//   HAS_GROUPS   0 if there is only one group, so that a small kernel starts sooner
//   HAS_SPLITS   the same for splits

#include "backends/common/dialect/numbers.cl"
#include "backends/common/products/kernels/contraction.h"
#include "backends/common/products/kernels/row_tiles.h"

#if INTEGER
typedef i32 sum_t;
#else
typedef real sum_t;
#endif

#define FOR_WINDOW(axis) \
  _Pragma("unroll") for (int axis = window_axes - 1; axis >= window_axes - WINDOW_AXES; --axis)

// A row as a batch index and an output position, or a depth as a channel and a tap.
typedef struct {
  index_t index, at[window_axes];
} Coordinates;

FUNCTION Coordinates row_coordinates(const Shape* s, index_t row) {
  Coordinates result = {0};
  if (WINDOW_AXES > 0) result.index = divmod(&row, s->inner_batch);
  FOR_WINDOW(axis) result.at[axis] = divmod(&row, s->window[axis].outputs);
  result.index += row;
  return result;
}

FUNCTION Coordinates depth_coordinates(const Shape* s, index_t depth) {
  Coordinates result = {0};
  if (WINDOW_AXES > 0) result.index = divmod(&depth, s->inner_channels);
  FOR_WINDOW(axis) result.at[axis] = divmod(&depth, s->window[axis].taps);
  result.index += depth;
  return result;
}

FUNCTION index_t group_offset(const Shape* s, const Strides* strides, index_t group) {
  if (ROW_TILES) return strides->group[0];  // See shape_of_row_tile.
  index_t offset = 0;
  _Pragma("unroll") for (int axis = 0; axis < max_group_axes; ++axis) {
    if (HAS_GROUPS && axis < s->group_rank)
      offset += divmod(&group, s->group_axes[axis]) * strides->group[axis];
  }
  return offset;
}

FUNCTION index_t channel_offset(const Strides* strides, index_t channel) {
  if (!INTEGER) return channel * strides->channel;
  const index_t block = channel >> strides->block_shift;
  return block * strides->channel + channel - (block << strides->block_shift);
}

FUNCTION index_t spatial_offset(const Strides* strides, const Coordinates position) {
  index_t offset = 0;
  FOR_WINDOW(axis) offset += position.at[axis] * strides->spatial[axis];
  return offset;
}

FUNCTION index_t b_depth_offset(const Shape* s, const Coordinates depth) {
  return channel_offset(&s->b, depth.index) + spatial_offset(&s->b, depth);
}

// Without input dilation, both the position and the offset of an element of `a` are a part for its
// row plus a part for its depth. Tiled kernels work out each part once, and reuse it.
typedef struct {
  index_t offset, at[window_axes];
} Part;

FUNCTION Part a_row_part(const Shape* s, index_t row) {
  const Coordinates output = row_coordinates(s, row);
  Part part = {output.index * s->a.outer};
  FOR_WINDOW(axis) {
    part.at[axis] = output.at[axis] * s->window[axis].stride - s->window[axis].pad;
    part.offset += part.at[axis] * s->a.spatial[axis];
  }
  return part;
}

FUNCTION Part a_depth_part(const Shape* s, index_t depth) {
  const Coordinates tap = depth_coordinates(s, depth);
  Part part = {channel_offset(&s->a, tap.index)};
  FOR_WINDOW(axis) {
    part.at[axis] = tap.at[axis] * s->window[axis].dilation;
    part.offset += part.at[axis] * s->a.spatial[axis];
  }
  return part;
}

FUNCTION bool is_inside(const Shape* s, const Part row, const Part depth) {
  bool inside = true;
  FOR_WINDOW(axis) inside &= is_within(row.at[axis] + depth.at[axis], s->window[axis].input);
  return inside;
}

// The general case, input dilation included: false if the tap meets padding or a gap.
FUNCTION bool locate_tap(const Shape* s, const Coordinates output, const Coordinates tap,
                         index_t* offset) {
  bool inside = true;
  *offset = output.index * s->a.outer;
  FOR_WINDOW(axis) {
    const WindowAxis window = s->window[axis];
    index_t at = output.at[axis] * window.stride + tap.at[axis] * window.dilation - window.pad;
    if (window.input_dilation > 1) {
      inside &= at % window.input_dilation == 0;
      at /= window.input_dilation;
    }
    inside &= at >= 0 && at < window.input;
    *offset += at * s->a.spatial[axis];
  }
  return inside;
}

// One element of y.
typedef struct {
  index_t group, row, column;
} Element;

// Numbers `rows` x `columns` things of each group in the order that y's elements lie in.
FUNCTION Element element_among(const Shape* s, index_t flat, index_t rows, index_t columns) {
  const index_t per_row = s->groups * columns;
  const index_t channel = s->y_along_columns ? flat % per_row : flat / rows;
  const Element element = {channel / columns, s->y_along_columns ? flat / per_row : flat % rows,
                           channel % columns};
  return element;
}

FUNCTION Element element_at(const Shape* s, index_t flat) {
  return element_among(s, flat, s->rows, s->columns);
}

// One work-group's share: a tile of y, and the stretch of depth that it sums.
typedef struct {
  index_t group, row, column, split, depth_begin, depth_end;
} Tile;

FUNCTION Tile tile_at(const Shape* s, index_t flat, int tile_m, int tile_n) {
  index_t band = HAS_GROUPS || HAS_SPLITS ? divmod(&flat, s->grid.per_matrix) : flat;
  index_t down = divmod(&band, s->grid.per_band);
  const Divisor whole_band = {band_width, 1, 3};
  const index_t across = divmod(&down, band == s->grid.last_band ? s->grid.last_width : whole_band);
  const index_t group = HAS_GROUPS ? divmod(&flat, s->grid.groups) : 0;
  const index_t split = HAS_SPLITS ? flat : 0;
  const Tile tile = {group,
                     down * tile_m,
                     (band * band_width + across) * tile_n,
                     split,
                     split * s->split_depth,
                     HAS_SPLITS ? index_min(s->depth, (split + 1) * s->split_depth) : s->depth};
  return tile;
}
