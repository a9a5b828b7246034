// Every algorithm that a backend has is reached by a conformance case. Planning needs no device,
// so this holds for GPUs that the test machine lacks.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/suites/typical_devices.hpp"
#include "tests/support/conformance.hpp"

namespace assay::test {
namespace {

class Reach : public testing::TestWithParam<std::pair<const std::string, TypicalDevice>> {};

TEST_P(Reach, HasEveryAlgorithm) {
  const TypicalDevice& device = GetParam().second;
  std::set<std::string> reached;
  for (const harness::Case& each : conformance_cases()) {
    const auto recipes = device.recipes(each.problem);
    EXPECT_FALSE(recipes.empty()) << each.id;
    for (const backend::Recipe& recipe : recipes) reached.insert(recipe.algorithm.name);
  }
  EXPECT_THAT(reached, testing::UnorderedElementsAreArray(backend::algorithm_names(device.traits)));
}

TEST_P(Reach, DeclaresOnlyContractsThatMakeSense) {
  TypicalDevice device = GetParam().second;
  device.traits.flushes_subnormals = device.traits.is_cpu;
  for (const harness::Case& each : conformance_cases()) {
    for (const backend::Recipe& recipe : device.recipes(each.problem)) {
      EXPECT_EQ(contract_violation(recipe.algorithm.contract, each.problem).value_or(""), "")
          << each.id << " on " << recipe.algorithm.name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, Reach, testing::ValuesIn(typical_devices()),
                         [](const auto& device) { return device.param.first; });

TEST(SmallDevices, HaveAnAlgorithmForEveryCaseWithinTheirLimits) {
  for (const int group_size : {32, 64, 128, 384}) {
    const TypicalDevice device{{.compute_units = 4,
                                .max_group_size = group_size,
                                .shared_bytes = 32 << 10,
                                .has_atomics64 = false}};
    for (const harness::Case& each : conformance_cases()) {
      const auto recipes = device.recipes(each.problem);
      EXPECT_FALSE(recipes.empty()) << each.id;
      for (const backend::Recipe& recipe : recipes) {
        for (const backend::Launch& launch : recipe.launches) {
          ASSERT_LE(launch.group_size, group_size) << launch.kernel.entry << " for " << each.id;
        }
      }
    }
  }
}

#ifdef ASSAY_HAS_HOPPER
TEST(PairsOfBlocks, TakeASecondTileInSomeCase) {
  const auto loops_in_pairs = [](const harness::Case& each) {
    if (each.problem.op != "matmul") return false;
    const Dims& y = each.problem.outputs[0].shape;
    const int64_t rows = std::accumulate(y.begin(), y.end() - 1, int64_t{1}, std::multiplies());
    for (const backend::Recipe& recipe : typical_devices().at("cuda_sm90").recipes(each.problem)) {
      for (const backend::Launch& launch : recipe.launches) {
        auto defines = launch.kernel.defines;
        if (defines["CLUSTER"] == "2" && rows > launch.groups * std::stoi(defines["TILE_M"])) {
          return true;
        }
      }
    }
    return false;
  };
  EXPECT_TRUE(std::ranges::any_of(conformance_cases(), loops_in_pairs));
}
#endif

}  // namespace
}  // namespace assay::test
