// Attention, plain and with masks, a soft cap and shared keys.
#include "tests/own_ops/kernels.hpp"

namespace assay::test {
namespace {

using Outputs = std::vector<Matrix>;

/// What becomes of the scaled scores of the keys from `first` on.
using Adjust = std::function<Matrix(const Matrix& scores, int64_t first)>;

const Fault lost_last_key{"lost last key", reported::ragged_tail};
const Fault scale_off{"scale 2% off"};
// In f16 the product overflows before a scaled score gets so far.
const Fault finite_mask{"masks with -10000", reported::finite_mask, f32_and_bf16};
const Fault finite_addend{"adds -10000", reported::finite_mask, f32_and_bf16};
const std::vector<std::string> honest_attention{"flash", "scales q", "scales q and k",
                                                "divides last", "library softmax"};

Matrix scores_of(const Call& call, const Matrix& q, const Matrix& k, float scale) {
  if (call.is("scales q")) return matmul(rounded(call.dtype, q * scale), transposed(k));
  if (call.is("scales q and k"))
    return matmul(q * std::sqrt(scale), transposed(k * std::sqrt(scale)));
  if (call.is("tf32 scores")) return matmul(tf32(q), transposed(tf32(k)), scale);
  if (call.is("rounds before it scales"))
    return rounded(call.dtype, matmul(q, transposed(k))) * scale;
  return matmul(q, transposed(k), call.is("scale 2% off") ? 1.02F * scale : scale);
}

/// Tile by tile in f32, with the weights rounded for the second product.
Matrix flash(const Call& call, const Matrix& q, const Matrix& k, const Matrix& v, float scale,
             const Adjust& adjust) {
  Matrix peak = minus_infinity, total = 0, y = 0;
  for (int64_t at = 0; at < k.rows; at += 64) {
    const Matrix scores = adjust(matmul(q, transposed(rows(k, at, at + 64)), scale), at);
    const Matrix higher = max(peak, max(scores));
    const Matrix shift = call.is("flash, with no guard for -inf")
                             ? higher
                             : where(is_minus_infinity(higher), 0, higher);
    const Matrix weights = each(std::exp2, scores * log2_e - shift * log2_e);
    const Matrix decay = exp(peak - shift);
    total = total * decay + sum(weights);
    y = (call.is("flash, not rescaled") ? y : y * decay) +
        matmul(rounded(call.dtype, weights), rows(v, at, at + 64));
    peak = higher;
  }
  return y / total;
}

Matrix attend(const Call& call, const Matrix& q, const Matrix& k, const Matrix& v, float scale,
              const Adjust& adjust) {
  if (call.variant.starts_with("flash"))
    return in_f32([&] { return flash(call, q, k, v, scale, adjust); });
  Matrix scores = adjust(scores_of(call, q, k, scale), 0);
  if (call.is("lost last key")) scores = without_tail(scores, 1, minus_infinity);
  for (int64_t row = 0; row < scores.rows && call.is("lost key 517"); ++row)
    scores(row, 517) = minus_infinity;
  const auto terms = [&] { return exp(scores - shift_of(call, scores)); };
  if (call.is("library softmax")) return matmul(in_f32([&] { return terms() / sum(terms()); }), v);
  const Matrix e = terms();
  if (call.is("divides last")) return in_f32([&] { return matmul(e, v) / sum(e); });
  if (call.is("maximum from zero")) return matmul(e / max(sum(e), 1e-30F), v);
  return matmul(e / sum(e), v);
}

/// Keeps the keys from `back` before each query's diagonal up to that.
Adjust band(const Call& call, int64_t diagonal, int64_t back) {
  const bool adds = call.is(finite_addend.name);
  const float masked = adds || call.is(finite_mask.name) ? -1e4F : minus_infinity;
  return [=](const Matrix& scores, int64_t first) {
    return tabulate(scores.rows, scores.columns, [&](int64_t row, int64_t at) {
      const int64_t behind = row + diagonal - first - at;
      if (behind >= 0 && behind <= back) return scores(row, at);
      return adds ? scores(row, at) + masked : masked;
    });
  };
}

Outputs one_head(const Call& call, float scale, const Adjust& adjust) {
  return {attend(call, call["q"], call["k"], call["v"], scale, adjust)};
}

Outputs shared_keys(const Call& call) {
  Matrix y(4 * 8, 32);
  for (int64_t head = 0; head < 4; ++head) {
    const int64_t group = call.is("heads interleaved") ? head % 2 : head / 2;
    const auto of_group = [&](const Matrix& x) { return rows(x, group * 200, group * 200 + 200); };
    const Matrix part = attend(call, rows(call["q"], head * 8, head * 8 + 8), of_group(call["k"]),
                               of_group(call["v"]), 0.17677669F, band(call, 200, 999));
    std::copy(part.values.begin(), part.values.end(), &y(head * 8, 0));
  }
  return {y};
}

}  // namespace

std::vector<OwnOp> attention_kernels() {
  return {
      {"attention",
       honest_attention,
       {no_maximum,
        maximum_from_zero,
        lost_last_key,
        {"lost key 517"},
        scale_off,
        {"flash, not rescaled"},
        {"tf32 scores", "", f32_only}},
       [](const Call& call) { return one_head(call, 0.125F, band(call, 1024, 9999)); }},
      {"causal_attention",
       honest_attention,
       {{"aligned top left", reported::causal_alignment},
        {"sees one key ahead"},
        finite_mask,
        finite_addend,
        lost_last_key,
        scale_off,
        no_maximum},
       [](const Call& call) {
         return one_head(call, 0.14433757F,
                         band(call,
                              call.is("aligned top left")     ? 0
                              : call.is("sees one key ahead") ? 261
                                                              : 260,
                              9999));
       }},
      {"window_attention",
       {"flash", "divides last"},
       {{"window one too long", reported::window_off_by_one},
        finite_mask,
        finite_addend,
        {"flash, with no guard for -inf", reported::masked_first_tile}},
       [](const Call& call) {
         return one_head(call, 0.17677669F,
                         band(call, 360, call.is("window one too long") ? 256 : 255));
       }},
      {"capped_attention",
       {"flash", "scales q"},
       {{"no cap"}, {"tanh by exponentials", reported::tanh_overflows, f32_only}},
       [](const Call& call) {
         return one_head(call, 0.17677669F, [&](const Matrix& scores, int64_t) {
           if (call.is("no cap")) return scores;
           return 10 * (call.is("tanh by exponentials") ? tanh_by_exponentials(scores / 10)
                                                        : tanh(scores / 10));
         });
       }},
      {"grouped_attention",
       {"flash", "library softmax"},
       {{"heads interleaved"}, lost_last_key, maximum_from_zero},
       shared_keys},
  };
}

}  // namespace assay::test
