// Which roundings and rearrangements of the norms and of cross-entropy pass.
#include <gmock/gmock.h>

#include <cmath>

#include "assay/verdict.hpp"
#include "reference/numbers/number.hpp"

namespace assay::test {
namespace {

constexpr int64_t norm_rows = 16, norm_length = 512;

float from_bf16(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }
float in_bf16(float value) { return static_cast<float>(reference::round_to(DType::bf16, value)); }
uint16_t to_bf16(float value) { return std::bit_cast<uint32_t>(in_bf16(value)) >> 16; }

/// The values that a kernel rounds to bf16.
struct NormRoundings {
  bool sum = false, normalised = false, squares_so_far = false;
};

Verdict bf16_rms_norm(NormRoundings rounds) {
  const Dims shape{norm_rows, norm_length};
  const Check check{{.op = "rms_norm",
                     .inputs = {{"x", DType::bf16, shape},
                                {"gain", DType::bf16, {norm_length}},
                                {"residual", DType::bf16, shape}},
                     .outputs = {{"y", DType::bf16}}}};
  const auto held = [](bool is_rounded, float value) {
    return is_rounded ? in_bf16(value) : value;
  };
  return assay::examine(
      check, [&](const uint16_t* x, const uint16_t* gain, const uint16_t* residual, uint16_t* y) {
        for (int64_t first = 0; first < norm_rows * norm_length; first += norm_length) {
          const auto sum = [&](int64_t at) {
            return held(rounds.sum, from_bf16(x[first + at]) + from_bf16(residual[first + at]));
          };
          float squares = 0;
          for (int64_t at = 0; at < norm_length; ++at) {
            squares = held(rounds.squares_so_far, squares + sum(at) * sum(at));
          }
          const float scale = 1 / std::sqrt(squares / norm_length + 1e-5F);
          for (int64_t at = 0; at < norm_length; ++at) {
            y[first + at] = to_bf16(held(rounds.normalised, sum(at) * scale) * from_bf16(gain[at]));
          }
        }
      });
}

TEST(NormVerdict, LetsAKernelRoundTheSumAndTheNormalisedValue) {
  for (const bool sum : {false, true}) {
    for (const bool normalised : {false, true}) {
      const Verdict verdict = bf16_rms_norm({sum, normalised});
      EXPECT_TRUE(verdict.passed && !verdict.inconclusive) << verdict.message;
    }
  }
  EXPECT_FALSE(bf16_rms_norm({.squares_so_far = true}).passed);
}

Verdict f32_layer_norm(bool centres_first) {
  const Check check{{.op = "layer_norm",
                     .inputs = {{"x", DType::f32, {norm_rows, norm_length}}},
                     .outputs = {{"y"}}}};
  return assay::examine(check, [&](const float* x, float* y) {
    for (int64_t row = 0; row < norm_rows; ++row, x += norm_length, y += norm_length) {
      float mean = 0, squares = 0;
      for (int64_t at = 0; at < norm_length; ++at) mean += x[at];
      mean /= norm_length;
      const float origin = centres_first ? mean : 0;
      for (int64_t at = 0; at < norm_length; ++at) squares += (x[at] - origin) * (x[at] - origin);
      const float variance = squares / norm_length - (mean - origin) * (mean - origin);
      for (int64_t at = 0; at < norm_length; ++at) {
        y[at] = (x[at] - mean) / std::sqrt(variance + 1e-5F);
      }
    }
  });
}

TEST(NormVerdict, FailsAVarianceFromRawMoments) {
  EXPECT_TRUE(f32_layer_norm(true).passed);
  EXPECT_FALSE(f32_layer_norm(false).passed);
}

Verdict bf16_cross_entropy(bool rounds_the_loss) {
  const Check check{{.op = "cross_entropy",
                     .inputs = {{"logits", DType::bf16, {norm_rows, norm_length}},
                                {"labels", DType::i64, {norm_rows}}},
                     .outputs = {{"y"}}}};
  return assay::examine(check, [&](const uint16_t* logits, const int64_t* labels, float* y) {
    for (int64_t row = 0; row < norm_rows; ++row, logits += norm_length) {
      float peak = -INFINITY, total = 0;
      for (int64_t at = 0; at < norm_length; ++at) peak = std::max(peak, from_bf16(logits[at]));
      for (int64_t at = 0; at < norm_length; ++at) total += std::exp(from_bf16(logits[at]) - peak);
      y[row] = labels[row] == -100 ? 0 : peak + std::log(total) - from_bf16(logits[labels[row]]);
      if (rounds_the_loss) y[row] = in_bf16(y[row]);
    }
  });
}

TEST(CrossEntropyVerdict, HoldsTheLossToF32) {
  EXPECT_TRUE(bf16_cross_entropy(false).passed);
  EXPECT_FALSE(bf16_cross_entropy(true).passed);
}

}  // namespace
}  // namespace assay::test
