// A direct convolution for a CONSTANT_SHAPE with few channels. A work-item computes STRIP outputs,
// one below another, for each of STRIP_COLUMNS columns, so it loads each input once for all the
// taps that meet it. Neighbouring items still touch neighbouring addresses in either layout.
//
//   STRIP, STRIP_COLUMNS                   divide the outputs of window axis 1, and the columns
//   DOWN_TAPS, DOWN_STRIDE, DOWN_DILATION  of that axis; no axis has input dilation

#include "backends/common/products/kernels/epilogue.cl"

#define SPAN ((STRIP - 1) * DOWN_STRIDE + (DOWN_TAPS - 1) * DOWN_DILATION + 1)

KERNEL(GROUP_SIZE) strip(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const index_t flat = global_id();
  const index_t strips = s->rows / STRIP, blocks = s->columns / STRIP_COLUMNS;
  if (flat >= s->groups * strips * blocks) return;
  const Element item = element_among(s, flat, strips, blocks);
  const index_t line = s->inner_batch.value * s->window[2].outputs.value;
  const index_t first_row = item.row / line * line * STRIP + item.row % line;
  const index_t first_column = item.column * STRIP_COLUMNS;

  const Epilogue group = at_group(s, epilogue, item.group, 0);
  GLOBAL const A_TYPE* const a_group = a + group_offset(s, &s->a, item.group);
  GLOBAL const B_TYPE* const b_group = b + group_offset(s, &s->b, item.group);
  const Part corner = a_row_part(s, first_row);

  sum_t sums[STRIP][STRIP_COLUMNS] = {{0}};
  for (index_t channel = 0; channel < s->channels; ++channel) {
    for (index_t z = 0; z < s->window[0].taps.value; ++z) {
      for (index_t u = 0; u < s->window[2].taps.value; ++u) {
        sum_t inputs[SPAN];
        UNROLL for (int down = 0; down < SPAN; ++down) {
          const Coordinates at = {channel,
                                  {z * s->window[0].dilation, down, u * s->window[2].dilation}};
          const Part part = {channel_offset(&s->a, channel) + spatial_offset(&s->a, at),
                             {at.at[0], at.at[1], at.at[2]}};
          inputs[down] =
              is_inside(s, corner, part) ? A_VALUE(a_group[corner.offset + part.offset]) : 0;
        }
        UNROLL for (int j = 0; j < STRIP_COLUMNS; ++j) {
          const index_t column = first_column + j;
          UNROLL for (int v = 0; v < DOWN_TAPS; ++v) {
            const Coordinates tap = {channel, {z, v, u}};
            const B_TYPE stored = b_group[column * s->b.outer + b_depth_offset(s, tap)];
            const sum_t weight = B_VALUE(stored, b_zero_point(s, group, column));
            UNROLL for (int i = 0; i < STRIP; ++i) {
              sums[i][j] += inputs[i * DOWN_STRIDE + v * DOWN_DILATION] * weight;
            }
          }
        }
      }
    }
  }

  UNROLL for (int i = 0; i < STRIP; ++i) {
    const Epilogue row = at_row(s, group, first_row + i * line);
    UNROLL for (int j = 0; j < STRIP_COLUMNS; ++j) store(s, row, first_column + j, sums[i][j]);
  }
}
