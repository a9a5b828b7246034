// The gradients of a norm in one pass. A team holds a row of x and of dy in registers, and writes
// dx. It goes on to further rows, in which each member keeps the same columns, and so adds up its
// share of dgain and dbias in registers too. Each work-group leaves one row of those sums, which a
// second launch adds up. A long row is shared by a team in each work-group of a cluster.
//
//   CENTRES      1 for layer_norm
//   TEAM         the work-items that share a row; each has STEPS vectors of LANES elements
//   LOADS_AHEAD  1 if the registers can hold the next row too. If not, the cache is asked for it
//   X_TYPE, GAIN_TYPE, HAS_GAIN, HAS_DGAIN, HAS_DBIAS, PACKS, GROUP_SIZE, RESIDENTS, CLUSTER

#include "backends/common/dialect/cluster.cl"
#include "backends/common/dialect/group.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/reductions/kernels/norm_backward.h"

#define TEAMS (GROUP_SIZE / TEAM)
#define cluster_id() (group_id() / CLUSTER)
#define OF_ALL_PARTS(combine, value) \
  CLUSTER_REDUCE(&cluster, combine, value, local_id() % TEAM, local_id() / TEAM, TEAMS)

DECLARE_VECTOR(Vector, X_TYPE, LANES)
DECLARE_VECTOR(Gains, GAIN_TYPE, LANES)
DECLARE_VECTOR(Reals, real, LANES)
// Narrow lanes stay in whole registers until they are used.
#if PACKS
DECLARE_VECTOR(Packed, u32, sizeof(Vector) / 4)
#else
typedef Vector Packed;
#endif

FUNCTION Reals widened(Packed packed) {
#if PACKS
  PREFER_PACKED(Packed, packed)
#endif
  union {
    Packed packed;
    Vector lanes;
  } vector = {packed};
  Reals reals;
  UNROLL_FOR(lane, LANES) reals.lane[lane] = WIDEN(X_TYPE, vector.lanes.lane[lane]);
  return reals;
}

FUNCTION Reals times_gain(Reals dy, GLOBAL const GAIN_TYPE* gain, const index_t column) {
  if (!HAS_GAIN) return dy;
  const Gains gains = LOAD_VECTOR(Gains, gain + column);
  UNROLL_FOR(lane, LANES) dy.lane[lane] *= WIDEN(GAIN_TYPE, gains.lane[lane]);
  return dy;
}

// Sums over a row, where `centred` is x less its mean, and `slope` is dy times the gain.
typedef struct {
  real squares;   // Of centred.
  real products;  // Of centred and slope.
#if CENTRES
  real slopes;
#endif
} Moments;

FUNCTION Moments add_moments(Moments a, const Moments b) {
  a.squares += b.squares;
  a.products += b.products;
#if CENTRES
  a.slopes += b.slopes;
#endif
  return a;
}
FUNCTION real add_reals(const real a, const real b) { return a + b; }
FUNCTION Reals add_lanes(Reals a, const Reals b) {
  UNROLL_FOR(lane, LANES) a.lane[lane] += b.lane[lane];
  return a;
}
DEFINE_ALL_REDUCE(row_sum, real, add_reals)
DEFINE_ALL_REDUCE(row_moments, Moments, add_moments)
DEFINE_ALL_REDUCE(sum_of_teams, Reals, add_lanes)

FUNCTION index_t column_of(const int step) {
  return ((step * CLUSTER + group_id() % CLUSTER) * TEAM + local_id() % TEAM) * LANES;
}

// A member's share of one row. What lies past the row's end is zero.
typedef struct {
  Packed x[STEPS], dy[STEPS];
} Share;

FUNCTION Share load_share(GLOBAL const X_TYPE* x, GLOBAL const X_TYPE* dy, const NormRows* shape,
                          const index_t row) {
  Share share;
  UNROLL_FOR(step, STEPS) {
    const Packed zeros = {{0}};
    share.x[step] = share.dy[step] = zeros;
    if (row >= shape->rows || column_of(step) >= shape->length) continue;
    share.x[step] = LOAD_VECTOR(Packed, x + row * shape->x_pitch + column_of(step));
    share.dy[step] = LOAD_VECTOR(Packed, dy + row * shape->dy_pitch + column_of(step));
  }
  return share;
}

FUNCTION void prefetch_share(GLOBAL const X_TYPE* x, GLOBAL const X_TYPE* dy, const NormRows* shape,
                             const index_t row) {
#if HAS_PTX
  UNROLL_FOR(step, STEPS) {
    if (row >= shape->rows || column_of(step) >= shape->length) continue;
    asm volatile("prefetch.global.L2 [%0];" ::"l"(x + row * shape->x_pitch + column_of(step)));
    asm volatile("prefetch.global.L2 [%0];" ::"l"(dy + row * shape->dy_pitch + column_of(step)));
  }
#endif
}

