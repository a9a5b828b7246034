// Every algorithm that a backend has is reached by a conformance case. Planning needs no device,
// so this holds for GPUs that the test machine lacks.
#include <gmock/gmock.h>

#include <set>

#include "backends/common/planner.hpp"
#include "tests/suites/sample.hpp"
#include "tests/support/conformance.hpp"
#ifdef ASSAY_HAS_TENSOR_CORE_ENGINES
#include "backends/cuda/tensor_core/engines.hpp"
#endif

namespace assay::test {
namespace {

void expect_all_reached(const backend::DeviceTraits& device,
                        const std::vector<const backend::Engine*>& engines = {}) {
  const auto names = backend::algorithm_names(device, engines);
  std::set<std::string> reached;
  const Query best_guesses;
  for (const harness::Case& each : conformance_cases()) {
    const auto recipes = backend::plan_recipes({each.problem, best_guesses, device, engines});
    EXPECT_FALSE(recipes.empty()) << each.id;
    for (const backend::Recipe& recipe : recipes) reached.insert(recipe.algorithm.name);
  }
  EXPECT_THAT(reached, testing::UnorderedElementsAreArray(names));
}

TEST(Reach, OpenClOnACpu) { expect_all_reached(typical_cpu); }

TEST(Reach, OpenClOnAGpu) {
  expect_all_reached({.compute_units = 132, .max_group_size = 1024, .shared_bytes = 48 << 10});
}

TEST(Reach, OpenClOnSm90) {
  expect_all_reached({.compute_capability = 90,
                      .compute_units = 132,
                      .max_group_size = 1024,
                      .shared_bytes = 226 << 10,
                      .takes_ptx = true});
}

TEST(Reach, CudaOnSm90) {
#ifdef ASSAY_HAS_TENSOR_CORE_ENGINES
  expect_all_reached({.runtime = Runtime::cuda,
                      .compute_capability = 90,
                      .compute_units = 132,
                      .max_group_size = 1024,
                      .shared_bytes = 227 << 10},
                     cuda::tensor_core_engines());
#else
  GTEST_SKIP() << "the build left out cuda";
#endif
}

}  // namespace
}  // namespace assay::test
