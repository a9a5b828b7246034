// A failed write is an error, and costs no other output.
#include "assay/files.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class LostOutput : public ScriptedRun {
 protected:
  /// In `script`, "$@" is an `assay run` of `file`, and $0 the folder. Reads the results file.
  Outcome run_in_shell(const std::string& script, const std::string& file) const {
    Outcome outcome =
        run_command({"sh", "-c", script, folder_.path(), assay_binary(), "run", file, "--no-abi",
                     "--backend", plugin_, "--json", folder_ / "results.json"});
    outcome.json = nlohmann::json::parse(read_file(folder_ / "results.json"));
    return outcome;
  }
};

TEST_F(LostOutput, AFullStandardOutputIsAnError) {
  const Outcome outcome = run_in_shell(R"("$@" > /dev/full)", spec({Scenario::sound}));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass"));
  EXPECT_EQ(run_command({"sh", "-c", R"("$0" list "$1" > /dev/full)", assay_binary(),
                         spec({Scenario::sound})})
                .status,
            2);
}

TEST_F(LostOutput, AClosedPipeStillLeavesTheResultsFile) {
  // The pipe has lost its reader before the run begins.
  const Outcome outcome = run_in_shell(
      R"(mkfifo "$0/pipe"; exec 3<> "$0/pipe" 4> "$0/pipe" 3<&-; env --default-signal "$@" >&4)",
      spec({Scenario::sound}));
  EXPECT_EQ(outcome.status, 130) << outcome;
}

TEST_F(LostOutput, AHangUpKeepsTheResultsSoFar) {
  const Outcome outcome = run_in_shell(R"(
      env --default-signal "$@" 2> "$0/log" &
      until grep -qs hanging "$0/log" || ! kill -0 $!; do sleep 0.02; done
      kill -s HUP $!
      wait $!)",
                                       spec({Scenario::sound, Scenario::hang}));
  EXPECT_EQ(outcome.status, 130) << outcome;
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "not_run"));
}

TEST_F(LostOutput, OneFileThatFailsCostsNoOther) {
  const Outcome outcome =
      run_assay({"tune", spec({Scenario::sound}), "--backend", plugin_, "--json", "/dev/full", "-o",
                 folder_ / "tuning.json", "--trace", folder_ / "trace.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write /dev/full: No space left"));
  EXPECT_THAT(read_file(folder_ / "tuning.json"), HasSubstr("\"algorithm\""));
  EXPECT_THAT(read_file(folder_ / "trace.json"), HasSubstr("case0"));
}

TEST_F(LostOutput, NoOutputReplacesAnInput) {
  const std::string file = spec({Scenario::sound});
  const std::string other_spec = read_file(file);
  for (const auto& [name, content] :
       std::map<std::string, std::string>{{"a.yaml", other_spec},
                                          {"a.spec", other_spec},
                                          {"a.json", R"({"cases": [{"name": "c"}]})"},
                                          {"known", "known_failures:\n- {case: c}"},
                                          {"x.npy", "\x93NUMPY"},
                                          {"lib.so", "\177ELF"}}) {
    const std::string input = folder_.write(name, content);
    for (const char* option : {"--json", "--junit", "--html", "--trace"}) {
      const Outcome outcome = run_assay({"run", option, input, file, "--backend", plugin_});
      EXPECT_EQ(outcome.status, 2) << name;
      EXPECT_THAT(outcome.err, HasSubstr("which no output replaces"));
    }
    EXPECT_EQ(read_file(input), content);
  }
}

TEST_F(LostOutput, TheCommandInADumpWorksFromAnyFolderAndSparesTheDump) {
  std::filesystem::copy_file(plugin_, folder_ / "mine.so");
  const std::string script = R"sh(
    cd "$0" && "$1" run "$2" --backend ./mine.so --no-abi --algorithm wrong --dump dumps > log
    replay=$(echo dumps/*/*/replay.yaml)
    line="$(head -n 1 "$replay" | cut -c 3-) --no-abi"
    sh -c "$line"; (cd "${replay%/*}" && sh -c "$line"); sh -c "$line --dump dumps")sh";
  const Outcome outcome =
      run_command({"sh", "-c", script, folder_.path(), assay_binary(), spec({Scenario::mishaps})});
  EXPECT_THAT(outcome.out, testing::ContainsRegex("0 pass, 1 fail.*0 pass, 1 fail")) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("would replace"));
}

TEST_F(LostOutput, ADumpThatFailsIsAnErrorAndTheRunGoesOn) {
  folder_.write("dumps/case0", "a file, where the case's folder belongs");
  const Outcome outcome = assay("run", spec({Scenario::mishaps, Scenario::mishaps}),
                                {"--algorithm", "wrong", "--dump", folder_ / "dumps"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("fail", "fail"));
}

}  // namespace
}  // namespace assay::test
