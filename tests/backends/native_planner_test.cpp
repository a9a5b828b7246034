// A backend's own planners, beside the portable ones.
#include <gmock/gmock.h>

#include "backends/common/planner.hpp"
#include "tests/backends/fixtures.hpp"

namespace assay::test {
namespace {

TEST(NativePlanner, AddsToAnOpOrBringsANewOne) {
  const backend::Planner own{[](const backend::Planning&) {
                               return std::vector<backend::Recipe>{{{.name = "own"}, {}}};
                             },
                             backend::named({"own"})};
  const backend::NativeKernels native{.planners = {{"add", own}, {"only_here", own}}};
  const backend::DeviceTraits device{.native = &native};
  const auto names_for = [&](const Problem& problem) {
    std::vector<std::string> names;
    for (const auto& recipe : backend::plan_recipes({problem, {}, device})) {
      names.push_back(recipe.algorithm.name);
    }
    return names;
  };

  EXPECT_THAT(names_for(add_problem(DType::f32, {64})), testing::IsSupersetOf({"strided", "own"}));
  EXPECT_THAT(names_for({.op = "only_here"}), testing::ElementsAre("own"));
  EXPECT_THAT(names_for(matmul_problem(DType::f32, 8, 8, 8)),
              testing::Not(testing::Contains("own")));
  EXPECT_THROW(names_for({.op = "nowhere"}), Error);
  EXPECT_THAT(backend::algorithm_names(device), testing::Contains("own"));
}

}  // namespace
}  // namespace assay::test
