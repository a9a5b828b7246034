// Programs through `assay run`, `bench` and `tune`.
#include <cmath>

#include "tests/harness/stepwise_run.hpp"

namespace assay::test {
namespace {

using ::testing::AllOf;
using ::testing::StartsWith;

class Programs : public StepwiseRun {
 protected:
  static std::vector<std::string> step_algorithms(const Outcome& outcome, size_t result = 0) {
    std::vector<std::string> names;
    for (const auto& step : outcome.json.at("results").at(result).at("steps")) {
      names.push_back(step.at("algorithm"));
    }
    return names;
  }

  std::string failure_by(const std::string& algorithm, const std::string& status = "fail") const {
    const Outcome outcome =
        assay("run", four_steps(), {"--algorithm", algorithm, "--no-vendor", "--deterministic"});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(column(outcome, "status"), ElementsAre(status));
    return message_of(outcome);
  }

  /// Of each named tensor, less `centre`, as the plugin computed it.
  std::vector<double> spreads(const std::string& spec_file, const std::vector<std::string>& names,
                              double centre = 0) const {
    const Outcome outcome = assay("run", spec_file, {"--no-vendor", "--dump", folder_ / "dump"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    std::vector<double> all;
    for (const std::string& name : names) {
      const std::vector<double> values = values_in(dump_of(outcome) / (name + ".npy"));
      double squares = 0;
      for (const double value : values) squares += (value - centre) * (value - centre);
      all.push_back(std::sqrt(squares / static_cast<double>(values.size())));
    }
    return all;
  }
};

TEST_F(Programs, RunAsAHostGetsThemAndOnOwnKernels) {
  const Outcome outcome = assay("run", four_steps());
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(column(outcome, "algorithm"), ElementsAre("vendor_steps", "own_steps"));
  EXPECT_THAT(column(outcome, "op"), ElementsAre("program", "program"));
  EXPECT_THAT(column(outcome, "default"), ElementsAre("true", "false"));
  EXPECT_THAT(step_algorithms(outcome, 0), ElementsAre("sound", "blas", "sound", "sound"));
  EXPECT_THAT(step_algorithms(outcome, 1), ElementsAre("sound", "atomic", "sound", "sound"));
  EXPECT_EQ(result_of(outcome, "own_steps").at("contract").at("deterministic"), false);
}

TEST_F(Programs, AlsoRunOnAVendorsKernelsThatAHostDoesNotGet) {
  // For one element the plugin lists its vendor last.
  const std::string dot =
      program("inputs: {x: [1, 1]}, steps: [{op: matmul, inputs: {a: x, b: x}, outputs: {y: y}}]");
  const Outcome outcome = assay("run", dot);
  EXPECT_THAT(column(outcome, "algorithm"), ElementsAre("own_steps", "vendor_steps"));
  EXPECT_THAT(column(outcome, "default"), ElementsAre("true", "false"));
  EXPECT_THAT(column(assay("run", dot, {"--no-vendor"}), "algorithm"), ElementsAre("own_steps"));
}

TEST_F(Programs, OptionsChooseEachStepsAlgorithm) {
  const auto second_step = [&](std::vector<std::string> options) {
    const Outcome outcome = assay("run", four_steps(), std::move(options));
    EXPECT_THAT(column(outcome, "status"), ElementsAre("pass")) << outcome;
    return step_algorithms(outcome).at(1);
  };
  EXPECT_EQ(second_step({"--algorithm", "default"}), "blas");
  EXPECT_EQ(second_step({"--no-vendor"}), "atomic");
  EXPECT_EQ(second_step({"--no-vendor", "--deterministic"}), "sound");
  EXPECT_EQ(second_step({"--algorithm", "ato*"}), "atomic");
  EXPECT_THAT(message_of(assay("run", four_steps(), {"--algorithm", "absent"})),
              HasSubstr("no step has an algorithm that matches 'absent'"));
}

TEST_F(Programs, NameTheFirstWrongStep) {
  EXPECT_THAT(failure_by("wrong"),
              AllOf(StartsWith("step 3 (add -> sum) by wrong: "), HasSubstr("1 of 60")));
  EXPECT_THAT(failure_by("overruns"),
              AllOf(StartsWith("step 3 "), HasSubstr("4 bytes past the end of y")));
  EXPECT_THAT(failure_by("crashes", "crash"), StartsWith("step 3 "));
  EXPECT_THAT(failure_by("loses_nan"),
              StartsWith("step 3 (add -> sum) by loses_nan, on generated data"));
}

TEST_F(Programs, FailOnWhatGoesWrongOnlyInTheArena) {
  EXPECT_THAT(failure_by("wrong_in_arena"),
              AllOf(StartsWith("step 3 "), HasSubstr("only in the arena")));
  EXPECT_THAT(failure_by("overruns_in_arena"),
              AllOf(StartsWith("step 3 "), HasSubstr("wrote outside its outputs and workspace")));
  EXPECT_THAT(failure_by("wrong_without_waits"), HasSubstr("left other bits in out"));
}

TEST_F(Programs, ReproRepeatsTheFailure) {
  const Outcome outcome = assay("run", four_steps(), {"--algorithm", "wrong"});
  const Outcome again = run_command({"sh", "-c", column(outcome, "repro").back()});
  EXPECT_EQ(again.status, 1) << again;
  EXPECT_THAT(again.out,
              AllOf(HasSubstr(column(outcome, "message").back()), HasSubstr("1 result ")));
}

TEST_F(Programs, NameAStepThatThePluginLacks) {
  const Outcome outcome = assay("run", program(R"(inputs: {x: [3]}, steps: [
      {op: copy, inputs: {x: x}, outputs: {y: t}}, {op: cast, inputs: {x: t}, outputs: {y: u}}])"));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("unsupported"));
  EXPECT_EQ(message_of(outcome), "step 2 (cast -> u): no casts here");
}

TEST_F(Programs, CheckStatedResultsThroughViewsAndUpdates) {
  const auto run_with = [&](const std::string& x_after) {
    return assay("run", program(concat(R"(inputs: {x: {values: [[1, 2, 3], [4, 5, 6]]}}, steps: [
      {op: add, inputs: {a: {of: x, slice: [[0, 1]]}, b: {of: x, slice: [[-1, 2]]}}, outputs: {y: sums}},
      {op: add, inputs: {a: x, b: sums}, outputs: {y: x}},
      {op: copy, inputs: {x: {of: x, slice: [[], [0, 3, 2]]}}, outputs: {y: {of: ends, transpose: [1, 0]}}}],
      outputs: {sums: {values: [[5, 7, 9]]}, ends: {values: [[6, 9], [12, 15]]}, x: {values: )",
                                       x_after, "}}")));
  };
  const Outcome right = run_with("[6, 9, 12, 9, 12, 15]");
  EXPECT_EQ(right.status, 0) << right;
  EXPECT_THAT(message_of(run_with("[6, 9, 12, 9, 12, 16]")),
              StartsWith("step 2 (add -> x): the stated result and the reference disagree"));
}

TEST_F(Programs, AllowAStatedResultTheRoundingsOfEarlierSteps) {
  const auto status_with = [&](const std::string& stated) {
    return assay("run",
                 program(concat(R"(inputs: {x: {values: [0.1]}, big: {values: [1000]}}, steps: [
      {op: add, inputs: {a: x, b: big}, outputs: {y: t}},
      {op: sub, inputs: {a: t, b: big}, outputs: {y: x}}], outputs: {x: {values: [)",
                                stated, "]}}")))
        .status;
  };
  EXPECT_EQ(status_with("0.1"), 0);  // The reference's own run gives 0.099976.
  EXPECT_EQ(status_with("0.101"), 1);
}

TEST_F(Programs, ExpectAnErrorFromAnyStep) {
  const auto run_with = [&](const std::string& index, const std::string& keys) {
    return assay("run", program(concat("inputs: {x: [3, 2], i: {values: [", index, R"(]}}, steps: [
      {op: copy, inputs: {x: x}, outputs: {y: t}},
      {op: gather, inputs: {x: t, index: i}, outputs: {y: u}},
      {op: copy, inputs: {x: u}, outputs: {y: v}}], )",
                                       keys)));
  };
  const Outcome expected = run_with("0, 3", "expect_error: index_out_of_range");
  EXPECT_EQ(expected.status, 0) << expected;
  EXPECT_THAT(message_of(run_with("0, 2", "expect_error: index_out_of_range")),
              HasSubstr("reported no error; expected index_out_of_range"));
  EXPECT_THAT(message_of(run_with("0, 3", "")),
              AllOf(StartsWith("step 2 "), HasSubstr("expected no error")));
}

TEST_F(Programs, GetIndicesThatSuitEveryReader) {
  const std::string file = program(R"(inputs: {long: [900], short: [5], i: [200]}, steps: [
      {op: gather, inputs: {x: long, index: i}, outputs: {y: t}},
      {op: gather, inputs: {x: short, index: {of: i, slice: [[0, 100]]}}, outputs: {y: u}},
      {op: gather, inputs: {x: long, index: i}, outputs: {y: v}}])");
  const Outcome outcome = assay("run", file, {"--dump", folder_ / "dump"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_GT(std::ranges::max(values_in(dump_of(outcome) / "i.npy")), 100);
}

/// Eight products in a row, each of which would grow its input ninefold on plain random weights.
std::string deep_chain(const std::string& x, const std::string& weights, const std::string& each) {
  std::string inputs = "t0: {shape: [16, 256]" + x + "}";
  std::string steps;
  std::string outputs;
  for (int layer = 1; layer <= 8; ++layer) {
    inputs += concat(", w", layer, ": {shape: [256, 256]", weights, "}");
    outputs += concat("t", layer, ": {", each, "}, ");
    steps += concat("{op: matmul, inputs: {a: t", layer - 1, ", b: w", layer, "}, outputs: {y: t",
                    layer, "}}, ");
  }
  return concat("inputs: {", inputs, "}, outputs: {", outputs, "}, steps: [", steps, "]");
}

TEST_F(Programs, ActivationsNeitherVanishNorSaturate) {
  const auto within = [](double low, double high) {
    return testing::Each(AllOf(testing::Ge(low), testing::Le(high)));
  };
  EXPECT_THAT(spreads(program("dtype: f16, " + deep_chain("", "", "")), {"t1", "t4", "t8"}),
              within(0.25, 1));
  const std::string quantized =
      deep_chain(", scale: 0.1", ", scale: 0.01", "scale: 0.1, zero_point: 3");
  EXPECT_THAT(spreads(program("dtype: i8, " + quantized), {"t1", "t4", "t8"}, 3), within(10, 44));
}

TEST_F(Programs, BenchTimesTheWholeAgainstTheVendors) {
  const Outcome outcome = assay("bench", four_steps());
  ASSERT_EQ(outcome.status, 0) << outcome;
  const double flops = 42 + 2 * 6 * 7 * 10 + 60 + 60;  // Of the four steps.
  const nlohmann::json own = result_of(outcome, "own_steps");
  const double microseconds = own.at("time_us");
  EXPECT_NEAR(own.at("flops_per_second").get<double>() * microseconds * 1e-6, flops, 1e-6);
  EXPECT_NEAR(own.at("baseline_ratio").get<double>() * microseconds,
              result_of(outcome, "vendor_steps").at("time_us").get<double>(), 1e-6);
}

TEST_F(Programs, TuneStoresEachDistinctStep) {
  const std::string file = program(R"(inputs: {x: [4, 4], w: [4, 4]}, steps: [
      {op: matmul, inputs: {a: x, b: w}, outputs: {y: t}},
      {op: matmul, inputs: {a: t, b: w}, outputs: {y: u}},
      {op: copy, inputs: {x: u}, outputs: {y: v}}])");
  const std::string tuning = folder_ / "tuning.json";
  const Outcome tuned = assay("tune", file, {"-o", tuning, "--algorithm", "sound"});
  EXPECT_THAT(column(tuned, "case"), ElementsAre("net/step1", "net/step3"));
  EXPECT_THAT(step_algorithms(assay("run", file, {"--tuning", tuning})),
              ElementsAre("sound", "sound", "sound"));
}

}  // namespace
}  // namespace assay::test
