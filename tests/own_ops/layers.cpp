// Activations, MLPs, rotations, scans, quantization and an optimiser.
#include "tests/own_ops/kernels.hpp"

namespace assay::test {
namespace {

using Outputs = std::vector<Matrix>;

const Fault tanh_overflows{"tanh by exponentials", reported::tanh_overflows};

Matrix gelu_by_tanh(const Call& call, const Matrix& x) {
  const Matrix inner = 0.7978845608F * (call.is("factored") ? x * (1 + 0.044715F * x * x)
                                                            : x + 0.044715F * x * x * x);
  if (call.is("by a sigmoid")) return x * sigmoid(2 * inner);
  return 0.5F * x *
         (1 + (call.is("tanh by exponentials") ? tanh_by_exponentials(inner) : tanh(inner)));
}

Matrix gelu(const Call& call, const Matrix& x) {
  if (call.is("tanh for erf")) return gelu_by_tanh(call, x);
  if (call.is("quick gelu")) return x * sigmoid(1.702F * x);
  return 0.5F * x * (1 + each(std::erf, x * 0.70710678F));
}

Matrix silu(const Call& call, const Matrix& x) {
  if (call.is("divides")) return in_f32([&] { return x / (1 + exp(0 - x)); });
  if (call.is("exp(x) / (1 + exp(x))")) return x * exp(x) / (1 + exp(x));
  return x * sigmoid(x);
}

Matrix linear(const Call& call, const Matrix& x, const Matrix& w) {
  if (call.is("split in two")) {
    const int64_t half = w.rows / 2;
    return in_f32([&] {
      return matmul(columns(x, 0, half), rows(w, 0, half)) +
             matmul(columns(x, half, w.rows), rows(w, half, w.rows));
    });
  }
  if (call.is("tf32")) return matmul(tf32(x), tf32(w));
  return matmul(call.is("lost last term") ? without_tail(x, 1) : x, w);
}

Outputs rotate(const Call& call) {
  const Matrix &x = call["x"], &cos = call["cos"];
  const Matrix sin = call.is("turns backward") ? 0 - call["sin"] : call["sin"];
  const auto part = [&](int64_t which) {
    return tabulate(x.rows, 32, [&](int64_t row, int64_t at) {
      return x(row, call.is("interleaved") ? 2 * at + which : 32 * which + at);
    });
  };
  if (call.is("rotates the half"))
    return {x * beside(cos, cos) + beside(0 - part(1), part(0)) * beside(sin, sin)};
  return {beside(part(0) * cos - part(1) * sin, part(1) * cos + part(0) * sin)};
}

Outputs adam(const Call& call) {
  const Matrix& g = call["g"];
  const Matrix m =
      call.is("as a lerp") ? call["m"] + 0.1F * (g - call["m"]) : 0.9F * call["m"] + 0.1F * g;
  const Matrix v = 0.99F * call["v"] + 0.01F * g * g;
  const Matrix root = call.is("epsilon inside the root") ? sqrt(v + 1e-4F) : sqrt(v) + 1e-4F;
  const Matrix decayed = call.is("no weight decay") ? call["p"] : call["p"] * 0.95F;
  return {decayed - 0.5F * m / root, m, v};
}

Outputs quantize(const Call& call) {
  const Matrix& x = call["x"];
  const Matrix sizes = call.is("largest signed value") ? x : each(std::fabs, x);
  const Matrix scale = max(max(call.is("lost tail") ? without_tail(sizes, 8) : sizes), 1e-2F) / 127;
  const Matrix steps = call.is("multiplies") ? x * (1 / scale) : x / scale;
  const auto saturated = [](float v) {
    return std::isnan(v) ? 0 : std::fmin(std::fmax(v, -128.0F), 127.0F);
  };
  style.held = DType::f32;
  return {each(saturated, call.is("truncates") ? each(std::trunc, steps) : each(std::round, steps)),
          scale};
}

}  // namespace

std::vector<OwnOp> layer_kernels() {
  return {
      {"swiglu",
       {"divides"},
       {{"exp(x) / (1 + exp(x))", reported::tanh_overflows}, {"halves exchanged"}},
       [](const Call& call) {
         const bool exchanged = call.is("halves exchanged");
         return Outputs{silu(call, call[exchanged ? "up" : "gate"]) *
                        call[exchanged ? "gate" : "up"]};
       }},
      {"bias_gelu_tanh",
       {"factored", "by a sigmoid"},
       {tanh_overflows, {"quick gelu", "", f32_and_f16}},
       [](const Call& call) {
         const Matrix x = call["x"] + call["bias"];
         return Outputs{call.is("quick gelu") ? gelu(call, x) : gelu_by_tanh(call, x)};
       }},
      {"gelu_mlp",
       {"split in two", "library gelu"},
       {{"lost last term", reported::ragged_tail},
        {"tanh for erf", "", f32_only},
        {"quick gelu", "", f32_and_f16},
        {"tf32", "", f32_only}},
       [](const Call& call) {
         const Matrix h = linear(call, call["x"], call["up"]) + call["bias"];
         return Outputs{linear(
             call, call.is("library gelu") ? in_f32([&] { return gelu(call, h); }) : gelu(call, h),
             call["down"])};
       }},
      {"gated_mlp",
       {"split in two", "divides"},
       {{"lost last term", reported::ragged_tail}, {"lost hidden unit"}},
       [](const Call& call) {
         const Matrix h = silu(call, linear(call, call["x"], call["gate"])) *
                          linear(call, call["x"], call["up"]);
         return Outputs{
             linear(call, call.is("lost hidden unit") ? without_tail(h, 1) : h, call["down"])};
       }},
      {"rope", {"rotates the half"}, {{"interleaved"}, {"turns backward"}}, rotate},
      {"position_waves",
       {},
       // In f16 the angle may be rounded, and the margin on that is about one bf16 rounding.
       {{"positions in bf16", reported::narrow_positions, f32_only}, {"counts from one"}},
       [](const Call& call) {
         Matrix positions = call["positions"];
         if (call.is("positions in bf16")) positions = rounded(DType::bf16, positions);
         if (call.is("counts from one")) positions = positions + 1;
         return Outputs{each(std::sin, positions * call["rates"])};
       }},
      {"normalised_cumsum",
       {},
       {{"carry lost at a tile's edge"}, {"carry in 16 bits", reported::sum_in_16_bits}},
       [](const Call& call) {
         const Matrix e = sigmoid(call["x"]);
         Matrix sums = running_sum(e);
         if (call.is("carry lost at a tile's edge"))
           sums = beside(columns(sums, 0, 512), running_sum(columns(e, 512, e.columns)));
         for (int64_t at = 1; at < e.columns && call.is("carry in 16 bits"); ++at) {
           const Matrix next =
               rounded(call.sixteen_bits(), columns(sums, at - 1, at) + columns(e, at, at + 1));
           for (int64_t row = 0; row < e.rows; ++row) sums(row, at) = next(row, 0);
         }
         return Outputs{sums / sum(e)};
       }},
      {"quantize_rows",
       {"multiplies"},
       {{"truncates"}, {"largest signed value"}, {"lost tail", reported::ragged_tail}},
       quantize},
      {"adamw",
       {"as a lerp"},
       {{"epsilon inside the root", reported::epsilon_misplaced}, {"no weight decay"}},
       adam},
  };
}

}  // namespace assay::test
