// The command line as a user meets it: options, exit statuses, messages and the results file.
#include "assay/files.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using Cli = ScriptedRun;

TEST_F(Cli, BadArgumentsAreRefusedBeforeAnythingRuns) {
  const std::string file = spec({Scenario::sound});
  for (const auto& [option, value, message] : std::vector<std::array<std::string, 3>>{
           {"--seed", "-1", "--seed is '-1'"},
           {"--timeout", "0", "a positive number"},
           {"--shard", "3/2", "I from 1 to N"},
           {"--knobs", "tile", "split=2,tile_m=128"},
           {"--workspace-limit", "lots", "64MiB"},
           {"--backend", "opncl", "did you mean 'opencl'"},
           {"--op", "matmull", "did you mean 'matmul'"},
           {"--tag", "absent", "unknown tag 'absent'"},
           {"--without", "y", "unknown optional output 'y'"},
           {"--filter", "case", "no case is selected"},
           {"--json", folder_ / "absent/results.json", "No such file or directory"},
           {"--json", folder_.path(), "Is a directory"},
           {"--json", file, "also uses it"},
           {"--tuning", folder_ / "absent.json", "cannot read"},
           {"--no-such-option", "1", "--no-such-option"}}) {
    const Outcome outcome = run_assay({"run", file, "--backend", plugin_, option, value});
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_THAT(run_assay({"bnech"}).err, HasSubstr("did you mean 'bench'"));
  EXPECT_EQ(run_assay({}).status, 2);
}

TEST_F(Cli, ABadSpecStopsTheGoodOnesToo) {
  const std::string bad = folder_.write("bad.yaml", "cases:\n- {name: n, op: ad}\n");
  const Outcome outcome = assay("run", spec({Scenario::sound}), {bad});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::StartsWith(bad + ":2:17: unknown op 'ad'"));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Cli, AFileThatIsNoPluginIsUnavailable) {
  const std::string file = spec({Scenario::sound});
  const Outcome outcome = run_assay({"run", file, "--backend", file});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("is not an Assay plugin"));
}

TEST_F(Cli, DefaultBackendsSayWhyTheyAreLeftOut) {
  const Outcome outcome = run_assay({"run", spec({Scenario::sound}), "--device", "no such card"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("\n  opencl: "), HasSubstr("\n  cuda: ")));
}

TEST_F(Cli, UnsupportedCasesAreCountedAndFailOnlyWhenStrict) {
  const std::string file = spec({Scenario::sound, Scenario::unsupported});
  const Outcome lenient = assay("run", file);
  EXPECT_EQ(lenient.status, 0) << lenient;
  EXPECT_THAT(lenient.out, HasSubstr("not this length"));
  EXPECT_THAT(lenient.out, HasSubstr("1 pass, 0 fail, 0 crash, 0 timeout, 1 unsupported"));
  EXPECT_EQ(assay("run", file, {"--strict"}).status, 1);
}

TEST_F(Cli, ANamedBackendMustRunSomething) {
  const Outcome outcome = assay("run", spec({Scenario::unsupported}), {"--backend", "reference"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, HasSubstr("scripted: ran no case"));
}

TEST_F(Cli, CasesThatDoNotFitAreSkipped) {
  const Outcome outcome =
      assay("run", spec({Scenario{1 << 19}, Scenario{1 << 18}, Scenario::sound}));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("skipped", "skipped", "pass"));
  EXPECT_THAT(column(outcome, "message"), ElementsAre(HasSubstr("largest allocation is 1.00 MiB"),
                                                      HasSubstr("3.00 MiB of device memory"), ""));
  const Outcome huge =
      run_assay_json({"run", spec({Scenario{int64_t{1} << 50}}), "--backend", "reference"});
  EXPECT_THAT(column(huge, "status"), ElementsAre("skipped"));
}

TEST_F(Cli, DevicesAreChosenByKindIndexOrName) {
  const std::string file = spec({Scenario::sound});
  EXPECT_THAT(column(assay("run", file), "device"), ElementsAre("Fast Card"));
  for (const char* device : {"0", "slow"}) {
    EXPECT_THAT(column(assay("run", file, {"--device", device}), "device"),
                ElementsAre("Slow Processor"));
  }
  EXPECT_EQ(assay("run", file, {"--device", "2"}).status, 3);
  EXPECT_THAT(run_assay({"devices", "--backend", plugin_}).out,
              HasSubstr("1: Fast Card (GPU, 2.00 MiB, 1), the default"));
}

