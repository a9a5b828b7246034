#include "reference/attention/expect.hpp"
#include "reference/attention/sum_table.hpp"

namespace assay::reference::attention {
namespace {

/// What one query's bounds are made from.
struct SoftmaxRow {
  double terms = 0;
  double weight_norm = 0;  ///< Of the weights that add up to 1.
  double product = 0;      ///< The largest scaled one.
  double greatest = -infinity;
};

struct ForwardSurveys {
  RowSurvey q, k, v;
};

/// The bounds of y and lse. Rows are those of a SumTable.
struct ForwardBounds {
  ErrorModel model;
  int64_t queries;
  std::vector<ForwardSurveys> surveys;  ///< For each kind of query head.
  std::vector<SoftmaxRow> rows;

  double in_logarithm(int64_t row, const Contract& contract) const {
    const ForwardSurveys& of = surveys[row / queries];
    return model.score_error({of.q, of.k, rows[row].product, std::abs(rows[row].greatest)},
                             contract) +
           model.rescaling_error(rows[row].terms);
  }

  /// A masked NaN stays NaN where -inf is added to it, or 0 multiplies it.
  AlsoAccepts openness(int64_t row, bool reads_values, const Contract& contract) const {
    const ForwardSurveys& of = surveys[row / queries];
    const bool overflows =
        rows[row].terms > 0 &&
        (rows[row].product > f32_max / 2 || std::isinf(in_logarithm(row, contract)) ||
         (reads_values && rows[row].terms * of.v.largest > f32_max / 256));
    if (overflows) return AlsoAccepts::anything;
    const bool may_be_nan = of.k.has_non_finite || (reads_values && of.v.has_non_finite) ||
                            (of.q.has_non_finite && rows[row].terms == 0);
    return may_be_nan ? AlsoAccepts::nan : AlsoAccepts::none;
  }

  RowBound of_y(int64_t row, const Contract& contract) const {
    const double terms = rows[row].terms;
    const RowSurvey& v = surveys[row / queries].v;
    RowBound bound = model.weighted_sum(terms, v, in_logarithm(row, contract), 1, contract);
    // The weights' errors are in their total too, which has its own roundings besides.
    bound.by_value +=
        bound.by_spread * (model.kind() == DataKind::random ? rows[row].weight_norm : 1) +
        ErrorModel::drift(terms, contract) + terms * model.weight_underflow();
    bound.absolute += model.weight_underflow() * model.underflow_reach(terms, v);
    // However wrong the weights, y is a mean of the values.
    bound.reach = terms == 0 ? 0 : v.largest * 17 / 16;
    bound.also_accepts = openness(row, true, contract);
    bound.largest_term = v.largest;
    return bound;
  }

  RowBound of_lse(int64_t row, const Contract& contract) const {
    const double terms = rows[row].terms;
    RowBound bound{.of_sum = RoundingBound({}, {}), .by_value = 8 * f32_roundoff};
    bound.also_accepts = openness(row, false, contract);
    if (terms == 0) return bound;
    // The total may be of the weights as the second product takes them.
    const double roundoff = model.weight_roundoff() + (contract.operand_bits != 0 ? 0x1p-10 : 0);
    bound.absolute = in_logarithm(row, contract) + (terms > 1 ? roundoff : 0) +
                     ErrorModel::drift(terms + 8, contract) + terms * model.weight_underflow();
    // In base 2, such scores overflow.
    if (rows[row].greatest < -f32_max / 2) bound.absolute = infinity;
    return bound;
  }
};

/// A weight of 0 must not meet a NaN, so values that are not finite are added one by one.
void add_values(SumBlock& sums, Tile weights, Matrix values, bool has_non_finite) {
  const int64_t width = std::ssize(values) / weights.keys.size();
  for (int64_t at = 0; has_non_finite && at < std::ssize(values); ++at) {
    if (std::isfinite(values[at])) continue;
    for (int64_t row = 0; row < weights.queries.size(); ++row) {
      if (weights.row(row)[at / width] != 0) sums.sum(row, at % width) += values[at];
    }
    values[at] = 0;
  }
  sums.add(std::move(weights), Transposed::neither, std::move(values));
}

class Forward {
 public:
  Forward(const Problem& problem, const Inputs& inputs, DataKind kind)
      : heads_(problem, inputs),
        g_(heads_.geometry),
        bounds_(std::make_shared<ForwardBounds>(ForwardBounds{{problem, kind}, g_.queries})),
        y_(problem["y"], heads_.query_heads.kind_of) {
    if (const Tensor* lse = problem.find("lse")) lse_.emplace(*lse, heads_.query_heads.kind_of);
    const int64_t kinds = std::ssize(heads_.query_heads.distinct);
    bounds_->rows.resize(kinds * g_.queries);
    survey_heads();
    for_each_piece(kinds, g_.queries, 4 * g_.keys * (g_.head_size + g_.value_size + 8),
                   [&](int64_t head_kind, Span queries) { attend(head_kind, queries); });
  }