FUNCTION void store_column_sums(GLOBAL real* parts, const Reals* sums, const index_t length,
                                SHARED_POINTER Reals* scratch) {
  UNROLL_FOR(step, STEPS) {
    const Reals total = TEAMS > 1 ? sum_of_teams(sums[step], TEAMS, TEAM, scratch) : sums[step];
    if (local_id() < TEAM && column_of(step) < length) {
      STORE_VECTOR(Reals, parts + cluster_id() * length + column_of(step), total);
    }
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS)
CLUSTER_SHAPE
norm_backward(BUFFER(const X_TYPE, x), BUFFER(const GAIN_TYPE, gain), BUFFER(const X_TYPE, dy),
              BUFFER(X_TYPE, dx), BUFFER(real, dgain_parts), BUFFER(real, dbias_parts),
              const real epsilon, const real per_element, const NormRows shape) {
  OPEN(const X_TYPE, x);
  OPEN(const GAIN_TYPE, gain);
  OPEN(const X_TYPE, dy);
  OPEN(X_TYPE, dx);
  OPEN(real, dgain_parts);
  OPEN(real, dbias_parts);
  SHARED real sum_scratch[ALL_REDUCE_SLOTS(1)];
  SHARED Moments moment_scratch[ALL_REDUCE_SLOTS(1)];
  SHARED Reals column_scratch[TEAMS > 1 ? ALL_REDUCE_SLOTS(TEAM) : 1];
  Cluster cluster = join_cluster();
  Reals dgain[STEPS], dbias[STEPS];
  UNROLL_FOR(step, STEPS)
    UNROLL_FOR(lane, LANES) dgain[step].lane[lane] = dbias[step].lane[lane] = 0;

  const index_t stride = shape.clusters * TEAMS;
  Share next;
  if (LOADS_AHEAD) next = load_share(x, dy, &shape, cluster_id() * TEAMS + local_id() / TEAM);
  for (index_t first = cluster_id() * TEAMS; first < shape.rows; first += stride) {
    const index_t row = first + local_id() / TEAM;
    const Share share = LOADS_AHEAD ? next : load_share(x, dy, &shape, row);
    if (LOADS_AHEAD) {
      next = load_share(x, dy, &shape, row + stride);
    } else {
      prefetch_share(x, dy, &shape, row + stride);
    }

    real mean = 0;
#if CENTRES
    UNROLL_FOR(step, STEPS) {
      const Reals values = widened(share.x[step]);
      UNROLL_FOR(lane, LANES) mean += values.lane[lane];
    }
    mean = OF_ALL_PARTS(add_reals, row_sum(mean, TEAM, 1, sum_scratch)) * per_element;
#endif

    Moments sums = {0};
    UNROLL_FOR(step, STEPS) {
      if (column_of(step) >= shape.length) continue;
      const Reals values = widened(share.x[step]);
      const Reals slopes = times_gain(widened(share.dy[step]), gain, column_of(step));
      UNROLL_FOR(lane, LANES) {
        const real centred = values.lane[lane] - mean;
        sums.squares += centred * centred;
        sums.products += centred * slopes.lane[lane];
#if CENTRES
        sums.slopes += slopes.lane[lane];
#endif
      }
    }
    sums = OF_ALL_PARTS(add_moments, row_moments(sums, TEAM, 1, moment_scratch));
    const real scale = rsqrt(sums.squares * per_element + epsilon);
    const real along = sums.products * scale * per_element;

    UNROLL_FOR(step, STEPS) {
      if (row >= shape.rows || column_of(step) >= shape.length) continue;
      const Reals values = widened(share.x[step]), outer = widened(share.dy[step]);
      const Reals slopes = times_gain(outer, gain, column_of(step));
      Vector results;
      UNROLL_FOR(lane, LANES) {
        const real normalised = (values.lane[lane] - mean) * scale;
        real slope = slopes.lane[lane] - normalised * along;
#if CENTRES
        slope -= sums.slopes * per_element;
#endif
        results.lane[lane] = NARROW(X_TYPE, scale * slope);
        dgain[step].lane[lane] += outer.lane[lane] * normalised;
        dbias[step].lane[lane] += outer.lane[lane];
      }
      STORE_VECTOR(Vector, dx + row * shape.dx_pitch + column_of(step), results);
    }
  }
  if (HAS_DGAIN) store_column_sums(dgain_parts, dgain, shape.length, column_scratch);
  if (HAS_DBIAS) store_column_sums(dbias_parts, dbias, shape.length, column_scratch);
}
