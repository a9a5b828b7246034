// A consumer of the backward kernel: one warpgroup, which keeps dk and dv of 64 keys in registers.
// With S the scores and P their weights, a step takes five products:
//
//   S' = k q'    dP' = v dy'    dv += P' dy    dk += dS' q    dq += dS k
//
// where dS = P * (dP - sum(y * dy)), and ' transposes. Made that way round, P' and dS' are left
// factors as they lie in registers. Only dS passes through shared memory, where the two consumers
// join their keys, so that each adds half of the step's dq to the sums in the workspace.
//
//   OWN_HEAD_SIZE, OWN_VALUE_SIZE  the columns of dk and dv that a consumer has
//   IS_SPLIT                       1 if several tiles have the same keys, and so add dk and dv to
//                                  such sums too

#include "backends/cuda/hopper/attention/kernels/backward_tile.cu"
#include "backends/cuda/hopper/attention/kernels/gradient_sums.cu"
#include "backends/cuda/hopper/attention/kernels/softmax.cu"
#include "backends/cuda/hopper/attention/kernels/store_rows.cu"
#include "backends/cuda/hopper/kernels/warpgroups.cu"

DEFINE_WGMMA(multiply_over_columns, TILE_M, ELEMENT, ELEMENT, 0, 0)
DEFINE_WGMMA(add_to_dk, OWN_HEAD_SIZE, ELEMENT, ELEMENT, 0, 1)
DEFINE_WGMMA(add_to_dv, OWN_VALUE_SIZE, ELEMENT, ELEMENT, 0, 1)
DEFINE_WGMMA(multiply_over_keys, 64, ELEMENT, ELEMENT, 1, 1)

struct Gradients {
  const AttentionGradients& strides;
  ELEMENT *dk, *dv;
  GradientSums<HEAD_SIZE> dq_sums, dk_sums;
  GradientSums<VALUE_SIZE> dv_sums;
};

struct Consumer {
  using Scores = float[TILE_M / 8][4];
  using Factor = u32[TILE_M / 16][4];
  // dq is made in pieces of 64 x 64.
  static constexpr int own_pieces = TILE_M / 64 * Keys::count / 2;

  const Inputs& in;
  const BackwardShape& backward;
  const Gradients& out;
  const SharedMemory shared;
  const int index;
  KeyRing keys = shared.keys();
  QueryRing queries = shared.queries();
  u32 exchange = 0;  // Steps take two buffers for dS in turn, so one barrier a step is enough.

  Tile tile;
  Band band;
  float dk[OWN_HEAD_SIZE / 8][4], dv[OWN_VALUE_SIZE / 8][4];

  FUNCTION int own_row() const { return shares_keys ? 0 : 64 * index; }
  FUNCTION int own_column(int columns) const { return shares_keys ? index * columns : 0; }
  FUNCTION int key(int row) const { return tile.key + own_row() + fragment_row() + 8 * row; }

  template <int Depth, class Left, class Right>
  FUNCTION void start_over_columns(Scores& products, Left left, Right right) const {
    wgmma_fence();
    UNROLL_FOR(step, Depth / 16) {
      multiply_over_columns(products, left.from(own_row(), 0).columns(step), right.columns(step),
                            step > 0);
    }
    wgmma_commit();
  }

  FUNCTION void start_dv(Factor& weights) {
    const auto dy = queries.dy().from(0, own_column(OWN_VALUE_SIZE) / 64);
    fence_registers(weights);
    wgmma_fence();
    UNROLL_FOR(step, TILE_M / 16) add_to_dv(dv, weights[step], dy.rows(step), 1);
    wgmma_commit();
  }

  FUNCTION void start_dk(Factor& score_gradients) {
    const auto q = queries.q().from(0, own_column(OWN_HEAD_SIZE) / 64);
    fence_registers(score_gradients);
    wgmma_fence();
    UNROLL_FOR(step, TILE_M / 16) add_to_dk(dk, score_gradients[step], q.rows(step), 1);
    wgmma_commit();
  }

  FUNCTION void start_dq(float (&dq)[8][4], int piece) const {
    const auto left = shared.score_gradients(exchange).from(0, piece / Keys::count);
    const auto right = keys.k().from(0, piece % Keys::count);
    wgmma_fence();
    UNROLL_FOR(step, TILE_N / 16)
      multiply_over_keys(dq, left.rows(step), right.rows(step), step > 0);
    wgmma_commit();
  }

  // Of a fragment's two queries: their origins from `run` 0, and their sums of y * dy from 1.
  FUNCTION float2 row_terms(int run, int fragment) const {
    const u32 at = 4 * (run * TILE_M + 8 * fragment + fragment_column());
    return *(const float2*)__cvta_shared_to_generic(shared.row_terms(queries.index) + at);
  }

  // Outside the band, where the score is -inf, the mask may hold anything.
  FUNCTION float masked(const Step step, int query, int row, float score) const {
    const MASK_ENTRY* entry = queries.mask().at(query, key(row) - tile.key);
    const float result =
        STAGES_MASK ? with_mask_entry(in, entry, score)
                    : with_mask(in, tile.batch, step.head, step.query + query, key(row), score);
    return MASK_KIND > BOOL_MASK && score == MINUS_INFINITY ? score : result;
  }

