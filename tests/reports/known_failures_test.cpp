// --known-failures.
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class KnownFailures : public StoredRun {
 protected:
  std::string list(const std::string& entries) const {
    return folder_.write("known.yaml", "known_failures: [" + entries + "]");
  }
  Outcome run_with(const std::string& entries) const {
    return assay("run", spec({Scenario::fastest_is_wrong}),
                 {"-q", "--known-failures", list(entries)});
  }
};

TEST_F(KnownFailures, AListedFailureIsExpectedAndAListedPassIsShown) {
  const Outcome outcome = run_with(
      "{case: 'case?', algorithm: wrong, device: Fast*, driver: 1, reason: a bad tile},"
      "{case: case0, algorithm: quick, reason: mended since}");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "xfail", "xpass"));
  EXPECT_EQ(result_of(outcome, "wrong").at("known_failure"),
            Json({{"status", "fail"}, {"reason", "a bad tile"}}));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("known failure: mended since"),
                                 HasSubstr("1 xfail, 1 xpass"), Not(HasSubstr("a bad tile"))));
}

TEST_F(KnownFailures, EveryKeyMustMatch) {
  for (const char* keys : {"case: case", "case: '*', backend: cuda", "case: '*', algorithm: wro",
                           "case: '*', device: Slow*", "case: '*', driver: 2*"}) {
    EXPECT_EQ(run_with(concat("{reason: r, ", keys, "}")).status, 1) << keys;
  }
}

TEST_F(KnownFailures, MayListSeveralCasesForOneReason) {
  EXPECT_EQ(run_with("{case: [other, 'case?'], algorithm: wrong, reason: r}").status, 0);
  EXPECT_EQ(run_with("{case: [other, another], algorithm: wrong, reason: r}").status, 1);
  EXPECT_EQ(run_with("{case: [], reason: r}").status, 2);
}

TEST_F(KnownFailures, ARefusalIsAFailureOnlyWhenStrict) {
  const std::string file = spec({Scenario::unsupported, Scenario::crash_when_listing});
  const std::string known = list("{case: '*', status: [unsupported, crash], reason: r}");
  EXPECT_THAT(column(assay("run", file, {"--known-failures", known}), "status"),
              ElementsAre("unsupported", "xfail"));
  EXPECT_THAT(column(assay("run", file, {"--known-failures", known, "--strict"}), "status"),
              ElementsAre("xfail", "xfail"));
}

TEST_F(KnownFailures, AnEntryExcusesOnlyItsStatus) {
  const std::string file = spec({Scenario::crash_when_listing});
  EXPECT_EQ(assay("run", file, {"--known-failures", list("{case: '*', reason: rounding}")}).status,
            1);
  EXPECT_EQ(assay("run", file, {"--known-failures", list("{case: '*', status: crash, reason: r}")})
                .status,
            0);
  EXPECT_EQ(run_with("{case: '*', status: crash, reason: r}").status, 1);
  expect_refusal(run_with("{case: a, status: pass, reason: r}"), "unknown status 'pass'");
}

TEST_F(KnownFailures, AStoredRunCanBeJudgedByAnotherList) {
  const std::string file = store("run.json", run_with("{case: '*', reason: r}").json);
  EXPECT_EQ(run_assay({"report", file}).status, 0);
  const Outcome outcome = run_assay({"report", file, "--known-failures", list("")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("2 pass, 1 fail"));
}

TEST_F(KnownFailures, ABadListStopsTheRun) {
  expect_refusal(run_with("{case: a}"), "known.yaml:1:18: this entry has no 'reason'");
  expect_refusal(run_with("{case: a, reason: ' '}"), "reason is empty");
  expect_refusal(run_with("{reason: r}"), "no 'case'");
  expect_refusal(run_with("{case: a, reason: r, algoritm: b}"), "did you mean 'algorithm'");
  expect_refusal(run_with("a"), "expected a map");
  for (const auto& [text, message] :
       {std::pair{"version: 2", "which this release reads"}, {"failures: []", "unknown key"}}) {
    expect_refusal(run_assay({"run", "--known-failures", folder_.write("other.yaml", text)}),
                   message);
  }
}

}  // namespace
}  // namespace assay::test
