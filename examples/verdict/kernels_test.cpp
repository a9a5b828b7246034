// Assay's verdict in your own tests, with no plugin and no spec file. See docs/library.md.
#include <gtest/gtest.h>

#include <assay/verdict.hpp>

#include "kernels.hpp"

using enum assay::DType;

TEST(Matmul, GivesTheRightOutputs) {
  const std::vector<float> a{0.1F, 0.2F, 0.3F}, b{4, 5, 6}, y{dot(a, b)};
  const assay::Check check{{.op = "matmul",
                            .inputs = {{"a", f32, {1, 3}}, {"b", f32, {3, 1}}},
                            .outputs = {{"y", f32}}}};
  const assay::Verdict verdict = assay::judge(check, {a.data(), b.data(), y.data()});
  EXPECT_TRUE(verdict.passed) << verdict.message;
}

TEST(RmsNorm, PassesEveryTrial) {
  const assay::Check check{{.op = "rms_norm",
                            .inputs = {{"x", f32, {8, 500}}, {"gain", f32, {500}}},
                            .outputs = {{"y", f32}}},
                           "gain * x * rsqrt(reduce_mean(square(x), 1) + 1e-6)"};
  const assay::Verdict verdict = assay::examine(
      check, [](const float* x, const float* gain, float* y) { rms_norm(8, 500, x, gain, y); });
  EXPECT_TRUE(verdict.passed) << verdict.message;
}