TEST_F(Cli, OptionsSelectAlgorithms) {
  const std::string file = spec({Scenario::race});
  const auto algorithms = [&](std::vector<std::string> options) {
    return join(column(assay("run", file, std::move(options)), "algorithm"), " ");
  };
  EXPECT_EQ(algorithms({}), "tiled atomic blas");
  EXPECT_EQ(algorithms({"--all-knobs"}), "tiled tiled atomic blas blas");
  EXPECT_EQ(algorithms({"--algorithm", "default"}), "tiled");
  EXPECT_EQ(algorithms({"--algorithm", "*l*"}), "tiled blas");
  EXPECT_EQ(algorithms({"--no-vendor"}), "tiled atomic");
  EXPECT_EQ(algorithms({"--deterministic"}), "tiled blas");
  EXPECT_EQ(algorithms({"--workspace-limit", "1KiB"}), "tiled blas");
  EXPECT_EQ(algorithms({"--knobs", "engine=1"}), "blas");
}

TEST_F(Cli, TheReproCommandRepeatsAFailureExactly) {
  const std::string file = spec({Scenario::sound, Scenario::mishaps},
                                "tags: [large], sweep: {$n: [1, 2], math: [strict]}");
  const Outcome first =
      assay("run", file, {"--algorithm", "wrong", "--seed", "9", "--tag", "large"});
  const nlohmann::json failure = first.results_with("fail").at(1);
  const std::string repro = failure["repro"];
  EXPECT_THAT(first.out, HasSubstr("repro: " + repro));

  const std::string json_file = folder_ / "again.json";
  EXPECT_EQ(run_command({"sh", "-c", repro + " --json \"$0\"", json_file}).status, 1);
  const nlohmann::json again = nlohmann::json::parse(read_file(json_file))["results"];
  ASSERT_EQ(again.size(), 1);
  for (const char* field : {"case", "device", "algorithm", "knobs", "message", "error_ratio"}) {
    EXPECT_EQ(again[0].at(field), failure.at(field));
  }

  const Outcome other = assay("run", file, {"--algorithm", "wrong", "--tag", "large"});
  EXPECT_NE(other.results_with("fail").at(1)["message"], failure["message"]);
}

TEST_F(Cli, TheResultsFileHasItsPromisedFields) {
  const Outcome outcome = assay("run", spec({Scenario::race}), {"--seed", "5"});
  EXPECT_EQ(outcome.json["version"], 1);
  EXPECT_EQ(outcome.json["environment"]["backends"][0]["name"], "scripted");
  const nlohmann::json result = result_of(outcome, "blas");
  const nlohmann::json expected{
      {"case", "case0"}, {"op", "add"},         {"backend", "scripted"},
      {"vendor", true},  {"library", "blas 1"}, {"knobs", {{"engine", 0}}},
      {"seed", 5},       {"status", "pass"},    {"default", false}};
  for (const auto& field : expected.items()) EXPECT_EQ(result.at(field.key()), field.value());
  EXPECT_EQ(result.at("contract").at("deterministic"), true);
  EXPECT_EQ(result.at("problem_hash").get<std::string>().size(), 16);
  EXPECT_LE(result.at("error_ratio").get<double>(), 1);
}

TEST_F(Cli, QuietPrintsOnlyFailuresAndNoPipeGetsAProgressLine) {
  const Outcome outcome =
      assay("run", spec({Scenario::mishaps}), {"--quiet", "--algorithm", "*un"});
  EXPECT_THAT(outcome.out, HasSubstr("overrun"));
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(assay("run", spec({Scenario::sound}), {"-q"}).out, Not(HasSubstr("case0")));
}

TEST_F(Cli, ListSelectsAndShards) {
  const std::string file = folder_.write("deep/er/cases.yml", R"(
    defaults: {op: add, inputs: {a: [1], b: [1]}}
    cases:
    - {name: small, sweep: {$n: [1, 2, 3]}, tags: [model]}
    - {name: big, tags: [model, large]})");
  const auto list = [&](const std::string& option, const std::string& value) {
    return run_assay({"list", folder_.path(), file, option, value});
  };
  EXPECT_EQ(list("--filter", "small[$n=2]").out, "small[$n=2]\n");
  EXPECT_EQ(list("--tag", "large").out, "big\n");
  EXPECT_THAT(list("--tag", "model").err, HasSubstr("large cases left out: 1"));
  EXPECT_EQ(list("--shard", "1/2").out, "small[$n=1]\nsmall[$n=3]\n");
  EXPECT_EQ(list("--shard", "2/2").out, "small[$n=2]\n");
  EXPECT_THAT(list("--filter", "big").err, HasSubstr("add --tag large"));
  EXPECT_EQ(assay("run", file, {"--shard", "4/4"}).status, 0);
}

TEST_F(Cli, TheDefaultSpecsAreTheConformanceSuite) {
  const Outcome outcome = run_assay({"list"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, run_assay({"list", "--abi", spec_path("conformance")}).out);
}

TEST_F(Cli, OpsShowsOperandsAndDefaults) {
  const Outcome outcome = run_assay({"ops", "conv"});
  EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("side"), HasSubstr("groups = 1")));
  EXPECT_EQ(run_assay({"ops", "cnov"}).status, 2);
}

}  // namespace
}  // namespace assay::test
