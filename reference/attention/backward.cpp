// With p = exp(score - lse) and delta = dy . y, a score's gradient is p * (dy . v - delta). One
// pass over tiles of queries gives dq, and a second over tiles of keys dk and dv.
#include <map>

#include "reference/attention/expect.hpp"
#include "reference/attention/sum_table.hpp"

namespace assay::reference::attention {
namespace {

/// Of a key head and all query heads that read it, or one equal to it.
struct GradientSizes {
  ScoreSizes scores;
  RowSurvey v, dy;
  double change = 0;  ///< The largest dy . v or delta.
  bool is_finite = true;

  void merge(const GradientSizes& other) {
    scores.q.merge(other.scores.q);
    dy.merge(other.dy);
    scores.product = std::max(scores.product, other.scores.product);
    scores.origin = std::max(scores.origin, other.scores.origin);
    change = std::max(change, other.change);
    is_finite &= other.is_finite;
  }
};

/// Over the pairs that one query or one key is in.
struct GradientRow {
  double terms = 0;
  double weights = 0;
  double doubt = 0;  ///< The sum of each weight times its query's doubt in delta.
};

/// The bounds of dq, or of dk and dv. Rows are those of a SumTable.
struct GradientBounds {
  ErrorModel model;
  const Problem* problem;
  int64_t rows_per_head;
  std::vector<GradientSizes> sizes;  ///< For each kind of head.
  std::vector<GradientRow> rows;

  RowBound of(char gradient, int64_t index, const Contract& contract) const {
    const GradientRow& row = rows[index];
    const GradientSizes& of = sizes[index / rows_per_head];
    const RowSurvey& factors = gradient == 'q'   ? of.scores.k
                               : gradient == 'k' ? of.scores.q
                                                 : of.dy;
    const double in_logarithm = model.score_error(of.scores, contract);
    // A score's gradient may be made from a rounded weight, and a key head's gradient from a
    // rounded one for each of its query heads.
    const bool adds_heads = gradient != 'q' && (*problem)["q"].shape[1] > (*problem)["k"].shape[1];
    const int roundings = (gradient == 'v' ? 1 : 2) + (adds_heads ? 1 : 0);
    RowBound bound = model.weighted_sum(row.terms, factors, in_logarithm, roundings, contract);
    const double lost = model.weight_underflow() * model.underflow_reach(row.terms, factors);
    const double scale = std::abs(problem->attribute<double>("scale"));
    // A score's gradient may be scaled before or after it is rounded.
    const double largest_gradient = 2 * of.change * std::max(scale, 1.0);
    if (gradient == 'v') {
      bound.absolute += lost;
    } else {
      bound.absolute +=
          scale * factors.largest * (row.doubt + row.weights * change_error(of, contract)) +
          lost * (std::max(scale, 1.0) + 2 * scale * of.change);
      bound.largest_term = scale * factors.largest * row.weights * of.change;
    }
    if (row.terms == 0) bound.reach = 0;
    if (!of.is_finite || !(in_logarithm < 1) ||
        largest_gradient > format_of((*problem)["q"].dtype).max ||
        row.weights * factors.largest * std::max(largest_gradient, 1.0) > f32_max) {
      bound.also_accepts = AlsoAccepts::anything;
    }
    return bound;
  }

