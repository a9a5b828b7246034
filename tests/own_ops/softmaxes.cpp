// Softmax, the losses that are built on it, and routing.
#include <algorithm>
#include <numeric>
#include <utility>

#include "tests/own_ops/kernels.hpp"

namespace assay::test {
namespace {

using Outputs = std::vector<Matrix>;

const Fault lost_last_logit{"lost last logit", reported::ragged_tail};
const Fault masked_first_tile{"online, with no guard for -inf", reported::masked_first_tile};
const Fault total_in_16_bits{"total in 16 bits", reported::sum_in_16_bits};

/// Each row's maximum, and its total of exp(x - maximum).
std::pair<Matrix, Matrix> peak_and_total(const Call& call, const Matrix& x) {
  if (call.is("online") || call.is(masked_first_tile.name)) {
    const Style outside = std::exchange(style, {});
    Matrix peak = minus_infinity, total = 0;
    for (int64_t at = 0; at < x.columns; at += 128) {
      const Matrix tile = columns(x, at, at + 128);
      const Matrix higher = max(peak, max(tile));
      const Matrix shift = call.is("online") ? where(is_minus_infinity(higher), 0, higher) : higher;
      total = total * exp(peak - shift) + sum(exp(tile - shift));
      peak = higher;
    }
    style = outside;
    return {peak, total};
  }
  const Matrix peak = shift_of(call, x);
  if (call.is("base 2"))
    return {peak, in_f32([&] { return sum(each(std::exp2, x * log2_e - peak * log2_e)); })};
  const Matrix terms = exp(x - peak);
  if (call.is("total in 16 bits")) return {peak, narrow_sum(terms, call.sixteen_bits())};
  if (call.is("lost logit at a tile's edge"))
    return {peak, sum(terms) - columns(terms, 1024, 1025)};
  return {peak, sum(call.is("lost last logit") ? without_tail(terms, 1) : terms)};
}

Matrix log_sum_exp(const Call& call, const Matrix& x) {
  const auto [peak, total] = peak_and_total(call, x);
  return log(total) + peak;
}

Matrix softmax(const Call& call, const Matrix& x) {
  const auto [peak, total] = peak_and_total(call, x);
  return call.is("multiplies") ? exp(x - peak) * (1 / total) : exp(x - peak) / total;
}

Outputs cross_entropy(const Call& call) {
  const Matrix &x = call["x"], &labels = call["labels"];
  const auto label_of = [&](int64_t row) { return static_cast<int64_t>(labels.values[row]); };
  const Matrix picked = tabulate(x.rows, 1, [&](int64_t row, int64_t) {
    return x(row, (label_of(row) + x.columns) % x.columns);
  });
  const Matrix counts = tabulate(x.rows, 1, [&](int64_t row, int64_t) {
    return label_of(row) != -100 || call.is("no ignored label") ? 1.0F : 0.0F;
  });
  const auto [peak, total] = peak_and_total(call, x);
  return {where(
      counts, call.is("by log-softmax") ? log(total) - (picked - peak) : log(total) + peak - picked,
      0)};
}

Outputs route(const Call& call) {
  constexpr int64_t kept = 4;
  const Matrix p = in_f32([&] { return softmax(call, call["x"]); });
  Matrix weights(p.rows, kept), experts(p.rows, kept);
  for (int64_t row = 0; row < p.rows; ++row) {
    std::vector<int64_t> order(p.columns - (call.is("last expert never chosen") ? 1 : 0));
    std::iota(order.begin(), order.end(), 0);
    if (call.is("last of equals first")) std::ranges::reverse(order);
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](int64_t at) { return std::isnan(p(row, at)) ? 2 : p(row, at); });
    for (int64_t place = 0; place < kept; ++place) {
      weights(row, place) = p(row, order[place]);
      experts(row, place) = static_cast<float>(order[place]);
    }
  }
  return {call.is("not renormalised") ? weights : weights / sum(weights), experts};
}

}  // namespace

std::vector<OwnOp> softmax_kernels() {
  return {
      {"scaled_softmax",
       {"online", "base 2", "multiplies"},
       {no_maximum,
        maximum_from_zero,
        masked_first_tile,
        lost_last_logit,
        total_in_16_bits,
        {"scale 2% off"},
        {"NaN dropped", reported::nan_dropped}},
       [](const Call& call) {
         const Matrix y = softmax(call, call["x"] * (call.is("scale 2% off") ? 1.326F : 1.3F));
         return Outputs{call.is("NaN dropped") ? each([](float v) { return std::fmax(v, 0.0F); }, y)
                                               : y};
       }},
      {"masked_softmax",
       {"online", "adds the mask"},
       {masked_first_tile,
        {"masks after the total"},
        {"masks with -100"},
        {"masks with -10000", reported::finite_mask},
        {"adds -10000", reported::finite_mask}},
       [](const Call& call) {
         const Matrix &x = call["x"], &keep = call["keep"];
         if (call.is("masks after the total")) return Outputs{where(keep, softmax(call, x), 0)};
         if (call.is("adds the mask"))
           return Outputs{softmax(call, x + where(keep, 0, minus_infinity))};
         if (call.is("adds -10000")) return Outputs{softmax(call, x + where(keep, 0, -1e4F))};
         const float masked = call.is("masks with -100")     ? -100
                              : call.is("masks with -10000") ? -1e4F
                                                             : minus_infinity;
         return Outputs{softmax(call, where(keep, x, masked))};
       }},
      {"log_sum_exp",
       {"online", "base 2"},
       {no_maximum,
        maximum_from_zero,
        masked_first_tile,
        lost_last_logit,
        total_in_16_bits,
        {"lost logit at a tile's edge"}},
       [](const Call& call) { return Outputs{log_sum_exp(call, call["x"])}; }},
      {"log_softmax",
       {"online", "subtracts once"},
       {no_maximum, lost_last_logit, {"log of the softmax", "", f32_only}},
       [](const Call& call) {
         const Matrix& x = call["x"];
         if (call.is("log of the softmax")) return Outputs{log(softmax(call, x))};
         const auto [peak, total] = peak_and_total(call, x);
         return Outputs{call.is("subtracts once") ? x - (peak + log(total))
                                                  : x - peak - log(total)};
       }},
      {"cross_entropy",
       {"online", "by log-softmax"},
       {no_maximum,
        lost_last_logit,
        total_in_16_bits,
        {"no ignored label", reported::ignored_label}},
       cross_entropy},
      {"distillation_loss",
       {"online"},
       {no_maximum, lost_last_logit, {"5% too large"}, {"5% too small"}},
       [](const Call& call) {
         const Matrix teacher = call["t"] - log_sum_exp(call, call["t"]);
         const Matrix student = call["s"] - log_sum_exp(call, call["s"]);
         const float factor = call.is("5% too large") ? 1.05F : call.is("5% too small") ? 0.95F : 1;
         return Outputs{sum(softmax(call, call["t"]) * (teacher - student)) * factor};
       }},
      {"route",
       {"last of equals first"},
       {{"last expert never chosen", reported::ragged_tail}, {"not renormalised"}, no_maximum},
       route},
  };
}

}  // namespace assay::test
