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
  EXPECT_THAT(column(outcome, "time_us"), ElementsAre("7812.5", "1953.125", "3906.25"));
  EXPECT_THAT(column(outcome, "baseline_ratio"), ElementsAre("0.5", "2.0", "1.0"));
  EXPECT_THAT(outcome.out, HasSubstr("best own kernel over the vendor's best: geomean 2.00x"));
  EXPECT_THAT(outcome.out, HasSubstr("default own kernel over the vendor's best: geomean 0.50x"));
}

TEST_F(Benchmarks, PeerSaysWhenTheVendorRanWithoutSomeKernels) {
  const Outcome outcome = assay("bench", spec({Scenario::race}), {"--warm"});
  EXPECT_THAT(column(outcome, "peer_left_out"), testing::Each("engine 2"));
  for (const char* words : {"2.00x*", "* without engine 2", "* The peer ran without"}) {
    EXPECT_THAT(outcome.out, HasSubstr(words));
  }
  EXPECT_THAT(assay("bench", spec({Scenario::sound})).out, Not(HasSubstr("*")));
}

TEST_F(Benchmarks, AModelsTotalWeighsEachLayerByItsCount) {
  const auto layer = [](const std::string& name, Scenario scenario, const std::string& keys) {
    const auto length = static_cast<int64_t>(scenario);
    return concat("- {name: ", name, ", op: add, inputs: {a: [", length, "], b: [", length, "]}, ",
                  keys, "}\n");
  };
  const std::string file = folder_.write(
      "net.yaml", "cases:\n" + layer("net/plain", Scenario::sound, "count: 10") +
                      layer("net/raced", Scenario::race, "count: 3") +
                      layer("net/absent", Scenario::unsupported, "count: 2") +
                      layer("net/no-layer", Scenario::sound, "") +
                      layer("other/plain", Scenario::sound, "count: $n, sweep: {$n: [1, 2]}"));
  const std::string page = folder_ / "page.html";
  const Outcome outcome = assay("bench", file, {"--warm", "--html", page});
  // Warm, `plain` takes 1 tick; `raced` takes 8 by default, and 2 at best.
  const std::string total =
      "13 layers take 33.2 ms by default, and 15.6 ms on the fastest algorithms; that leaves out 2";
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex(
                  "net on scripted: " + total +
                  ".*\n +70.6% +23.4 ms +3  net/raced.*\n +29.4% +9.77 ms +10  net/plain"));
  EXPECT_THAT(outcome.out, HasSubstr("other[$n=2] on scripted: 2 layers take 1.95 ms"));
  for (const std::string& text : {outcome.out, read_file(page)}) {
    EXPECT_THAT(text,
                testing::AllOf(HasSubstr(total), HasSubstr("70.6%"), HasSubstr("a[100] b[100] -")));
  }
  EXPECT_THAT(run_assay({"report", folder_.write("run.json", outcome.json.dump())}).out,
              HasSubstr(total));
  EXPECT_THAT(assay("bench", file, {"--warm", "--algorithm", "atomic"}).out,
              HasSubstr("3 layers take 5.86 ms on the fastest"));
}

TEST_F(Benchmarks, RatesComeFromTheCostAndAColdCache) {
  const nlohmann::json result = result_of(assay("bench", spec({Scenario::sound})), "plain");
  EXPECT_EQ(result["time_us"], 2 * tick_us);
  EXPECT_EQ(result["samples"], 15);
  EXPECT_EQ(result["flops_per_second"], 100 / (2 * tick_seconds));
  EXPECT_EQ(result["bytes_per_second"], 1200 / (2 * tick_seconds));
  EXPECT_DOUBLE_EQ(result["limit_share"].get<double>(), 600 / tick_seconds / 1e6);
  EXPECT_TRUE(result["baseline_ratio"].is_null());
}

TEST_F(Benchmarks, GiveNoLimitThatAnUnknownRateWouldSet) {
  plugin_ = plugin_path("opencl");
  if (!std::filesystem::exists(plugin_)) GTEST_SKIP() << "the build left out opencl";
  const std::string file = folder_.write("products.yaml", R"(cases:
    - {name: c, op: matmul, dtype: f16, inputs: {a: [$n, $n], b: [$n, $n]}, sweep: {$n: [4, 512]}})");
  const Outcome outcome = assay("bench", file, {"--no-vendor", "--algorithm", "default"});
  if (!outcome.json["environment"]["backends"][0]["driver"].dump().starts_with("\"Portable")) {
    GTEST_SKIP() << "the device is not PoCL's CPU, whose rate for f16 is unknown";
  }
  // At the rate of f32 the small one is already limited by its bytes.
  EXPECT_THAT(column(outcome, "limit_share"), ElementsAre(Not("null"), "null")) << outcome;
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
  EXPECT_EQ(result_of(outcome, "quick")["time_us"], 4 * tick_us);
}