  /// On (dy . v - delta) times the softcap's slope.
  double change_error(const GradientSizes& of, const Contract& contract) const {
    const double softcap = problem->attribute<double>("softcap");
    const double in_logarithm = model.score_error(of.scores, contract);
    const double in_slope = softcap == 0 ? 0 : 2 * in_logarithm / softcap + 4 * f32_roundoff;
    return 2 * model.dot_error(of.dy, of.v, (*problem)["v"].shape[3], of.change, contract) +
           2 * of.change * (in_slope + 2 * f32_roundoff);
  }
};

/// What the pairs of some queries are made from.
struct QueryRows {
  int64_t head;
  Span queries;
  Matrix q, dy, lse;
  std::span<const double> deltas;
};

struct PairTiles {
  Tile weights, gradients;
};

/// What the first pass learns of a query from its pairs.
struct ChangeTotals {
  double weighted = 0;  ///< Of dy . v - delta.
  double largest = 0;   ///< Of dy . v.
};

class Backward {
 public:
  Backward(const Problem& problem, const Inputs& inputs, DataKind kind)
      : heads_(problem, inputs),
        g_(heads_.geometry),
        scale_(problem.attribute<double>("scale")),
        of_queries_(std::make_shared<GradientBounds>(
            GradientBounds{{problem, kind}, &problem, g_.queries})),
        of_keys_(
            std::make_shared<GradientBounds>(GradientBounds{{problem, kind}, &problem, g_.keys})),
        dq_(problem["dq"], heads_.query_heads.kind_of),
        groups_(distinct_groups()),
        dk_(problem["dk"], groups_.kind_of),
        dv_(problem["dv"], groups_.kind_of) {
    const int64_t kinds = std::ssize(heads_.query_heads.distinct);
    const int64_t width = 8 * (g_.head_size + g_.value_size + 8);
    deltas_.resize(kinds * g_.queries);
    doubts_.resize(kinds * g_.queries);
    of_queries_->rows.resize(kinds * g_.queries);
    of_keys_->rows.resize(groups_.distinct.size() * g_.keys);
    piece_sizes_.resize(kinds * ceil_div(g_.queries, tile_length));
    for_each_piece(kinds, g_.queries, g_.keys * width,
                   [&](int64_t head_kind, Span queries) { pass_over_queries(head_kind, queries); });
    for_each_piece(std::ssize(groups_.distinct), g_.keys, g_.group() * g_.queries * width,
                   [&](int64_t group, Span keys) { pass_over_keys(group, keys); });
    gather_sizes();
  }

  Expected expected(const Tensor& output) {
    const char gradient = output.name.back();
    return std::move(gradient == 'q'   ? dq_
                     : gradient == 'k' ? dk_
                                       : dv_)
        .expected([bounds = gradient == 'q' ? of_queries_ : of_keys_, gradient](
                      int64_t row, const Contract& contract) {
          return bounds->of(gradient, row, contract);
        });
  }

 private:
  /// How often each kind of query head reads a key head.
  std::map<int64_t, int64_t> readers_of(int64_t key_head) const {
    std::map<int64_t, int64_t> repeats;
    for (int64_t member = 0; member < g_.group(); ++member) {
      ++repeats[heads_.query_heads.kind_of[key_head * g_.group() + member]];
    }
    return repeats;
  }

  /// Key heads have equal gradients if their readers are equal.
  EqualHeads distinct_groups() const {
    EqualHeads groups;
    std::map<std::map<int64_t, int64_t>, int64_t> kinds;
    for (int64_t key_head = 0; key_head < g_.batches * g_.key_heads; ++key_head) {
      const auto [found, is_new] = kinds.try_emplace(readers_of(key_head), std::ssize(kinds));
      if (is_new) groups.distinct.push_back(key_head);
      groups.kind_of.push_back(found->second);
    }
    return groups;
  }

  QueryRows query_rows(int64_t kind, Span queries) const {
    const int64_t head = heads_.query_heads.distinct[kind];
    return {head,
            queries,
            heads_.rows("q", head, queries),
            heads_.rows("dy", head, queries),
            heads_.rows("lse", head, queries),
            std::span(deltas_).subspan(kind * g_.queries + queries.first, queries.size())};
  }

