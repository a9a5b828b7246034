// A run that is killed loses seconds, and --resume finishes it.
#include "assay/files.hpp"
#include "assay/tuning.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class Resume : public ScriptedRun {
 protected:
  std::vector<std::string> command(const std::string& verb,
                                   const std::vector<std::string>& options) const {
    std::vector<std::string> words{assay_binary(), verb,          file_,         "--backend",
                                   plugin_,        "--cache-dir", folder_.path()};
    if (verb == "run") words.emplace_back("--no-abi");
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }

  /// Runs `action` once the third case waits, and `saved` holds of the file that is being written.
  /// In both, $! is the run and $0 the folder.
  Outcome stop(std::vector<std::string> words, const std::string& saved,
               const std::string& action) const {
    std::filesystem::remove(folder_ / "go");
    std::filesystem::remove(folder_ / "log");
    const std::string script =
        concat(R"("$@" 2> "$0/log" & until { grep -qs slow "$0/log" && )", saved,
               "; } || ! kill -0 $!; do sleep 0.02; done; ", action, "; wait $!");
    words.insert(words.begin(), {"sh", "-c", script, folder_.path()});
    Outcome outcome = run_command(words);
    folder_.write("go", "");
    return with_results(std::move(outcome));
  }

  Outcome with_results(Outcome outcome) const {
    if (exists(results_)) outcome.json = nlohmann::json::parse(read_file(results_));
    return outcome;
  }

  std::string file_ =
      spec({Scenario::sound, Scenario::fastest_is_wrong, Scenario::slow, Scenario::busy_host});
  std::filesystem::path results_ = folder_ / "results.json";
  std::string kill_ = "kill -s KILL $!";
};

TEST_F(Resume, FilesNeverShowAnEarlierRun) {
  const auto run = command("run", {"--algorithm", "plain", "--filter", "case2", "--json", results_,
                                   "--junit", folder_ / "results.xml"});
  folder_.write("go", "");
  ASSERT_EQ(run_command(run).status, 0);
  EXPECT_THAT(column(stop(run, "true", kill_), "status"), ElementsAre("not_run"));
  EXPECT_THAT(read_file(folder_ / "results.xml"), HasSubstr(R"(errors="1")"));

  ASSERT_EQ(run_command(run).status, 0);
  EXPECT_EQ(run_assay({"run", file_, "--backend", "./missing.so", "--json", results_}).status, 3);
  EXPECT_EQ(run_assay({"report", results_}).status, 130);
}

TEST_F(Resume, FinishesAKilledRunAsIfItHadNotBeen) {
  const auto run = command("run", {"--json", results_, "--resume"});
  const Outcome killed = stop(run, R"(grep -qs '"quick"' "$0/results.json")", kill_);
  EXPECT_THAT(column(killed, "status"),
              ElementsAre("pass", "pass", "fail", "pass", "not_run", "not_run"));
  const Outcome resumed = with_results(run_command(run));
  EXPECT_EQ(resumed.status, 1);
  EXPECT_THAT(resumed.out, HasSubstr("which has 2 cases"));
  EXPECT_THAT(run_command(run).err, Not(HasSubstr("slow")));

  std::filesystem::remove(results_);
  EXPECT_EQ(with_results(run_command(run)).json["results"], resumed.json["results"]);
}

TEST_F(Resume, FinishesARequeuedTaskOfAJobArray) {
  auto run = command("run", {"--json", results_, "--resume"});
  run.insert(run.begin(),
             {"env", "SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_MIN=1", "SLURM_ARRAY_TASK_MAX=2",
              "SLURM_ARRAY_TASK_STEP=1", "SLURM_ARRAY_TASK_COUNT=2"});
  // Slurm signals every process of the job.
  const Outcome stopped =
      stop(run, "true", "kill -s TERM $(cat /proc/$!/task/*/children); sleep 0.2; kill -s TERM $!");
  EXPECT_THAT(column(stopped, "status"), ElementsAre("pass", "not_run"));
  const Outcome resumed = with_results(run_command(run));
  EXPECT_EQ(resumed.status, 0) << resumed;
  EXPECT_THAT(column(resumed, "case"), ElementsAre("case0", "case2"));
  run[1] = "SLURM_ARRAY_TASK_ID=2";
  EXPECT_THAT(run_command(run).err, HasSubstr("is of shard 1"));
}

TEST_F(Resume, ASchedulersWarningEndsTheRunInOrder) {
  for (const char* signal : {"USR1", "USR2", "XCPU"}) {
    const Outcome outcome =
        stop(command("run", {"--json", results_}), "true", concat("kill -s ", signal, " $!"));
    EXPECT_EQ(outcome.status, 130) << signal;
    EXPECT_EQ(outcome.results_with("pass").size(), 3);
  }
}

TEST_F(Resume, RefusesAnotherRunsFileAndLeavesIt) {
  folder_.write("go", "");
  const std::string copy = folder_ / "copy.so";
  std::filesystem::copy_file(std::exchange(plugin_, copy), copy);
  run_command(command("run", {"--json", results_}));
  const std::string stored = read_file(results_);
  EXPECT_THAT(run_command(command("run", {"--json", results_, "--resume", "--seed", "1"})).err,
              HasSubstr("--seed is 0"));
  write_file_atomically(copy, read_file(copy) + "rebuilt");
  const Outcome rebuilt = run_command(command("run", {"--json", results_, "--resume"}));
  EXPECT_EQ(rebuilt.status, 2);
  EXPECT_THAT(rebuilt.err, HasSubstr("has changed"));
  EXPECT_EQ(read_file(results_), stored);
  EXPECT_THAT(run_command(command("run", {"--resume"})).err, HasSubstr("--resume needs"));
}

TEST_F(Resume, AKilledTuneKeepsItsEntriesAndTheOthers) {
  const std::string tuning = folder_ / "tuning.json";
  merge_into_tuning_file(tuning, {{.backend = "another"}});
  const auto tune = command("tune", {"-o", tuning, "--resume"});
  EXPECT_EQ(stop(tune, R"(grep -qs quick "$0/tuning.json")", kill_).status, 137);
  EXPECT_EQ(read_tuning_file(tuning).size(), 3);
  EXPECT_THAT(run_command(tune).out, HasSubstr("already in the tuning file: 2"));
  EXPECT_EQ(read_tuning_file(tuning).size(), 5);
  EXPECT_EQ(run_command(tune).status, 0);
}

}  // namespace
}  // namespace assay::test
