// --jobs: the same results sooner, on shared devices and in shared memory.
#include <cstring>
#include <fstream>

#include "assay/files.hpp"
#include "harness/schedule/case_dealer.hpp"
#include "tests/harness/crowd.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using ManyJobs = ScriptedRun;

TEST_F(ManyJobs, GiveTheResultsAndRowsOfOne) {
  std::vector<Scenario> scenarios;
  for (int round = 0; round < 3; ++round) {
    scenarios.insert(scenarios.end(), {Scenario::race, Scenario::crash_when_listing,
                                       Scenario::fastest_is_wrong, Scenario::unsupported});
  }
  const std::string file = spec(scenarios);
  const auto rows = [](const Outcome& outcome) {
    const size_t first = outcome.out.find("STATUS");
    return outcome.out.substr(first, outcome.out.find("12 cases") - first);
  };
  const Outcome one = assay("run", file, {"--jobs", "1"});
  const Outcome three = assay("run", file, {"--jobs", "3"});
  EXPECT_THAT(three.out, HasSubstr("3 jobs"));
  EXPECT_EQ(three.status, 1);
  EXPECT_EQ(three.json.at("results"), one.json.at("results"));
  EXPECT_EQ(rows(three), rows(one));
}

TEST_F(ManyJobs, KeepGoogleBenchmarksReportInOrder) {
  const Outcome outcome = assay("bench", spec(std::vector(6, Scenario::sound)),
                                {"--jobs", "3", "--benchmark_format=json"});
  const nlohmann::json runs = nlohmann::json::parse(outcome.out).at("benchmarks");
  ASSERT_EQ(runs.size(), 6);
  for (size_t index = 0; index < runs.size(); ++index) {
    EXPECT_EQ(runs[index]["name"], concat("case", index, "/scripted/plain/manual_time"));
  }
}

TEST_F(ManyJobs, FuzzTheSameCasesAsOne) {
  const auto fuzz = [&](const char* jobs) {
    return run_assay_json({"fuzz", spec({Scenario::sound}), "--backend", "reference", "--cases",
                           "9", "--shard", "2/2", "--jobs", jobs})
        .json.at("results");
  };
  const nlohmann::json one = fuzz("1");
  EXPECT_EQ(one.size(), 4);
  EXPECT_EQ(fuzz("3"), one);
}

TEST_F(ManyJobs, AllStopAtAnInterruptWhichKeepsWhatIsDone) {
  const std::string script = R"sh(
    "$1" run "$2" --backend "$3" --no-abi --jobs 2 --json "$4/results.json" 2> "$4/log" &
    until [ "$(grep -cs hanging "$4/log")" = 2 ] || ! kill -0 $!; do sleep 0.02; done
    kill -s TERM $!
    wait $!)sh";
  // The second job takes the far half.
  const std::string file = spec({Scenario::sound, Scenario::hang, Scenario::sound, Scenario::sound,
                                 Scenario::sound, Scenario::hang, Scenario::sound});
  Outcome outcome =
      run_command({"sh", "-c", script, "sh", assay_binary(), file, plugin_, folder_.path()});
  EXPECT_EQ(outcome.status, 130) << outcome;
  outcome.json = nlohmann::json::parse(read_file(folder_ / "results.json"));
  EXPECT_THAT(column(outcome, "status"),
              ElementsAre("pass", "not_run", "not_run", "not_run", "pass", "not_run", "not_run"));
  std::ifstream log(folder_ / "log");
  for (std::string word, id; log >> word >> id;) {
    EXPECT_FALSE(std::filesystem::exists("/proc/" + id)) << word;
  }
}

TEST_F(ManyJobs, AreNotStartedForAFewCasesOrToTimeACpu) {
  EXPECT_THAT(assay("run", spec(std::vector(7, Scenario::sound))).out, Not(HasSubstr(" jobs\n")));
  const std::string many = spec(std::vector(16, Scenario::sound));
  EXPECT_THAT(assay("bench", many, {"--device", "0"}).out, Not(HasSubstr(" jobs\n")));
  EXPECT_THAT(assay("bench", many, {"--device", "0", "-j", "2"}).err, HasSubstr("disturb times"));
  EXPECT_EQ(assay("run", many, {"--jobs", "0"}).status, 2);
}