  /// `changes` and `largest` have an entry for each query; the first may be empty.
  PairTiles pairs(const QueryRows& rows, Span keys, const Matrix& k, const Matrix& v,
                  std::span<double> largest, std::span<ChangeTotals> changes = {}) const {
    PairTiles tiles{dot_products(rows.queries, rows.q, keys, k),
                    dot_products(rows.queries, rows.dy, keys, v)};
    for (int64_t row = 0; row < rows.queries.size(); ++row) {
      if (!changes.empty()) {
        changes[row].largest =
            std::max(changes[row].largest, largest_finite(tiles.gradients.row(row)));
      }
      subtract_from(tiles.gradients.row(row), rows.deltas[row]);
    }
    Tile uncapped = changes.empty() ? Tile{} : tiles.gradients;
    make_scores(heads_, rows.head, tiles.weights, largest, &tiles.gradients);
    for (int64_t row = 0; row < rows.queries.size(); ++row) {
      make_weights(tiles.weights.row(row), rows.lse[row] == -infinity ? 0 : rows.lse[row]);
      weigh(tiles.gradients.row(row), tiles.weights.row(row));
      if (!changes.empty())
        changes[row].weighted += weigh(uncapped.row(row), tiles.weights.row(row));
    }
    return tiles;
  }

  void pass_over_queries(int64_t kind, Span queries) {
    const QueryRows rows = query_rows(kind, queries);
    const int64_t first_row = kind * g_.queries + queries.first;
    const int64_t key_head = heads_.key_head_of(rows.head);
    const Matrix y = heads_.rows("y", rows.head, queries);
    std::vector<double> delta_sizes(queries.size());
    for (int64_t at = 0; at < std::ssize(y); ++at) {
      deltas_[first_row + at / g_.value_size] += rows.dy[at] * y[at];
      delta_sizes[at / g_.value_size] += std::abs(rows.dy[at] * y[at]);
    }

    const ErrorModel& model = of_queries_->model;
    SumBlock sums(queries.size(), g_.head_size, model.kind());
    std::vector<double> largest(queries.size());
    std::vector<WeightTotals> totals(queries.size());
    std::vector<ChangeTotals> changes(queries.size());
    for (const Span keys : heads_.keys_of(key_head, queries).in_pieces(2 * tile_length)) {
      Matrix k = heads_.rows("k", key_head, keys);
      PairTiles tiles = pairs(rows, keys, k, heads_.rows("v", key_head, keys), largest, changes);
      for (int64_t row = 0; row < queries.size(); ++row) totals[row].add(tiles.weights.row(row));
      sums.add(std::move(tiles.gradients), Transposed::neither, std::move(k));
    }

    GradientSizes& sizes =
        piece_sizes_[kind * ceil_div(g_.queries, tile_length) + queries.first / tile_length];
    sizes.scores = {.q = model.survey(heads_, "q", rows.head, queries),
                    .product = largest_finite(largest),
                    .origin = largest_finite(rows.lse)};
    sizes.dy = model.survey(heads_, "dy", rows.head, queries);
    for (int64_t row = 0; row < queries.size(); ++row) {
      // A kernel may take delta from y, or from the weights; y is rounded, so the two differ.
      const double gap =
          totals[row].count == 0 ? 0 : std::abs(changes[row].weighted) / totals[row].sum;
      const double most = 2 * format_of(heads_.problem["y"].dtype).roundoff * delta_sizes[row];
      const double doubt = doubts_[first_row + row] =
          1.0625 * std::min(gap, most + model.weight_underflow() * sizes.dy.largest *
                                            static_cast<double>(g_.value_size));
      of_queries_->rows[first_row + row] = {totals[row].count, totals[row].sum,
                                            totals[row].sum * doubt};
      sizes.change = std::max({sizes.change, changes[row].largest, std::abs(rows.deltas[row])});
      sizes.is_finite &= std::isfinite(rows.deltas[row] + totals[row].sum) &&
                         !std::isnan(rows.lse[row]) && totals[row].sum < 256;
      dq_.set_row(first_row + row, sums, row, scale_);
    }
  }

