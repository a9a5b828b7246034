// The files of --dump and --trace.
#include "assay/files.hpp"
#include "harness/cases/file_name.hpp"
#include "harness/cases/load.hpp"
#include "harness/cases/writer.hpp"
#include "tests/harness/stepwise_run.hpp"

namespace assay::test {
namespace {

class Dumps : public StepwiseRun {
 protected:
  Outcome dumped(const std::string& file, std::vector<std::string> options) const {
    options.insert(options.end(), {"--no-vendor", "--dump", folder_ / "new/dump"});
    return assay("run", file, options);
  }

  /// The replay holds the same problem, and fails as the original did.
  void expect_replayed(const Outcome& outcome, const std::string& algorithm,
                       const std::string& part) const {
    const Outcome again =
        assay("run", column(outcome, "replay").at(0), {"--no-vendor", "--algorithm", algorithm});
    EXPECT_EQ(again.status, 1) << again;
    EXPECT_THAT(message_of(outcome), HasSubstr(part));
    EXPECT_THAT(message_of(again), HasSubstr(part));
  }

  nlohmann::json traced_steps(const std::string& command, const std::string& file,
                              std::vector<std::string> options) const {
    options.insert(options.end(), {"--trace", folder_ / "trace.json"});
    const Outcome outcome = assay(command, file, options);
    EXPECT_EQ(outcome.status, 0) << outcome;
    const nlohmann::json trace = nlohmann::json::parse(read_file(folder_ / "trace.json"));
    nlohmann::json steps;
    for (const auto& event : trace.at("traceEvents")) {
      if (event.at("ph") == "X") steps.push_back(event);
    }
    return steps;
  }
};

TEST_F(Dumps, HoldEveryTensorOfAProgram) {
  const Outcome outcome =
      dumped(program(R"(inputs: {x: {values: [[1, 2], [3, 4]], dtype: bf16}}, steps: [
      {op: add, inputs: {a: x, b: {of: x, transpose: [1, 0]}}, outputs: {y: t}},
      {op: add, inputs: {a: x, b: t}, outputs: {y: x}}])"),
             {});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(values_in(dump_of(outcome) / "x.npy"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(values_in(dump_of(outcome) / "t.npy"), ElementsAre(2, 5, 5, 8));
  EXPECT_THAT(values_in(dump_of(outcome) / "x.step2.npy"), ElementsAre(3, 7, 8, 12));
  EXPECT_EQ(harness::read_npy(dump_of(outcome) / "t.npy").shape, (Dims{2, 2}));
  EXPECT_EQ(column(assay("run", column(outcome, "replay").at(0)), "problem_hash"),
            column(outcome, "problem_hash"));
}

TEST_F(Dumps, HoldAFailuresInputsAndBothResults) {
  const std::string file =
      program("op: add, inputs: {a: {shape: [6, 10], strides: [1, 6], offset: 3}, b: [10]}");
  const Outcome outcome = dumped(file, {"--algorithm", "wrong"});
  const std::vector<double> a = values_in(dump_of(outcome) / "a.npy");
  const std::vector<double> b = values_in(dump_of(outcome) / "b.npy");
  std::vector<double> wanted = values_in(dump_of(outcome) / "y.wanted.npy");
  EXPECT_EQ(wanted.at(13), static_cast<float>(a.at(13) + b.at(3)));
  wanted[1] = static_cast<float>(wanted[1] + 1);
  EXPECT_EQ(values_in(dump_of(outcome) / "y.got.npy"), wanted);
  const std::string message = message_of(outcome);
  expect_replayed(outcome, "wrong", message.substr(0, message.find("; on the data")));
}

TEST_F(Dumps, ReplayAStepOrTheWholeProgram) {
  expect_replayed(dumped(four_steps(), {"--algorithm", "wrong"}), "wrong", "1 of 60");
  expect_replayed(dumped(four_steps(), {"--algorithm", "overruns_in_arena"}), "overruns_in_arena",
                  "of the arena");
}

TEST_F(Dumps, HoldNothingOfAnOpThatPasses) {
  EXPECT_EQ(dumped(program("op: add, inputs: {a: [2], b: [2]}"), {}).status, 0);
  EXPECT_TRUE(is_empty(folder_ / "new/dump"));
}

TEST_F(Dumps, ReplaysDescribeEveryConformanceCase) {
  for (const harness::Case& original : harness::load_specs({spec_path("conformance")})) {
    const std::string text = harness::spec_text({{keys_of(original)}});
    const harness::Case copy = harness::parse_spec(text, "replay.yaml").at(0);
    ASSERT_EQ(copy.id, original.id);
    ASSERT_EQ(canonical_text(copy.problem), canonical_text(original.problem)) << text;
  }
}

TEST_F(Dumps, StayInTheirFolder) {
  EXPECT_EQ(harness::safe_file_name("conv_1-a"), "conv_1-a");
  EXPECT_NE(harness::safe_file_name("a/b"), harness::safe_file_name("a.b"));
  for (const std::string& name : {std::string("../../x"), std::string("/"), std::string("-rf"),
                                  std::string(), std::string(999, 'x')}) {
    EXPECT_THAT(harness::safe_file_name(name),
                testing::MatchesRegex("[A-Za-z0-9_][A-Za-z0-9_-]{0,120}"));
  }
  const Outcome refused = assay("run", four_steps(), {"--dump", four_steps() + "/below"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("cannot create"));
}

TEST_F(Dumps, TracesLayStepsEndToEnd) {
  const nlohmann::json steps = traced_steps("run", four_steps(), {"--no-vendor"});
  ASSERT_EQ(steps.size(), 4U);
  EXPECT_EQ(steps[1].at("name"), "step 2 (matmul -> product)");
  EXPECT_EQ(steps[1].at("args").at("algorithm"), "atomic");
  EXPECT_GT(steps[1].at("dur"), 0);
  EXPECT_DOUBLE_EQ(steps[2].at("ts"),
                   steps[1].at("ts").get<double>() + steps[1].at("dur").get<double>());
}

TEST_F(Dumps, TracesGiveASingleOpsDeviceTime) {
  plugin_ = test_plugin_path("libscripted_plugin.so");
  for (const char* command : {"run", "bench"}) {
    const nlohmann::json steps = traced_steps(command, spec({Scenario::sound}), {});
    ASSERT_EQ(steps.size(), 1U);
    EXPECT_EQ(steps[0].at("name"), "add");
    EXPECT_EQ(steps[0].at("dur"), 2 * tick_us);  // The plugin's own clock, with a flushed cache.
  }
}

}  // namespace
}  // namespace assay::test