  Expected expected(const Tensor& output) {
    const bool is_y = output.name == "y";
    return std::move(is_y ? y_ : lse_.value())
        .expected([bounds = bounds_, is_y](int64_t row, const Contract& contract) {
          return is_y ? bounds->of_y(row, contract) : bounds->of_lse(row, contract);
        });
  }

 private:
  void survey_heads() {
    const ErrorModel& model = bounds_->model;
    std::vector<ForwardSurveys> of_keys(heads_.key_heads.distinct.size());
    for_each_piece(std::ssize(of_keys), 1, 16 * g_.keys * g_.head_size, [&](int64_t kind, Span) {
      const int64_t head = heads_.key_heads.distinct[kind];
      of_keys[kind].k = model.survey(heads_, "k", head, heads_.readable_keys(head));
      of_keys[kind].v = model.survey(heads_, "v", head, heads_.readable_keys(head));
    });
    std::vector<ForwardSurveys>& all = bounds_->surveys;
    all.resize(heads_.query_heads.distinct.size());
    for_each_piece(std::ssize(all), 1, 8 * g_.queries * g_.head_size, [&](int64_t kind, Span) {
      const int64_t head = heads_.query_heads.distinct[kind];
      all[kind] = of_keys[heads_.key_heads.kind_of[heads_.key_head_of(head)]];
      all[kind].q = model.survey(heads_, "q", head, {0, g_.queries});
    });
  }

  /// The plain softmax, on whole rows of scores.
  void attend(int64_t kind, Span queries) {
    const int64_t head = heads_.query_heads.distinct[kind];
    const int64_t key_head = heads_.key_head_of(head);
    const int64_t first_row = kind * g_.queries + queries.first;
    const std::span rows = std::span(bounds_->rows).subspan(first_row, queries.size());
    const Matrix q = heads_.rows("q", head, queries);
    std::vector<double> largest(queries.size());
    std::vector<Tile> tiles;
    for (const Span keys : heads_.keys_of(key_head, queries).in_pieces(2 * tile_length)) {
      Tile& tile =
          tiles.emplace_back(dot_products(queries, q, keys, heads_.rows("k", key_head, keys)));
      make_scores(heads_, head, tile, largest);
      for (int64_t row = 0; row < queries.size(); ++row) {
        rows[row].greatest = std::max(rows[row].greatest, greatest_of(tile.row(row)));
      }
    }
    for (SoftmaxRow& row : rows) row.greatest = row.greatest == -infinity ? 0 : row.greatest;

    SumBlock sums(queries.size(), g_.value_size, bounds_->model.kind());
    std::vector<WeightTotals> totals(queries.size());
    for (Tile& tile : tiles) {
      for (int64_t row = 0; row < queries.size(); ++row) {
        make_weights(tile.row(row), rows[row].greatest);
        totals[row].add(tile.row(row));
      }
      Matrix values = heads_.rows("v", key_head, tile.keys);
      add_values(sums, std::move(tile), std::move(values), bounds_->surveys[kind].v.has_non_finite);
    }
    for (int64_t row = 0; row < queries.size(); ++row) {
      const auto [count, sum, squares] = totals[row];
      const double share = count == 0 ? 0 : 1 / sum;
      rows[row] = {count, share * std::sqrt(squares), largest[row], rows[row].greatest};
      y_.set_row(first_row + row, sums, row, share);
      if (lse_) lse_->set_row(first_row + row, rows[row].greatest + std::log(sum));
    }
  }

  const Heads heads_;
  const AttentionGeometry& g_;
  std::shared_ptr<ForwardBounds> bounds_;
  SumTable y_;
  std::optional<SumTable> lse_;
};

}  // namespace

std::vector<Expected> expect_forward(const Problem& problem, const Inputs& inputs, DataKind kind) {
  Forward forward(problem, inputs, kind);
  std::vector<Expected> all;
  for (const Tensor& output : problem.outputs) all.push_back(forward.expected(output));
  return all;
}

double forward_bytes(const Problem& problem) {
  const AttentionGeometry g = attention_geometry(problem);
  const double heads = static_cast<double>(g.batches) * static_cast<double>(g.heads);
  const double pieces = heads * static_cast<double>(ceil_div(g.queries, tile_length));
  // Each thread has the scores of one tile of queries.
  const double threads = std::min(pieces, static_cast<double>(usable_cores()));
  return SumTable::bytes_for(problem["y"]) +
         heads * (table_bytes<SoftmaxRow>(2 * g.queries) + table_bytes<ForwardSurveys>(3)) +
         threads * static_cast<double>(std::min(g.queries, tile_length)) *
             table_bytes<double>(g.keys);
}

}  // namespace assay::reference::attention
