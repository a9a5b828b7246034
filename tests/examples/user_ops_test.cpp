// The example plugins pass their specs, and their faulty twins do not.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

class ExamplePlugin : public testing::TestWithParam<std::string> {
 protected:
  static Outcome run(const std::string& abi, const std::string& twin, const std::string& seed) {
    return run_assay_json({"run", abi, "--strict", "--seed", seed, "--backend",
                           EXAMPLES_DIR "/lib" + GetParam() + twin + ".so",
                           source_path("examples/" + GetParam() + "/spec.yaml")});
  }
};

TEST_P(ExamplePlugin, PassesWithNoWeakCheck) {
  for (const char* seed : {"1", "2"}) {
    const Outcome outcome = run("--abi", "", seed);
    ASSERT_EQ(outcome.status, 0) << outcome;
    ASSERT_FALSE(outcome.results_with("pass").empty());
    for (const nlohmann::json& result : outcome.results_with("pass")) {
      EXPECT_EQ(result.at("message"), "");
    }
  }
}

TEST_P(ExamplePlugin, HasATwinThatFailsEveryCase) {
  const Outcome outcome = run("--no-abi", "_faulty", "1");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(outcome.results_with("fail").size(), outcome.json.at("results").size()) << outcome;
}

TEST_P(ExamplePlugin, IsTimedAgainstItsDefinition) {
  const Outcome outcome =
      run_assay_json({"bench", "--warm", "--backend", EXAMPLES_DIR "/lib" + GetParam() + ".so",
                      "--baseline", "reference", "--filter", "*=33]", "--filter", "*=257]",
                      source_path("examples/" + GetParam() + "/spec.yaml")});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const auto results = outcome.results_with("pass");
  ASSERT_EQ(results.size(), 2) << outcome;
  EXPECT_EQ(results[0].at("case"), results[1].at("case"));
  EXPECT_EQ(results[1].at("op"), GetParam() == "attention" ? "program" : "expr");
  EXPECT_GT(results[0].at("baseline_ratio"), 0);
}

TEST_P(ExamplePlugin, HasTheMathOfTheCommandLineInItsRepro) {
  const Outcome outcome = run_assay_json({"run", "--no-abi", "--math", "fast", "--backend",
                                          EXAMPLES_DIR "/lib" + GetParam() + "_faulty.so",
                                          source_path("examples/" + GetParam() + "/spec.yaml")});
  EXPECT_THAT(outcome.results_with("fail").at(0).at("repro").get<std::string>(),
              testing::HasSubstr("--math fast"));
}

INSTANTIATE_TEST_SUITE_P(UserOps, ExamplePlugin, testing::Values("rms_norm", "attention"),
                         [](const auto& example) { return example.param; });

}  // namespace
}  // namespace assay::test
