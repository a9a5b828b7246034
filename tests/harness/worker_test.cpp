// Whatever a plugin does costs one result, and the run goes on.
#include <fstream>

#include "assay/files.hpp"
#include "harness/executor/protocol_wire.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class Workers : public ScriptedRun {
 protected:
  /// Starts a run whose second case hangs, and sends it `signal` once it does.
  Outcome signal_during_hang(const std::string& signal) const {
    const std::string script = R"sh(
      "$1" run "$2" --backend "$3" --no-abi --json "$4/results.json" 2> "$4/log" &
      until grep -qs hanging "$4/log" || ! kill -0 $!; do sleep 0.02; done
      kill -s "$5" $!
      wait $!)sh";
    return run_command({"sh", "-c", script, "sh", assay_binary(),
                        spec({Scenario::sound, Scenario::hang, Scenario::sound}), plugin_,
                        folder_.path(), signal});
  }

  /// A zombie has ended: without a parent, it waits for an init that may never collect it.
  bool hung_worker_is_alive() const {
    std::string word;
    std::string id;
    std::ifstream(folder_ / "log") >> word >> id;
    EXPECT_EQ(word, "hanging");
    std::string state;
    std::ifstream("/proc/" + id + "/stat") >> word >> word >> state;
    return !state.empty() && state != "Z" && state != "X";
  }
};

TEST_F(Workers, EachMishapCostsOneResult) {
  const Outcome outcome =
      assay("run", spec({Scenario::mishaps, Scenario::sound}), {"--timeout", "3"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  for (const auto& [algorithm, status, message] : std::vector<std::array<std::string, 3>>{
           {"first", "pass", ""},
           {"segfault", "crash", "SIGSEGV"},
           {"exit", "crash", "exit status 7"},
           {"hang", "timeout", "no answer in 3 s"},
           {"poison", "crash", "the context is poisoned"},
           {"print", "pass", ""},
           {"wrong", "fail", ""},
           {"overrun", "fail", "4 bytes past the end of its workspace"},
           {"underrun", "fail", "2 bytes before the start of its workspace"},
           {"stale_workspace", "fail", ""},
           {"goes_back", "fail", "not after all"},
           {"narrow", "fail", "does not allow summing f32 in f16"},
           {"last", "pass", ""},
           {"plain", "pass", ""}}) {
    const nlohmann::json result = result_of(outcome, algorithm);
    EXPECT_EQ(result["status"], status) << result;
    EXPECT_THAT(result["message"].get<std::string>(), HasSubstr(message));
  }
}

TEST_F(Workers, ACrashWhileListingCostsOneCase) {
  const Outcome outcome = assay("run", spec({Scenario::crash_when_listing, Scenario::sound}));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("crash", "pass"));
  EXPECT_THAT(outcome.out, HasSubstr("SIGABRT"));
}

TEST_F(Workers, WhatAPluginPrintsGoesToStderr) {
  const Outcome outcome = assay("run", spec({Scenario::mishaps}), {"--algorithm", "print"});
  EXPECT_THAT(outcome.out, Not(HasSubstr("chatter")));
  EXPECT_THAT(outcome.err, HasSubstr("chatter"));
}

TEST_F(Workers, AnInterruptKeepsTheResultsSoFar) {
  for (const char* signal : {"INT", "TERM"}) {
    std::filesystem::remove(folder_ / "log");
    Outcome outcome = signal_during_hang(signal);
    EXPECT_EQ(outcome.status, 130) << outcome;
    outcome.json = nlohmann::json::parse(read_file(folder_ / "results.json"));
    EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "not_run", "not_run"));
    EXPECT_FALSE(hung_worker_is_alive());
  }
}

TEST_F(Workers, DieWithAKilledHarness) {
  EXPECT_EQ(signal_during_hang("KILL").status, 137);
  for (int wait = 0; wait < 1000 && hung_worker_is_alive(); ++wait) ::usleep(10'000);
  EXPECT_FALSE(hung_worker_is_alive());
}

TEST_F(Workers, AnExpectedFaultMustBeReportedAndTouchNothingElse) {
  const Outcome outcome = assay(
      "run", spec({Scenario::index_fault, Scenario::sound}, "expect_error: index_out_of_range"));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "fail", "fail"));
  EXPECT_THAT(column(outcome, "message"), ElementsAre("", HasSubstr("wrote outside its outputs"),
                                                      HasSubstr("reported no error")));
}

TEST_F(Workers, AMissingFaultMayBeTheSpecsMistake) {
  const Outcome outcome = assay("run", spec({Scenario::sound}, "expect_error: index_out_of_range"));
  EXPECT_THAT(column(outcome, "message"), ElementsAre(HasSubstr("the spec states no bad index")));
}

TEST_F(Workers, AnUnexpectedFaultFails) {
  const Outcome outcome = assay("run", spec({Scenario::index_fault}), {"--algorithm", "faults"});
  EXPECT_THAT(column(outcome, "message"), ElementsAre(HasSubstr("index 7 of 3")));
  EXPECT_EQ(outcome.status, 1);
}

TEST_F(Workers, OnlyADeterministicAlgorithmMustRepeatItsBits) {
  const Outcome outcome = assay(
      "run",
      folder_.write("s.yaml", "cases: [{name: c, op: matmul, inputs: {a: [9, 33], b: [33, 7]}}]"));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "fail")) << outcome;
  EXPECT_THAT(column(outcome, "message").at(1), HasSubstr("declares itself deterministic"));
}

TEST(Wire, CarriesAProblemWholeAndRefusesAPart) {
  const Problem problem{
      .op = "conv",
      .math = Math::tf32,
      .inputs = {{"x", DType::i8, {2, 4}, {4, 1}, 4, 16, Quantization{{0.5, 2}, {1, -1}, 0}}},
      .outputs = {{.name = "y", .alias = "x"}},
      .attributes = {{"flip", true}, {"name", std::string("relu")}, {"pad", IntPairs{{1, -2}}}}};
  std::string bytes;
  harness::wire::put(bytes, problem);
  std::string_view whole = bytes;
  EXPECT_EQ(harness::wire::take<Problem>(whole), problem);
  EXPECT_TRUE(whole.empty());
  std::string_view part(bytes.data(), bytes.size() - 1);
  EXPECT_THROW(harness::wire::take<Problem>(part), Error);
}

}  // namespace
}  // namespace assay::test
