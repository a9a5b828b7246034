// Seeded random expressions pass on every backend. ASSAY_EXPRESSIONS and ASSAY_EXPRESSION_SEED
// set how many, and which.
#include <gmock/gmock.h>

#include <cstdlib>

#include "assay/text.hpp"
#include "harness/fuzz/formula.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

int64_t setting(const char* variable, int64_t fallback) {
  const char* text = std::getenv(variable);
  return text == nullptr ? fallback : std::stoll(text);
}

class RandomExpressions : public testing::TestWithParam<std::string> {};

TEST_P(RandomExpressions, Pass) {
  if (const std::string why = why_skipped(GetParam()); !why.empty()) GTEST_SKIP() << why;
  const int64_t count = setting("ASSAY_EXPRESSIONS", 40);
  const int64_t seed = setting("ASSAY_EXPRESSION_SEED", 0);
  std::map<std::string, std::string> cases;
  std::string spec;
  for (int64_t number = 0; number < count; ++number) {
    const std::string name = concat("random/", seed, "/", number);
    cases[name] = harness::spec_text({{harness::random_expression(name).add("name", name)}});
    spec += "---\n" + cases[name];
  }
  // PoCL is slow to compile, so it runs every algorithm only when a count is asked for.
  const bool is_brief = GetParam() == "opencl" && setting("ASSAY_EXPRESSIONS", 0) == 0;
  const TemporaryFolder folder;
  const Outcome outcome =
      run_assay_json({"run", "--strict", "--backend", GetParam(), "--algorithm",
                      is_brief ? "default" : "*", folder.write("expressions.yaml", spec)});
  ASSERT_FALSE(outcome.json.is_null()) << outcome;
  EXPECT_GE(std::ssize(outcome.json.at("results")), count);
  // Some formulas, as x - x or a tanh cut to an integer, can show little. Nothing failed in those.
  EXPECT_LE(4 * outcome.results_with("inconclusive").size(), outcome.json.at("results").size());
  for (const nlohmann::json& result : outcome.json.at("results")) {
    if (result.at("status") == "inconclusive") continue;
    EXPECT_EQ(result.at("status"), "pass") << result.at("message") << "\n"
                                           << cases[result.at("case")];
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomExpressions, testing::Values("reference", "opencl", "cuda"),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace assay::test
