// The gradient of the weights: for each item, the dot product of its row and its slice of `table`.
// A team of neighbouring work-items, a power of two of them, shares each.
// The host defines the macros of slices.cl.

#include "backends/common/dialect/group.cl"
#include "backends/common/moves/kernels/slices.cl"

#define PLUS(a, b) ((a) + (b))
DEFINE_ALL_REDUCE(team_sum, sum_t, PLUS)

#define STEPS 4

KERNEL(GROUP_SIZE)
slices_dot(BUFFER(const Keyed, keyed), BUFFER(const index_t, sources), BUFFER(const Word, rows),
           BUFFER(WEIGHT, products), BUFFER(const Word, table), const DotShape teams,
           SLICE_PARAMETERS) {
  OPEN(const Keyed, keyed);
  OPEN(const index_t, sources);
  OPEN(const Word, rows);
  OPEN(WEIGHT, products);
  OPEN(const Word, table);
  SHARED sum_t scratch[ALL_REDUCE_SLOTS(1)];
  const int team = 1 << teams.team_shift, member = local_id() & (team - 1);
  const index_t item =
      (index_t)group_id() * (GROUP_SIZE >> teams.team_shift) + (local_id() >> teams.team_shift);

  sum_t sum = 0;
  if (item < teams.items && keyed[item].item >= 0) {
    index_t first[3] = {0, 0, sources[item] * shape.row_stride};
    SliceAxes_locate(&keys, keyed[item].key, first);
    for (index_t word = member; word < shape.count; word += STEPS * team) {
      Word a[STEPS], b[STEPS];
      UNROLL_FOR(step, STEPS) {
        index_t at[3] = {first[0], first[1], first[2]};
        SliceAxes_locate(&within, index_min(word + step * team, shape.count - 1), at);
        a[step] = table[at[IN_TARGET]];
        b[step] = rows[at[IN_ROWS]];
      }
      UNROLL_FOR(step, STEPS) {
        sum_t longer = sum;
        UNROLL_FOR(lane, LANES) {
          longer += TO_SUM(ELEMENT, a[step].lane[lane]) * TO_SUM(ELEMENT, b[step].lane[lane]);
        }
        sum = word + step * team < shape.count ? longer : sum;
      }
    }
  }
  sum = team_sum(sum, team, 1, scratch);
  if (item < teams.items && member == 0)
    products[item * teams.product_stride] = NARROW(WEIGHT, sum);
}
