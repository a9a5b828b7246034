// `assay fuzz`, as a user runs it.
#include "tests/support/command.hpp"

#include <gtest/gtest.h>

#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

class Fuzz : public testing::Test {
 protected:
  Outcome fuzz(const std::string& backend, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"fuzz", "-q", "--backend", backend, "-o", found_});
    return run_assay_json(arguments);
  }

  /// The problems in the files that were written.
  std::vector<Problem> found() const {
    std::vector<Problem> problems;
    for (const harness::Case& each : harness::load_specs({found_})) {
      problems.push_back(each.problem);
    }
    return problems;
  }

  static Outcome replay(const nlohmann::json& result) {
    return run_command({"sh", "-c", result.at("repro")});
  }

  TemporaryFolder folder_;
  std::filesystem::path found_ = folder_ / "found here";
};

TEST_F(Fuzz, PassesOnTheReference) {
  const Outcome outcome = fuzz("reference", {"--strict", "--seed", "1", "--cases", "200"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const auto passes = outcome.results_with("pass");
  ASSERT_EQ(passes.size(), 200);
  EXPECT_FALSE(exists(found_));

  nlohmann::json last = passes.back();
  last["repro"] = last.at("repro").get<std::string>() + " --json /dev/stdout";
  nlohmann::json alone = passes.back();
  alone["case_index"] = 0;
  EXPECT_EQ(nlohmann::json::parse(replay(last).out).at("results"), nlohmann::json::array({alone}));
}

TEST_F(Fuzz, PassesOnOpenCl) {
  if (!exists(plugin_path("opencl"))) GTEST_SKIP() << "the build left out opencl";
  const Outcome outcome =
      fuzz("opencl", {"--strict", "--no-vendor", "--algorithm", "default", "--cases", "4"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_GE(outcome.results_with("pass").size(), 4);
}

TEST_F(Fuzz, ShrinksAFailureToAFileThatRepeatsIt) {
  const Outcome outcome = fuzz(test_plugin_path("libskips_last_column.so"),
                               {folder_.write("near.yaml",
                                              "cases: [{name: near, op: matmul, inputs: "
                                              "{a: [2, 9, 7], b: [7, 5], bias: [5]}}]"),
                                "--cases", "3"});
  ASSERT_EQ(outcome.status, 1) << outcome;
  for (const Problem& problem : found()) {
    EXPECT_EQ(problem.inputs.size(), 2);
    EXPECT_EQ(problem["y"].shape, (Dims{1, 1}));
  }
  const Outcome again = replay(outcome.results_with("fail").at(0));
  EXPECT_EQ(again.status, 1) << again;
  EXPECT_NE(outcome.out.find("run '" + found_.string()), std::string::npos) << outcome;
}

// The plugin crashes on sums of 13 terms, which the given case does not have.
TEST_F(Fuzz, FindsACrashThatTheGivenCaseMisses) {
  const std::string plugin = test_plugin_path("libcrashes.so");
  const std::string spec = folder_.write(
      "near.yaml", "cases: [{name: near, op: matmul, inputs: {a: [5, 12], b: [12, 3]}}]");
  ASSERT_EQ(run_assay({"run", spec, "--backend", plugin}).status, 0);
  const Outcome outcome = fuzz(plugin, {spec, "--cases", "100", "--seed", "0"});
  ASSERT_FALSE(outcome.results_with("crash").empty()) << outcome;
  for (const Problem& problem : found()) {
    EXPECT_EQ(problem["a"].shape, (Dims{1, 13}));
    EXPECT_EQ(problem["b"].shape, (Dims{13, 1}));
  }
}

TEST_F(Fuzz, DrawsNearAUsersOwnOp) {
  const std::vector<std::string> arguments{source_path("examples/rms_norm/spec.yaml"), "--filter",
                                           "*transposed", "--cases", "12"};
  const Outcome right = fuzz(EXAMPLES_DIR "/librms_norm.so", arguments);
  EXPECT_EQ(right.status, 0) << right;
  const Outcome wrong = fuzz(EXAMPLES_DIR "/librms_norm_faulty.so", arguments);
  ASSERT_EQ(wrong.status, 1) << wrong;
  EXPECT_EQ(replay(wrong.results_with("fail").at(0)).status, 1);
}

TEST_F(Fuzz, StopsOnTimeAndSplitsIntoShards) {
  const std::string smoke = spec_path("smoke");
  EXPECT_EQ(fuzz("reference", {smoke, "--time", "1e-9"}).results_with("pass").size(), 1);
  const Outcome shard =
      fuzz("reference", {smoke, "--op", "add", "--first", "10", "--cases", "5", "--shard", "2/3"});
  std::vector<std::string> ids;
  for (const nlohmann::json& result : shard.results_with("pass")) ids.push_back(result.at("case"));
  EXPECT_EQ(ids, (std::vector<std::string>{"fuzz/add/0/11", "fuzz/add/0/14"})) << shard;
}

// Any compiler, library or processor must draw these. A change to the mutations changes the hash.
TEST_F(Fuzz, PrintsTheSameCasesOnEveryPlatform) {
  const std::string spec = folder_.write(
      "near.yaml",
      "cases: [{name: near, op: conv, inputs: {x: [2, 4, 9, 9], w: [8, 4, 3, 3], bias: [8]}}]");
  const Outcome outcome = run_assay({"fuzz", spec, "--print", "--cases", "100"});
  std::vector<std::string> problems;
  for (const auto& drawn : harness::parse_spec(outcome.out, "printed.yaml")) {
    problems.push_back(canonical_text(drawn.problem));
  }
  EXPECT_EQ(problems.size(), 100);
  EXPECT_EQ(hex(stable_hash(join(problems))), "02838935465474d3");
}

TEST_F(Fuzz, RefusesBadOptions) {
  const std::string smoke = spec_path("smoke");
  for (const char* option : {"--cases=0", "--time=-1", "--first=x"}) {
    const Outcome outcome = fuzz("reference", {smoke, option});
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_NE(outcome.err.find("expected"), std::string::npos) << outcome;
  }
  found_ = folder_.write("a file", "") / "below";
  const Outcome outcome = fuzz("reference", {smoke});
  EXPECT_EQ(outcome.status, 2) << outcome;
  EXPECT_NE(outcome.err.find("cannot write"), std::string::npos) << outcome;
}

}  // namespace
}  // namespace assay::test