  // Makes the weights, and leaves in `scores` their derivatives by the scaled products.
  FUNCTION void weigh(Scores& scores, Factor& weights, const Step step) const {
    scale_and_cap(in, scores);
    band.apply(scores, step.query);
    UNROLL_FOR(j, TILE_M / 8) {
      const float2 origins = row_terms(0, j);
      float weight[4];
      UNROLL_FOR(i, 4) {
        const float capped = scores[j][i], origin = i % 2 ? origins.y : origins.x;
        const float score = masked(step, 8 * j + fragment_column() + i % 2, i / 2, capped);
        weight[i] = flushed_exp2(SCALES_FIRST ? (score - origin) * LOG2_E
                                              : fmaf(score, in.scoring.scale * LOG2_E, -origin));
        // Outside the band the softcap's slope would be -inf.
        const float ratio = capped * (1 / in.scoring.softcap);
        scores[j][i] = HAS_SOFTCAP ? weight[i] * fmaxf(fmaf(-ratio, ratio, 1), 0) : weight[i];
      }
      UNROLL_FOR(row, 2) {
        weights[j / 2][j % 2 * 2 + row] = ROUND_PAIR(ELEMENT, weight[2 * row], weight[2 * row + 1]);
      }
    }
  }

  FUNCTION void take_step(const Step step) {
    Scores scores, weight_gradients;
    Factor weights, score_gradients;
    queries.wait_until_full();
    start_over_columns<HEAD_SIZE>(scores, keys.k(), queries.q());
    start_over_columns<VALUE_SIZE>(weight_gradients, keys.v(), queries.dy());
    wgmma_wait<1>();
    fence_registers(scores);
    weigh(scores, weights, step);
    wgmma_wait<0>();
    fence_registers(weight_gradients);
    UNROLL_FOR(j, TILE_M / 8) {
      const float2 dots = row_terms(1, j);
      UNROLL_FOR(i, 4) scores[j][i] *= weight_gradients[j][i] - (i % 2 ? dots.y : dots.x);
    }
    round_fragments(score_gradients, scores);
    start_dv(weights);
    UNROLL_FOR(i, TILE_M / 16) {
      store_matrices(shared.score_gradients(exchange).from(64 * index, 0).matrix_line(i),
                     score_gradients[i]);
    }
    fence_async_proxy();
    named_barrier_wait(1, 256);

    UNROLL_FOR(i, own_pieces) {
      const int piece = index * own_pieces + i;
      float dq[8][4];
      start_dq(dq, piece);
      if (i == own_pieces - 1) {
        // Last, so that it runs while dq is added.
        start_dk(score_gradients);
        wgmma_wait<1>();
      } else {
        wgmma_wait<0>();
      }
      fence_registers(dq);
      out.dq_sums.add(step.flat_row(*in.shape, backward, tile) + piece / Keys::count * 64,
                      piece % Keys::count * 64, dq);
    }
    wgmma_wait<0>();
    fence_registers(dk);
    fence_registers(dv);
    release_stage(queries);
    exchange ^= 1;
  }

  template <int Fragments, class Sums>
  FUNCTION void store(const float (&gradient)[Fragments][4], ELEMENT* to,
                      const AttentionStrides& strides, int columns, Sums sums, float factor) const {
    const int column = own_column(8 * Fragments);
    if (IS_SPLIT) {
      const i64 flat_head = tile.batch * in.shape->key_heads + tile.key_head;
      return sums.add(flat_head * backward.padded_keys + tile.key + own_row(), column, gradient);
    }
    UNROLL_FOR(row, 2) {
      const bool exists = key(row) < in.shape->keys;
      store_row(to + row_offset(strides, tile.batch, tile.key_head, exists ? key(row) : 0) + column,
                exists ? columns - column : 0, gradient, row, factor, false);
    }
  }

  FUNCTION void run() {
    for (TileQueue<Tile> tiles = shared.tiles(); tiles.pop(tile);) {
      FOR_EACH_SUM(j, i, OWN_HEAD_SIZE / 8) dk[j][i] = 0;
      FOR_EACH_SUM(j, i, OWN_VALUE_SIZE / 8) dv[j][i] = 0;
      if (tile.first_step < tile.end_step) {
        UNROLL_FOR(row, 2) {
          band.set(row, key(row) < tile.length
                            ? queries_of_keys(in.shape, tile.length, key(row), key(row))
                            : Span{});
        }
        keys.wait_until_full();
        for_each_step(*in.shape, backward, tile, [&](const Step step) { take_step(step); });
        release_stage(keys);
      }
      // A weight of 0 does not hide a NaN in q or dy, but past the length the gradients must be 0.
      UNROLL_FOR(row, 2) {
        if (!HAS_LENGTHS || key(row) < tile.length) continue;
        UNROLL_FOR(j, OWN_HEAD_SIZE / 8) dk[j][2 * row] = dk[j][2 * row + 1] = 0;
        UNROLL_FOR(j, OWN_VALUE_SIZE / 8) dv[j][2 * row] = dv[j][2 * row + 1] = 0;
      }
      store(dk, out.dk, out.strides.dk, in.shape->head_size, out.dk_sums, in.scoring.scale);
      store(dv, out.dv, out.strides.dv, in.shape->value_size, out.dv_sums, 1);
    }
  }
};
