// `assay bench`, on the scripted plugin's simulated clock.
#include "assay/files.hpp"
#include "harness/checks/timing/samples.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using Benchmarks = ScriptedRun;

TEST_F(Benchmarks, OwnKernelsAreComparedWithTheVendorAtItsBest) {
  const Outcome outcome = assay("bench", spec({Scenario::race}), {"--warm"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(column(outcome, "knobs"), ElementsAre(R"({"tile":8})", "{}", R"({"engine":1})"));
  EXPECT_THAT(column(outcome, "time_us"), ElementsAre("8000000.0", "2000000.0", "4000000.0"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.5", "2.0", "1.0"));
  EXPECT_THAT(outcome.out, HasSubstr("best own kernel over the vendor's best: geomean 2.00x"));
  EXPECT_THAT(outcome.out, HasSubstr("default own kernel over the vendor's best: geomean 0.50x"));
}

TEST_F(Benchmarks, RatesComeFromTheCostAndAColdCache) {
  const nlohmann::json result = result_of(assay("bench", spec({Scenario::sound})), "plain");
  EXPECT_EQ(result["time_us"], 2e6);
  EXPECT_EQ(result["samples"], 5);
  EXPECT_EQ(result["flops_per_second"], 100 / 2.0);
  EXPECT_EQ(result["bytes_per_second"], 1200 / 2.0);
  EXPECT_DOUBLE_EQ(result["limit_share"].get<double>(), 600 / 1e4);
  EXPECT_TRUE(result["baseline_ratio"].is_null());
}

TEST_F(Benchmarks, CanKeepToTheDefaultAndTheFastestOtherThatPasses) {
  const Outcome race = assay("bench", spec({Scenario::race}), {"--fastest", "--all-knobs"});
  EXPECT_THAT(column(race, "algorithm"), ElementsAre("tiled", "blas", "blas", "tiled"));
  const Outcome wrong = assay("bench", spec({Scenario::fastest_is_wrong}), {"--fastest"});
  EXPECT_THAT(column(wrong, "algorithm"), ElementsAre("slow", "wrong", "quick"));
  EXPECT_THAT(column(wrong, "status"), ElementsAre("pass", "fail", "pass"));
}

TEST_F(Benchmarks, WhatFailsIsNotTimed) {
  const Outcome outcome = assay("bench", spec({Scenario::fastest_is_wrong}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(result_of(outcome, "wrong").at("time_us").is_null());
  EXPECT_EQ(result_of(outcome, "quick")["time_us"], 4e6);
}

TEST_F(Benchmarks, TheWallClockExposesAnUnderstatedTime) {
  const auto result = result_of(assay("bench", spec({Scenario::understated_time})), "elsewhere");
  EXPECT_GE(result["time_us"], 5000);
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("timed by the wall clock"));
}

TEST_F(Benchmarks, ABusyHostDoesNotDiscreditTheDeviceTimer) {
  const auto result = result_of(assay("bench", spec({Scenario::busy_host})), "delayed");
  EXPECT_NEAR(result["time_us"].get<double>(), 2, 1e-6);
  EXPECT_EQ(result["message"], "");
}

TEST_F(Benchmarks, GoogleBenchmarksFlagsWork) {
  const std::string file = spec({Scenario::sound, Scenario::race, Scenario::sound});
  const std::string report = folder_ / "benchmark.json";
  const Outcome outcome = assay("bench", file,
                                {"--benchmark_out=" + report, "--benchmark_filter=plain",
                                 "--benchmark_repetitions=2", "--benchmark_format=json"});
  EXPECT_THAT(column(outcome, "samples"), ElementsAre("10", "null", "null", "null", "10"));
  for (const std::string& text : {read_file(report), outcome.out}) {
    const nlohmann::json runs = nlohmann::json::parse(text).at("benchmarks");
    EXPECT_EQ(runs.front()["name"], "case0/scripted/plain/manual_time");
    EXPECT_THAT(runs.back()["name"].get<std::string>(), HasSubstr("case2/scripted/plain"));
    EXPECT_EQ(runs.front()["real_time"], 2e6);
    EXPECT_EQ(runs.front()["bytes_per_second"], 600);
  }
  EXPECT_GE(result_of(assay("bench", file, {"--benchmark_min_time=50"}), "plain")["samples"], 25);
  EXPECT_EQ(assay("bench", file, {"--benchmark_nonsense=1"}).status, 2);
}

TEST(Statistics, AnOutlierMovesNeitherMedianNorNoise) {
  const harness::Timing timing =
      harness::summarize_samples({{9, 9}, {500, 500}, {10, 10}, {8, 8}, {11, 11}});
  EXPECT_EQ(timing.time_us, 10e6);
  EXPECT_DOUBLE_EQ(timing.noise.value(), 0.1);
}

TEST(Statistics, OneSlowWaitDoesNotDiscreditTheDeviceTimer) {
  EXPECT_TRUE(harness::device_timer_is_credible({{1e-5, 1}, {1e-5, 1e-4}}));
  EXPECT_FALSE(harness::device_timer_is_credible({{1e-5, 1}, {1e-5, 1e-2}}));
}

}  // namespace
}  // namespace assay::test
