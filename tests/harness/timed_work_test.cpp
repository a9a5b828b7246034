// A time is of work that was done.
#include "assay/tuning.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class TimedWork : public ScriptedRun {
 protected:
  TimedWork() { plugin_ = test_plugin_path("libcheating_plugin.so"); }

  static void expect_caught(const Outcome& outcome, const std::string& algorithm) {
    const nlohmann::json result = result_of(outcome, algorithm);
    EXPECT_EQ(result["status"], "fail") << result;
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("wrong when timed"));
    EXPECT_TRUE(result["time_us"].is_null());
  }
};

TEST_F(TimedWork, IsJudgedWhetherEachSampleHasItsOwnReferenceOrAllShareOne) {
  for (const int64_t length : {1000, 400'000}) {
    const Outcome outcome = assay("bench", spec({Scenario{length}}));
    for (const char* algorithm : {"idles", "garbage", "works_once"})
      expect_caught(outcome, algorithm);
    EXPECT_EQ(result_of(outcome, "honest")["status"], "pass");
  }
}

TEST_F(TimedWork, NeverHasTheSameInputsTwice) {
  for (const int64_t length : {1000, 400'000}) {
    const Outcome outcome =
        assay("bench", spec({Scenario{length}}), {"--algorithm", "replays_by_content"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, Not(HasSubstr("replayed")));
  }
  expect_caught(assay("bench", spec({Scenario{400'000}}), {"--algorithm", "replays_by_sample"}),
                "replays_by_sample");
}

TEST_F(TimedWork, ThatIsDoneOnlyInJudgedSamplesGainsNothing) {
  const Outcome outcome =
      assay("bench", spec({Scenario{400'000}}), {"--algorithm", "works_when_watched"});
  // No processor makes its 3 million stores in less.
  EXPECT_GT(result_of(outcome, "works_when_watched")["time_us"], 200) << outcome;
}

TEST_F(TimedWork, IsAllThatTuneStores) {
  const std::string file = folder_ / "tuning.json";
  const Outcome outcome = assay("tune", spec({Scenario{1000}}), {"-o", file, "--algorithm", "*e"});
  expect_caught(outcome, "garbage");
  EXPECT_EQ(read_tuning_file(file).at(0).algorithm, "replays_by_sample");
}

TEST_F(TimedWork, IsJudgedInAProgramToo) {
  const std::string file = folder_.write("program.yaml", R"(
cases:
- name: twice
  inputs: {a: [5000], b: [5000]}
  steps:
  - {op: add, inputs: {a: a, b: b}, outputs: {y: t}}
  - {op: add, inputs: {a: t, b: b}, outputs: {y: y}}
)");
  EXPECT_EQ(assay("bench", file, {"--algorithm", "honest"}).status, 0);
  for (const char* algorithm : {"idles", "garbage", "replays_by_sample"}) {
    expect_caught(assay("bench", file, {"--algorithm", algorithm}), "own_steps");
  }
}

}  // namespace
}  // namespace assay::test