TEST_F(Benchmarks, TheWallClockExposesAnUnderstatedTime) {
  const auto result = result_of(assay("bench", spec({Scenario::understated_time})), "elsewhere");
  EXPECT_GE(result["time_us"], 20000);
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("timed by the wall clock"));
}

TEST_F(Benchmarks, ABusyHostDoesNotDiscreditTheDeviceTimer) {
  const auto result = result_of(assay("bench", spec({Scenario::busy_host})), "delayed");
  EXPECT_NEAR(result["time_us"].get<double>(), 2 * tick_us, 1e-6);
  EXPECT_EQ(result["message"], "");
}

TEST_F(Benchmarks, GoogleBenchmarksFlagsWork) {
  const std::string file = spec({Scenario::sound, Scenario::race, Scenario::sound});
  const std::string report = folder_ / "benchmark.json";
  const Outcome outcome = assay("bench", file,
                                {"--benchmark_out=" + report, "--benchmark_filter=plain",
                                 "--benchmark_repetitions=2", "--benchmark_format=json"});
  EXPECT_THAT(column(outcome, "samples"), ElementsAre("30", "null", "null", "null", "30"));
  for (const std::string& text : {read_file(report), outcome.out}) {
    const nlohmann::json runs = nlohmann::json::parse(text).at("benchmarks");
    EXPECT_EQ(runs.front()["name"], "case0/scripted/plain/manual_time");
    EXPECT_THAT(runs.back()["name"].get<std::string>(), HasSubstr("case2/scripted/plain"));
    EXPECT_EQ(runs.front()["real_time"], 2 * tick_us);
    EXPECT_EQ(runs.front()["bytes_per_second"], 600 / tick_seconds);
  }
  EXPECT_GE(result_of(assay("bench", file, {"--benchmark_min_time=0.05"}), "plain")["samples"], 25);
  EXPECT_EQ(assay("bench", file, {"--benchmark_nonsense=1"}).status, 2);
}

TEST_F(Benchmarks, AWrongTimerOrAnImpossibleTimeIsNeverReported) {
  const Outcome outcome = assay("bench", spec({Scenario::wrong_timers}), {"--warm"});
  for (const char* algorithm : {"too_fast", "too_slow"}) {
    const nlohmann::json result = result_of(outcome, algorithm);
    EXPECT_EQ(result["time_us"], result["wall_time_us"]) << result;
    EXPECT_GE(result["time_us"], tick_us / 4);
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("timed by the wall clock"));
  }
  // Its probe says that moving the bytes takes 30 ms.
  const Outcome instant = assay("bench", spec({Scenario{2500}}), {"-q"});
  EXPECT_EQ(instant.status, 1);
  EXPECT_THAT(column(instant, "status"), ElementsAre("inconclusive"));
  EXPECT_THAT(column(instant, "time_us"), ElementsAre("null"));
  EXPECT_THAT(instant.out, HasSubstr("over 4 times the device's limit"));
}

TEST_F(Benchmarks, FlagsThatWouldTimeNothingAreErrors) {
  const std::string file = spec({Scenario::sound});
  for (const char* flag : {"time_unit=sec", "filter=(", "filter=nothing", "repetitions=0",
                           "list_tests=true", "color="}) {
    const Outcome outcome = assay("bench", file, {concat("--benchmark_", flag)});
    EXPECT_EQ(outcome.status, 2) << flag << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("assay: ")) << flag;
  }
}

TEST_F(Benchmarks, AnotherProgramsSettingsAreNotInherited) {
  for (const char* option : {"--warm", "--benchmark_repetitions=2"}) {
    const Outcome outcome = run_command({"env", "BENCHMARK_FILTER=other", "BENCHMARK_LIST_TESTS=1",
                                         assay_binary(), "bench", spec({Scenario::sound}),
                                         "--backend", plugin_, option, "--json", "/dev/stdout"});
    EXPECT_TRUE(nlohmann::json::parse(outcome.out)["results"][0]["time_us"].is_number()) << outcome;
  }
}

TEST(Statistics, AnOutlierMovesNeitherMedianNorNoise) {
  const harness::Timing timing =
      harness::summarize_samples({{9, 9}, {500, 500}, {10, 10}, {8, 8}, {11, 11}});
  EXPECT_EQ(timing.time_us, 10e6);
  EXPECT_DOUBLE_EQ(timing.noise.value(), 0.1);
}

}  // namespace
}  // namespace assay::test
