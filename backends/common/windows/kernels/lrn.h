// The arguments of LRN's kernels; lrn_powers.cl has the formulas.
#pragma once

#include "backends/common/dialect/arguments.h"

// An offset in the last view is the channel.
enum { VIEW_X, VIEW_DY, VIEW_RESULT, VIEW_CHANNEL, LRN_VIEWS };

typedef struct {
  index_t items, channels, radius, run;
  index_t channel_strides[LRN_VIEWS];
} LrnShape;

typedef struct {
  real k, weight, beta, coupling;
} LrnConstants;
