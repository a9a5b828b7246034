// CUDA kernels cannot run without a GPU, but NVRTC compiles them anywhere.
#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "assay_cuda_compiler_kernels.hpp"
#include "backends/cuda/hopper/hopper.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "tests/backends/fixtures.hpp"
#include "tests/support/conformance.hpp"

namespace assay::test {
namespace {

std::vector<Problem> spread_of_problems() {
  const ConvLayer dense{8, 64, 28, 128, 3, 1, 1};
  Problem tf32 = matmul_problem(DType::f32, 512, 512, 512);
  tf32.math = Math::tf32;
  return {
      add_problem(DType::f16, {1000, 1000}),
      add_problem(DType::i64, {7}),
      tf32,
      matmul_problem(DType::f64, 33, 65, 17),
      matmul_problem(DType::bf16, 2048, 2048, 2048),
      matmul_problem(DType::i8, 512, 512, 512),
      conv_problem("conv", DType::f16, Layout::nhwc, dense),
      conv_problem("conv", DType::f32, Layout::nchw, {8, 64, 28, 128, 1, 2, 1}),
      conv_problem("conv", DType::f16, Layout::nhwc, {8, 32, 28, 32, 3, 1, 32}),
      conv_problem("conv", DType::i8, Layout::nhwc, {8, 64, 28, 64, 1, 1, 1}),
      conv_problem("conv_backward_data", DType::bf16, Layout::nhwc, dense),
      conv_problem("conv_backward_filter", DType::f16, Layout::nhwc, dense),
  };
}

class CudaKernels : public testing::TestWithParam<int> {
 protected:
  void expect_to_compile(const std::string& text, const std::string& entry) {
    if (!compiled.insert(text).second) return;
    try {
      EXPECT_THAT(cuda::nvrtc_compile(text, entry, GetParam()), testing::HasSubstr(entry));
    } catch (const Error& error) {
      ADD_FAILURE() << error.what();
    }
  }
  void expect_to_compile(const backend::Launch& launch) {
    EXPECT_LE(launch.shared_bytes, device.shared_bytes) << launch.kernel.entry;
    EXPECT_LE(launch.group_size, device.max_group_size) << launch.kernel.entry;
    expect_to_compile(launch.kernel.text(Runtime::cuda), launch.kernel.entry);
  }

  const std::map<int, int64_t> shared_kibibytes{{75, 64}, {80, 163}, {90, 227}};
  const backend::DeviceTraits device{.runtime = Runtime::cuda,
                                     .compute_capability = GetParam(),
                                     .compute_units = 108,
                                     .max_group_size = 1024,
                                     .shared_bytes = 1024 * shared_kibibytes.at(GetParam()),
                                     .native = cuda::native_kernels(GetParam()),
                                     .bytes_per_second = 2e12,
                                     .f32_flops = 2e13};
  std::set<std::string> compiled;
};

TEST_P(CudaKernels, OfEveryRecipeCompile) {
  for (const Problem& problem : spread_of_problems()) {
    const auto recipes = backend::plan_recipes({problem, {}, device});
    EXPECT_FALSE(recipes.empty()) << canonical_text(problem);
    for (const backend::Recipe& recipe : recipes) {
      SCOPED_TRACE(concat(recipe.algorithm.name, " for ", canonical_text(problem)));
      for (const backend::Launch& launch : recipe.launches) expect_to_compile(launch);
    }
  }
}

TEST_P(CudaKernels, OfProbesAndTimingAidsCompile) {
  expect_to_compile(std::string(kernel_text::timing_aids_cu), "wait_for_release");
  expect_to_compile(cuda::limit_probe(Limit::bandwidth, DType::f32, Math::strict, device).launch);
  for (const DType dtype : {DType::f64, DType::f32, DType::f16, DType::bf16, DType::i8}) {
    for (const Math math : {Math::strict, Math::tf32}) {
      // The others have no known limit, and so no probe.
      const bool is_plain = dtype == DType::f32 && math == Math::strict;
      const bool has_tensor_core_probe = GetParam() >= 80;
      if (dtype == DType::f64 ? GetParam() == 80 : !is_plain && !has_tensor_core_probe) continue;
      expect_to_compile(cuda::limit_probe(Limit::arithmetic, dtype, math, device).launch);
    }
  }
}

// One variant of each kernel for each op and algorithm; with ASSAY_COMPILE_ALL set, all that the
// cases whose ids contain its value reach.
TEST_P(CudaKernels, OfTheConformanceSuiteCompile) {
  const char* const all_of = std::getenv("ASSAY_COMPILE_ALL");
  std::set<std::string> kinds;
  for (const harness::Case& each : conformance_cases()) {
    if (all_of != nullptr && each.id.find(all_of) == std::string::npos) continue;
    const Query best_guesses;
    const backend::Planning planning{each.problem, best_guesses, device};
    for (const backend::Recipe& recipe : backend::plan_recipes(planning)) {
      SCOPED_TRACE(concat(recipe.algorithm.name, " for ", each.id));
      for (const backend::Launch& launch : recipe.launches) {
        // Older architectures differ in the preludes alone, so each kernel once is enough there.
        const std::string user = GetParam() < 90 ? "" : each.problem.op + recipe.algorithm.name;
        if (kinds.insert(user + launch.kernel.entry).second || all_of != nullptr) {
          expect_to_compile(launch);
        }
      }
    }
  }
  EXPECT_FALSE(compiled.empty());
}

INSTANTIATE_TEST_SUITE_P(Architectures, CudaKernels, testing::Values(75, 80, 90),
                         [](const auto& test) { return concat("sm_", test.param); });

TEST(Nvrtc, GivesItsLogWithAnError) {
  EXPECT_THAT([] { cuda::nvrtc_compile("__global__ void broken() { oops(); }", "broken", 80); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("\"oops\" is undefined")));
}

TEST(Nvrtc, GivesPtxForADeviceThatIsNewerThanItself) {
  EXPECT_THAT(cuda::nvrtc_compile("__global__ void empty() {}", "empty", 990),
              testing::HasSubstr(".target sm_"));
}

}  // namespace
}  // namespace assay::test