  void pass_over_keys(int64_t group, Span piece) {
    const int64_t key_head = groups_.distinct[group];
    const Span keys = piece.within(heads_.readable_keys(key_head));
    if (keys.size() == 0) return;
    const int64_t first_row = group * g_.keys + keys.first;
    const Matrix k = heads_.rows("k", key_head, keys);
    const Matrix v = heads_.rows("v", key_head, keys);
    SumBlock dk(keys.size(), g_.head_size, of_keys_->model.kind());
    SumBlock dv(keys.size(), g_.value_size, of_keys_->model.kind());
    Matrix terms(keys.size()), weights(keys.size()), doubts(keys.size());
    for (const auto& [kind, count] : readers_of(key_head)) {
      const auto repeats = static_cast<double>(count);
      for (const Span queries : heads_.queries_of(key_head, keys).in_pieces(2 * tile_length)) {
        QueryRows rows = query_rows(kind, queries);
        std::vector<double> largest(queries.size());
        PairTiles tiles = pairs(rows, keys, k, v, largest);
        for (int64_t row = 0; row < queries.size(); ++row) {
          const double doubt = doubts_[kind * g_.queries + queries.first + row];
          add_to_columns(tiles.weights.row(row), repeats, doubt, terms, weights, doubts);
        }
        dk.add(std::move(tiles.gradients), Transposed::a, std::move(rows.q), repeats);
        dv.add(std::move(tiles.weights), Transposed::a, std::move(rows.dy), repeats);
      }
    }
    for (int64_t row = 0; row < keys.size(); ++row) {
      of_keys_->rows[first_row + row] = {terms[row], weights[row], doubts[row]};
      dk_.set_row(first_row + row, dk, row, scale_);
      dv_.set_row(first_row + row, dv, row, 1);
    }
  }

  void gather_sizes() {
    const ErrorModel& model = of_keys_->model;
    const EqualHeads& key_heads = heads_.key_heads;
    std::vector<GradientSizes> all(key_heads.distinct.size());
    for_each_piece(std::ssize(all), 1, 16 * g_.keys * g_.head_size, [&](int64_t kind, Span) {
      const int64_t head = key_heads.distinct[kind];
      all[kind].scores.k = model.survey(heads_, "k", head, heads_.readable_keys(head));
      all[kind].v = model.survey(heads_, "v", head, heads_.readable_keys(head));
    });
    const auto of_reader = [&](int64_t head) -> GradientSizes& {
      return all[key_heads.kind_of[heads_.key_head_of(head)]];
    };
    for (int64_t piece = 0; piece < std::ssize(piece_sizes_); ++piece) {
      const int64_t kind = piece / ceil_div(g_.queries, tile_length);
      of_reader(heads_.query_heads.distinct[kind]).merge(piece_sizes_[piece]);
    }
    for (GradientSizes& sizes : all) {
      sizes.is_finite &= !sizes.scores.q.has_non_finite && !sizes.scores.k.has_non_finite &&
                         !sizes.v.has_non_finite;
    }
    for (const int64_t head : heads_.query_heads.distinct)
      of_queries_->sizes.push_back(of_reader(head));
    for (const int64_t head : groups_.distinct)
      of_keys_->sizes.push_back(all[key_heads.kind_of[head]]);
  }

  const Heads heads_;
  const AttentionGeometry& g_;
  double scale_;
  std::shared_ptr<GradientBounds> of_queries_, of_keys_;
  SumTable dq_;
  EqualHeads groups_;
  SumTable dk_, dv_;
  std::vector<double> deltas_, doubts_;  ///< For each row of dq_.
  std::vector<GradientSizes> piece_sizes_;
};

}  // namespace

std::vector<Expected> expect_backward(const Problem& problem, const Inputs& inputs, DataKind kind) {
  Backward backward(problem, inputs, kind);
  std::vector<Expected> all;
  for (const Tensor& output : problem.outputs) all.push_back(backward.expected(output));
  return all;
}

double backward_bytes(const Problem& problem) {
  double tables = 0;
  for (const Tensor& output : problem.outputs) {
    const double heads =
        static_cast<double>(output.shape[0]) * static_cast<double>(output.shape[1]);
    tables += SumTable::bytes_for(output) + heads * (table_bytes<GradientRow>(2 * output.shape[2]) +
                                                     table_bytes<GradientSizes>(3));
  }
  // The trials get y and lse from the forward pass.
  return std::max(tables, forward_bytes(problem) + array_bytes(problem["y"]));
}

}  // namespace assay::reference::attention
