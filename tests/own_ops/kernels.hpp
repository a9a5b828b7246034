// For each op of ops.yaml: kernels that differ honestly, and kernels with one fault each.
#pragma once

#include <cmath>
#include <limits>
#include <map>
#include <string>

#include "tests/own_ops/matrix.hpp"

namespace assay::test {

/// One call of one variant of a kernel. Each tensor is a matrix of its last axis by all the others.
struct Call {
  std::string variant;
  DType dtype;
  std::map<std::string, Matrix> inputs;

  bool is(std::string_view name) const { return variant == name; }
  const Matrix& operator[](const std::string& name) const { return inputs.at(name); }
  /// The type of a sum that is too narrow.
  DType sixteen_bits() const { return dtype == DType::f32 ? DType::f16 : dtype; }
};

struct Fault {
  std::string name;
  /// A public report of a fault of this kind, as owner/repository#number on GitHub.
  std::string report;
  /// Where it is a fault, and some data lifts it above the rounding that the type allows.
  std::vector<DType> shows_in{DType::f32, DType::f16, DType::bf16};
};
inline const std::vector<DType> f32_only{DType::f32}, f16_only{DType::f16},
    f32_and_f16{DType::f32, DType::f16}, f32_and_bf16{DType::f32, DType::bf16};

struct OwnOp {
  std::string name;
  /// Beside the plain variant. Each runs both fused, in f32, and eagerly, rounding every result.
  std::vector<std::string> honest;
  std::vector<Fault> faults;
  std::function<std::vector<Matrix>(const Call&)> kernel;  ///< Outputs in the problem's order.
};

std::vector<OwnOp> norm_kernels();
std::vector<OwnOp> softmax_kernels();
std::vector<OwnOp> attention_kernels();
std::vector<OwnOp> layer_kernels();

namespace reported {
inline const std::string variance_cancels = "pytorch/pytorch#55044";
inline const std::string sum_in_16_bits = "microsoft/onnxruntime#28442";
inline const std::string ragged_tail = "ROCm/aiter#5044";
inline const std::string no_maximum = "NVIDIA/DeepLearningExamples#169";
inline const std::string maximum_from_zero = "FluxML/NNlib.jl#43";
inline const std::string masked_first_tile = "flagos-ai/FlagGems#330";
inline const std::string finite_mask = "huggingface/transformers#15199";
inline const std::string window_off_by_one = "huggingface/transformers#39408";
inline const std::string causal_alignment = "onnx/onnx#8068";
inline const std::string tanh_overflows = "pytorch/pytorch#186286";
inline const std::string epsilon_misplaced = "hyunwoongko/transformer#7";
inline const std::string unbiased_variance = "FluxML/Flux.jl#529";
inline const std::string ignored_label = "Jittor/jittor#233";
inline const std::string narrow_positions = "huggingface/candle#3520";
inline const std::string nan_dropped = "intel/torch-xpu-ops#5022";
}  // namespace reported

inline constexpr float minus_infinity = -std::numeric_limits<float>::infinity();
inline constexpr float log2_e = 1.4426950408889634F;

inline Matrix exp(const Matrix& x) { return each(std::exp, x); }
inline Matrix log(const Matrix& x) { return each(std::log, x); }
inline Matrix sqrt(const Matrix& x) { return each(std::sqrt, x); }
inline Matrix tanh(const Matrix& x) { return each(std::tanh, x); }
inline Matrix rsqrt(const Matrix& x) {
  return each([](float v) { return 1 / std::sqrt(v); }, x);
}
inline Matrix sigmoid(const Matrix& x) {
  return each([](float v) { return 1 / (1 + std::exp(-v)); }, x);
}
inline Matrix is_minus_infinity(const Matrix& x) {
  return each([](float v) { return v == minus_infinity ? 1.0F : 0.0F; }, x);
}
inline Matrix tanh_by_exponentials(const Matrix& x) { return (exp(2 * x) - 1) / (exp(2 * x) + 1); }

/// With `fill` in place of its last `count` columns.
inline Matrix without_tail(const Matrix& x, int64_t count, float fill = 0) {
  return tabulate(x.rows, x.columns, [&](int64_t row, int64_t at) {
    return at < x.columns - count ? x(row, at) : fill;
  });
}

/// The maximum that a softmax subtracts, or one of its usual faults.
inline Matrix shift_of(const Call& call, const Matrix& x) {
  return call.is("no maximum") ? 0 : call.is("maximum from zero") ? max(max(x), 0) : max(x);
}
inline const Fault no_maximum{"no maximum", reported::no_maximum};
inline const Fault maximum_from_zero{"maximum from zero", reported::maximum_from_zero};

}  // namespace assay::test