class SharedCards : public ScriptedRun {
 protected:
  /// Runs an `add` of each length. Afterwards `crowd_` says what the cards saw.
  Outcome run(const std::string& command, const std::vector<int64_t>& lengths,
              std::vector<std::string> options) {
    std::vector<Scenario> scenarios;
    for (const int64_t length : lengths) scenarios.push_back(static_cast<Scenario>(length));
    std::filesystem::remove(folder_ / "crowd");
    plugin_ = test_plugin_path("libcrowded_plugin.so");
    options.insert(options.end(), {"--cache-dir", folder_.path(), "--strict"});
    Outcome outcome = assay(command, spec(scenarios), options);
    EXPECT_EQ(outcome.status, 0) << outcome;
    std::memcpy(static_cast<void*>(&crowd_), read_file(folder_ / "crowd").data(), sizeof crowd_);
    return outcome;
  }

  std::vector<bool> cards_used(const std::vector<std::string>& options) {
    run("run", {meeting_length, meeting_length}, options);
    std::vector<bool> used;
    for (const Card& card : crowd_.cards) used.push_back(card.executions > 0);
    return used;
  }

  Crowd crowd_{};
};

TEST_F(SharedCards, TakeCasesAtOnceAsTheOptionsSelectThem) {
  EXPECT_THAT(cards_used({"--jobs", "2"}), ElementsAre(true, true, false));
  EXPECT_THAT(cards_used({"--jobs", "2", "--device", "1"}), ElementsAre(false, true, false));
  EXPECT_THAT(cards_used({"--device", "odd", "--device", "1"}), ElementsAre(false, true, true));
  EXPECT_THAT(run("run", {9, 9, 9}, {"--device", "all"}).out,
              HasSubstr("crowded: device 2, Odd Card\n3 jobs"));
}

TEST_F(SharedCards, DoNothingElseDuringATimingAndAreProbedOnce) {
  run("bench", std::vector<int64_t>(40, 9), {"--jobs", "4", "--device", "0"});
  EXPECT_EQ(crowd_.cards[0].disturbed_timings, 0);
  EXPECT_EQ(crowd_.cards[0].probes, 1);
}

TEST_F(SharedCards, MakeALargeCaseWaitForRoom) {
  // Three operands of four bytes: each case takes over half of the card.
  run("run", std::vector<int64_t>(6, card_bytes / 22), {"--jobs", "3", "--device", "0"});
  EXPECT_EQ(crowd_.cards[0].refused_allocations, 0);
}

TEST_F(SharedCards, RunACaseAloneThatIdleWorkersCrowdOut) {
  const int64_t nearly_all = (card_bytes - context_bytes * 2) / 12;
  run("run", {meeting_length, nearly_all, meeting_length, nearly_all},
      {"--jobs", "2", "--device", "0"});
  EXPECT_GT(crowd_.cards[0].refused_allocations, 0);
}

TEST(CaseDealer, GivesOutWholeFilesAndThenFarHalves) {
  std::vector<harness::Case> cases;
  for (const auto& [file, count] : {std::pair("a", 6), std::pair("b", 1)}) {
    cases.resize(cases.size() + count, {.position = {std::make_shared<std::string>(file)}});
  }
  harness::CaseDealer dealer(cases, 2);
  std::vector<size_t> dealt;
  for (const size_t job : {0, 1, 1, 0, 1, 0, 0}) dealt.push_back(dealer.next(job).value());
  EXPECT_THAT(dealt, ElementsAre(0, 6, 3, 1, 4, 2, 5));
  EXPECT_FALSE(dealer.next(1));
}

}  // namespace
}  // namespace assay::test
