// Trouble in destroy_plan, release and destroy_context is blamed on what caused it.
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class CleanUp : public ScriptedRun {
 protected:
  static int status_of_repro(const nlohmann::json& result) {
    return run_command({"sh", "-c", result["repro"]}).status;
  }
};

TEST_F(CleanUp, BlamesTheAlgorithmAndNoOtherCase) {
  const Outcome outcome =
      assay("run", spec({Scenario::bad_clean_up, Scenario::sound}), {"--timeout", "2"});
  EXPECT_THAT(column(outcome, "status"),
              ElementsAre("pass", "crash", "timeout", "crash", "pass", "pass"));
  EXPECT_THAT(column(outcome, "message"),
              ElementsAre("", HasSubstr("in destroy_plan"), HasSubstr("in destroy_plan"),
                          HasSubstr("in release"), "", ""));
  EXPECT_EQ(status_of_repro(result_of(outcome, "release_crashes")), 1);
}

TEST_F(CleanUp, ThatCrashesCostsTheTime) {
  const Outcome outcome = assay("tune", spec({Scenario::bad_clean_up}),
                                {"--algorithm", "plan_crashes", "-o", folder_ / "tuning.json"});
  EXPECT_THAT(column(outcome, "status"), ElementsAre("crash"));
  EXPECT_THAT(column(outcome, "time_us"), ElementsAre("null"));
  EXPECT_FALSE(exists(folder_ / "tuning.json"));
}

TEST_F(CleanUp, OfAContextIsAResultOfItsOwn) {
  const Outcome outcome = assay("run", spec({Scenario::bad_context, Scenario::sound}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(column(outcome, "case"), ElementsAre("case0", "case1", "abi/shutdown"));
  EXPECT_THAT(outcome.out, HasSubstr("in destroy_context, the plugin crashed with SIGABRT"));
  const Outcome repro = run_command(
      {"sh", "-c", outcome.json["results"][2]["repro"].get<std::string>() + " --no-abi"});
  EXPECT_THAT(repro.out, HasSubstr("in destroy_context"));
}

}  // namespace
}  // namespace assay::test
