// Each example of a fused expression is one kernel launch, on any kind of device.
#include <gmock/gmock.h>

#include "backends/common/planner.hpp"
#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

TEST(FusedExamples, AreOneLaunchEach) {
  const std::vector<harness::Case> cases = harness::load_specs({spec_path("examples/fused.yaml")});
  ASSERT_EQ(cases.size(), 6);
  const std::vector<backend::DeviceTraits> devices{
      {.is_cpu = true, .compute_units = 8, .max_group_size = 4096, .shared_bytes = 512 << 10},
      {.compute_units = 132, .max_group_size = 1024, .shared_bytes = 48 << 10},
      {.runtime = Runtime::cuda,
       .compute_capability = 90,
       .compute_units = 132,
       .max_group_size = 1024,
       .shared_bytes = 227 << 10}};
  const Query best_guesses;
  for (const backend::DeviceTraits& device : devices) {
    for (const harness::Case& each : cases) {
      const auto recipes = backend::plan_recipes({each.problem, best_guesses, device});
      const auto fastest = std::ranges::min_element(recipes, {}, [](const backend::Recipe& recipe) {
        return recipe.algorithm.estimated_seconds;
      });
      ASSERT_NE(fastest, recipes.end()) << each.id;
      EXPECT_EQ(fastest->launches.size(), 1) << each.id << " by " << fastest->algorithm.name;
    }
  }
}

}  // namespace
}  // namespace assay::test
