// LRN where channels lie far apart: a work-item takes LANES positions through a run of channels.
//
//   AHEAD  channels whose loads are in flight together; it divides a run that is not the last

// Feeds `count` channels from `first` on, and stores their results unless it only fills the
// history.
#define SLIDE_THROUGH(first, count, stores)                                                 \
  {                                                                                         \
    Elements xs[(count) + 1], dys[(count) + 1];                                             \
    UNROLL for (int i = 0; i < (count); ++i) {                                              \
      xs[i] = dys[i] = load_channel(x, VIEW_X, &shape, offsets, (first) + i, last);         \
      if (IS_BACKWARD) {                                                                    \
        dys[i] = load_channel(dy, VIEW_DY, &shape, offsets, (first) + i - RADIUS, last);    \
      }                                                                                     \
    }                                                                                       \
    UNROLL for (int i = 0; i < (count); ++i) {                                              \
      Elements results;                                                                     \
      UNROLL for (int lane = 0; lane < LANES; ++lane) {                                     \
        results.lane[lane] = slide(&histories[lane], &shape, (first) + i, xs[i].lane[lane], \
                                   dys[i].lane[lane], constants);                           \
      }                                                                                     \
      const index_t channel = (first) + i - LAG;                                            \
      if ((stores) && channel <= last) {                                                    \
        const index_t moved = (channel - begin) * shape.channel_strides[VIEW_RESULT];       \
        STORE_VECTOR(Elements, result + (offsets[VIEW_RESULT] + moved), results);           \
      }                                                                                     \
    }                                                                                       \
  }

KERNEL(GROUP_SIZE) lrn_planar(LRN_PARAMETERS) {
  LRN_START(offsets);
  const index_t begin = offsets[VIEW_CHANNEL], last = shape.channels - 1;
  const index_t end = least(begin + shape.run, shape.channels);
  History histories[LANES] = {{{0}}};
  SLIDE_THROUGH(begin - LAG, 2 * LAG, false)
  for (index_t next = begin; next < end; next += AHEAD) SLIDE_THROUGH(next + LAG, AHEAD, true)
}
