// `assay bench --baseline`, on the scripted plugin's simulated clock.
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using Baselines = ScriptedRun;

TEST_F(Baselines, AreAtTheirBestWhateverNarrowsTheBackendUnderTest) {
  const Outcome outcome = assay("bench", spec({Scenario::race}),
                                {"--warm", "--algorithm", "atomic", "--baseline", plugin_});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(column(outcome, "backend"), ElementsAre("scripted", "baseline:scripted"));
  EXPECT_THAT(column(outcome, "knobs"), ElementsAre("{}", R"({"tile":16})"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.5", "1.0"));
  EXPECT_THAT(outcome.out, HasSubstr("scripted: best kernel over the baseline: geomean 0.50x"));
}

TEST_F(Baselines, MayBeOneAlgorithm) {
  const Outcome outcome = assay("bench", spec({Scenario::race}),
                                {"--warm", "--no-vendor", "--baseline", plugin_ + ":bl*"});
  EXPECT_THAT(column(outcome, "knobs"), ElementsAre(R"({"tile":8})", "{}", R"({"engine":1})"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.5", "2.0", "1.0"));
}

TEST_F(Baselines, CountOnlyIfTheyPass) {
  const Outcome outcome = assay("bench", spec({Scenario::fastest_is_wrong}),
                                {"--algorithm", "slow", "--baseline", plugin_});
  EXPECT_THAT(column(outcome, "algorithm"), ElementsAre("slow", "wrong", "quick"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.5", "null", "1.0"));
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(Baselines, OfAVendorAreTimedAndMarkedIfTheyFail) {
  const Outcome outcome = assay("bench", spec({Scenario::wrong_vendor}),
                                {"--warm", "--algorithm", "own", "--baseline", plugin_});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "xfail", "pass"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.25", "null", "0.5"));
  EXPECT_EQ(result_of(outcome, "own").at("failed_peer"), "wrong");
  EXPECT_EQ(result_of(outcome, "wrong").at("unchecked_time_us"), tick_us);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("0.25x!"), HasSubstr("! The peer's fastest kernel")));
}

TEST_F(Baselines, RunOnTheDeviceOfTheBackendAndOnlyOnItsCases) {
  const Outcome outcome = assay("bench", spec({Scenario::unsupported, Scenario::sound}),
                                {"--device", "slow", "--baseline", plugin_});
  EXPECT_THAT(column(outcome, "case"), ElementsAre("case0", "case1", "case1"));
  EXPECT_THAT(column(outcome, "device"), ::testing::Each("Slow Processor"));
}

TEST_F(Baselines, ThatCannotServeAreReported) {
  const std::string file = spec({Scenario::sound});
  const Outcome missing = assay("bench", file, {"--baseline", "./libmissing.so"});
  EXPECT_EQ(missing.status, 3);
  EXPECT_THAT(missing.err, HasSubstr("the baseline ./libmissing.so is unavailable"));
  const Outcome misspelt = assay("bench", file, {"--baseline", plugin_ + ":plane"});
  EXPECT_EQ(misspelt.status, 3);
  EXPECT_THAT(misspelt.out, HasSubstr("it has: plain"));
  EXPECT_EQ(assay("bench", file, {"--baseline", "cuda:"}).status, 2);
}

}  // namespace
}  // namespace assay::test
