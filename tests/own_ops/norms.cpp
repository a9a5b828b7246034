// Normalisations, and their gradients.
#include "tests/own_ops/kernels.hpp"

namespace assay::test {
namespace {

using Outputs = std::vector<Matrix>;

const Fault lost_tail{"lost tail", reported::ragged_tail};
const Fault narrow_accumulator{"sum in 16 bits", reported::sum_in_16_bits};
const Fault epsilon_outside{"epsilon outside the root", reported::epsilon_misplaced};
const Fault unbiased_variance{"unbiased variance", reported::unbiased_variance, f32_only};
/// On 16-bit data, f32 has the bits to spare.
const Fault variance_cancels{"variance as E[x^2] - E[x]^2", reported::variance_cancels, f32_only};

Matrix mean_of(const Call& call, const Matrix& terms) {
  const auto count = static_cast<float>(terms.columns);
  if (call.is("lost tail")) return mean(without_tail(terms, 8));
  if (call.is("lost last term")) return mean(without_tail(terms, 1));
  if (call.is("sum in 16 bits")) return narrow_sum(terms, call.sixteen_bits()) / count;
  if (call.is("scaled terms")) return in_f32([&] { return sum(terms * (1 / count)); });
  return mean(terms);
}

Matrix inverse_root(const Call& call, const Matrix& variance, float epsilon) {
  if (call.is("epsilon outside the root")) return 1 / (sqrt(variance) + epsilon);
  if (call.is("epsilon ten times too large")) return rsqrt(variance + 10 * epsilon);
  return call.is("root, then divide") ? 1 / sqrt(variance + epsilon) : rsqrt(variance + epsilon);
}

Matrix rms_norm(const Call& call, const Matrix& x, const Matrix& gain) {
  const Matrix scale = inverse_root(call, mean_of(call, x * x), 1e-6F);
  if (call.is("rounds before the gain")) return rounded(call.dtype, x * scale) * gain;
  return call.is("2% too large") ? gain * x * scale * 1.02F : gain * x * scale;
}

/// Each row's mean and variance.
std::pair<Matrix, Matrix> moments(const Call& call, const Matrix& x) {
  if (call.is("Welford")) return welford(x);
  const auto count = static_cast<float>(x.columns);
  const Matrix centre = mean_of(call, x);
  if (call.is(variance_cancels.name)) return {centre, max(mean(x * x) - centre * centre, 0)};
  const Matrix variance = mean_of(call, (x - centre) * (x - centre));
  if (call.is("padding in the variance"))
    return {centre, variance + centre * centre * (24 / count)};
  return {centre, call.is("unbiased variance") ? variance * (count / (count - 1)) : variance};
}

Matrix normalised(const Call& call, const Matrix& x) {
  const auto [centre, variance] = moments(call, x);
  const Matrix scale = inverse_root(call, variance, 1e-5F);
  return call.is("scale and shift") ? x * scale - centre * scale : (x - centre) * scale;
}

}  // namespace

std::vector<OwnOp> norm_kernels() {
  return {
      {"rms_norm",
       {"rounds before the gain", "root, then divide", "scaled terms"},
       {lost_tail,
        {"lost last term"},
        narrow_accumulator,
        epsilon_outside,
        {"epsilon ten times too large"},
        {"2% too large"}},
       [](const Call& call) { return Outputs{rms_norm(call, call["x"], call["gain"])}; }},
      {"add_rms_norm",
       {"rounds before the gain", "rounds the sum"},
       {lost_tail, narrow_accumulator, {"norm of x alone"}},
       [](const Call& call) {
         const Matrix h = call["x"] + call["residual"];
         const Matrix read = call.is("rounds the sum") ? rounded(call.dtype, h) : h;
         if (call.is("norm of x alone"))
           return Outputs{call["gain"] * h * rsqrt(mean(call["x"] * call["x"]) + 1e-6F), h};
         return Outputs{rms_norm(call, read, call["gain"]), h};
       }},
      {"offset_rms_norm",
       {"distributes the gain"},
       {lost_tail, epsilon_outside},
       [](const Call& call) {
         if (!call.is("distributes the gain"))
           return Outputs{rms_norm(call, call["x"], 1 + call["gain"])};
         const Matrix plain = rms_norm(call, call["x"], 1);
         return Outputs{plain + plain * call["gain"]};
       }},
      {"layer_norm",
       {"Welford", "scale and shift", "scaled terms", "root, then divide"},
       {variance_cancels,
        lost_tail,
        narrow_accumulator,
        epsilon_outside,
        unbiased_variance,
        {"padding in the variance"}},
       [](const Call& call) {
         return Outputs{normalised(call, call["x"]) * call["gain"] + call["bias"]};
       }},
      {"group_norm",
       {"Welford", "scale and shift"},
       {variance_cancels, lost_tail, unbiased_variance},
       [](const Call& call) {
         const Matrix y = reshaped(normalised(call, reshaped(call["x"], 8)), 32);
         const auto by_channel = [](const Matrix& x) {
           return tabulate(32, 1, [&](int64_t row, int64_t) { return x.values[row % 16]; });
         };
         return Outputs{y * by_channel(call["gain"]) + by_channel(call["bias"])};
       }},
      {"batch_norm",
       {"Welford", "scaled terms"},
       {lost_tail, narrow_accumulator, unbiased_variance, variance_cancels},
       [](const Call& call) {
         const Matrix x = transposed(call["x"]);
         const auto [centre, variance] = moments(call, x);
         return Outputs{transposed(normalised(call, x)), centre, variance};
       }},
      {"l2_normalise",
       {"multiplies"},
       {lost_tail, {"no floor under the norm"}},
       [](const Call& call) {
         const Matrix& x = call["x"];
         const Matrix norm = sqrt(sum(call.is("lost tail") ? without_tail(x * x, 8) : x * x));
         const Matrix divisor = call.is("no floor under the norm") ? norm : max(norm, 1e-3F);
         return Outputs{call.is("multiplies") ? x * (1 / divisor) : x / divisor};
       }},
      {"cosine_similarity",
       {"normalises first", "one root"},
       {lost_tail, narrow_accumulator},
       [](const Call& call) {
         const Matrix &a = call["a"], &b = call["b"];
         if (call.is("normalises first"))
           return Outputs{sum(a / sqrt(sum(a * a)) * (b / sqrt(sum(b * b))))};
         if (call.is("one root"))
           return Outputs{in_f32([&] { return sum(a * b) * rsqrt(sum(a * a) * sum(b * b)); })};
         const Matrix dot = call.is("lost tail")        ? sum(without_tail(a * b, 8))
                            : call.is("sum in 16 bits") ? narrow_sum(a * b, call.sixteen_bits())
                                                        : sum(a * b);
         return Outputs{dot / (sqrt(sum(a * a)) * sqrt(sum(b * b)))};
       }},
      {"layer_norm_backward",
       {"Welford", "scaled terms"},
       {lost_tail, {"no mean of the gradient"}, variance_cancels},
       [](const Call& call) {
         const Matrix unit = normalised(call, call["x"]);
         const Matrix scale = rsqrt(moments(call, call["x"]).second + 1e-5F);
         const Matrix g = call["dy"] * call["gain"];
         const Matrix centred = call.is("no mean of the gradient") ? g : g - mean_of(call, g);
         return Outputs{scale * (centred - unit * mean_of(call, g * unit)),
                        sum(transposed(call["dy"] * unit))};
       }},
      {"norm_linear",
       {"scales after the product", "rounds before the gain"},
       {lost_tail, epsilon_outside, {"2% too large"}},
       [](const Call& call) {
         const Matrix& x = call["x"];
         if (!call.is("scales after the product"))
           return Outputs{matmul(rms_norm(call, x, call["gain"]), call["w"])};
         return Outputs{matmul(x * call["gain"], call["w"]) * rsqrt(mean(x * x) + 1e-6F)};
       }},
  };
}

}  // namespace assay::test
