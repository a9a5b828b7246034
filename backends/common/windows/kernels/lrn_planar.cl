// LRN where channels lie far apart: a work-item takes LANES positions through a run of channels.
//
//   AHEAD  channels whose loads are in flight together
//   and the macros of lrn_slide.cl

#include "backends/common/windows/kernels/lrn_slide.cl"

// A run's channels, in the order in which they are taken.
typedef struct {
  index_t first, count;
  int step;
} Walk;

#define MOST_AT_ONCE (AHEAD > 2 * LAG ? AHEAD : 2 * LAG)

// Makes the results `done` to `done + count` of the walk. Those below 0 only fill the histories.
FUNCTION void slide_through(History* histories, const Walk walk, const index_t done,
                            const int count, GLOBAL const X_TYPE* x, GLOBAL const X_TYPE* dy,
                            GLOBAL X_TYPE* result, const LrnShape* shape, const index_t* offsets,
                            const LrnConstants constants) {
  const index_t newest = walk.first + (done + LAG) * walk.step, last = shape->channels - 1;
  Elements xs[MOST_AT_ONCE], dys[MOST_AT_ONCE];
  UNROLL_FOR(i, count) {
    xs[i] = load_channel(x, VIEW_X, shape, offsets, newest + i * walk.step, last);
    dys[i] = IS_BACKWARD ? load_channel(dy, VIEW_DY, shape, offsets,
                                        newest + (i - RADIUS) * walk.step, last)
                         : xs[i];
  }
  UNROLL_FOR(i, count) {
    const index_t channel = newest + i * walk.step;
    Elements results;
    UNROLL_FOR(lane, LANES) {
      results.lane[lane] = slide(&histories[lane], shape, channel, walk.step, xs[i].lane[lane],
                                 dys[i].lane[lane], constants);
    }
    if (done >= 0 && done + i < walk.count) {
      const index_t distance = channel - LAG * walk.step - offsets[VIEW_CHANNEL];
      STORE_VECTOR(Elements,
                   result + (offsets[VIEW_RESULT] + distance * shape->channel_strides[VIEW_RESULT]),
                   results);
    }
  }
}

KERNEL(GROUP_SIZE) lrn_planar(LRN_PARAMETERS) {
  LRN_START(offsets);
  const index_t begin = offsets[VIEW_CHANNEL], count = index_min(shape.run, shape.channels - begin);
  // Every other run goes downwards. Two runs then read the channels that they share at about the
  // same time, and the second finds them in the cache. A run's length is a power of two.
  const bool descends = (begin & shape.run) != 0;
  const Walk walk = {descends ? begin + count - 1 : begin, count, descends ? -1 : 1};
  History histories[LANES] = {{{0}}};
  slide_through(histories, walk, -2 * LAG, 2 * LAG, x, dy, result, &shape, offsets, constants);
  for (index_t done = 0; done < count; done += AHEAD) {
    slide_through(histories, walk, done, AHEAD, x, dy, result, &shape, offsets, constants);
  }
}
