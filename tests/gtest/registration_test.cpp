// What a program with ASSAY_TESTS lists, runs and reports.
#include "assay/files.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using ::testing::AllOf;

class UsersTests : public ScriptedRun {
 protected:
  Outcome run(const std::string& spec_file, const std::string& flag = "--gtest_color=no",
              const std::string& setting = "OPTION=") const {
    return run_command(
        {"env", "SPEC=" + spec_file, "BACKEND=" + plugin_, setting, GTEST_USER, flag});
  }
  std::string mixed() const {
    return spec({Scenario::sound, Scenario::fastest_is_wrong, Scenario::unsupported,
                 Scenario::crash_when_listing});
  }
};

TEST_F(UsersTests, PassFailAndSkipWithTheirCases) {
  const Outcome outcome = run(mixed());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("OK ] Mine.case0"), HasSubstr("FAILED  ] Mine.case1"),
                    HasSubstr("SKIPPED ] Mine.case2"), HasSubstr("FAILED  ] Mine.case3"),
                    HasSubstr("--filter case1 --backend")));
}

TEST_F(UsersTests, RecordWhatAPassIsWorth) {
  const std::string report = folder_ / "report.xml";
  EXPECT_EQ(run(spec({Scenario::sound}), "--gtest_output=xml:" + report).status, 0);
  EXPECT_THAT(read_file(report), AllOf(HasSubstr(R"(name="resolution")"), HasSubstr("real; ")));
}

TEST_F(UsersTests, AreFilteredAndRepeated) {
  const Outcome one = run(mixed(), "--gtest_filter=*.case0");
  EXPECT_EQ(one.status, 0) << one;
  EXPECT_THAT(one.out, AllOf(HasSubstr("PASSED  ] 1 test."), Not(HasSubstr("case1"))));
  EXPECT_EQ(run(spec({Scenario::sound, Scenario::sound}), "--gtest_repeat=2").status, 0);
}

TEST_F(UsersTests, HaveDistinctNamesThatAFilterTakes) {
  const std::string file = folder_.write("names.yaml", R"(
defaults: {op: softmax, inputs: {x: [2, 3]}}
cases:
  - {name: a/b, sweep: {axis: [-1, 1]}}
  - {name: "c:d"}
  - {name: c-d})");
  EXPECT_THAT(run(file, "--gtest_list_tests").out,
              testing::ContainsRegex("a/b_axis_m1\n  a/b_axis_1\n  c_d_[0-9a-f]{8}\n  c_d_"));
}

TEST_F(UsersTests, FailIfStrictAndUnsupported) {
  EXPECT_EQ(run(mixed(), "--gtest_filter=*.case2").status, 0);
  EXPECT_EQ(run(mixed(), "--gtest_filter=*.case2", "OPTION=strict").status, 1);
}

TEST_F(UsersTests, DoNotFailOnAKnownFailure) {
  const std::string known =
      folder_.write("known.yaml", "known_failures: [{case: case3, status: crash, reason: why}]");
  const Outcome outcome = run(mixed(), "--gtest_filter=*.case3", "KNOWN=" + known);
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("case3: xfail"));
}

TEST_F(UsersTests, FailOnABadSpecOrAMissingPlugin) {
  const Outcome bad_spec = run(folder_.write("bad.yaml", "cases: [{name: a, op: ad}]"));
  EXPECT_EQ(bad_spec.status, 1);
  EXPECT_THAT(bad_spec.out, HasSubstr("bad.yaml:1:"));
  plugin_ = folder_ / "libabsent.so";
  EXPECT_EQ(run(spec({Scenario::sound})).status, 1);
}

TEST_F(UsersTests, AreSkippedWithNoDeviceUnlessOneIsRequired) {
  plugin_ = test_plugin_path("libadd_plugin_v1.so");
  const std::string file = spec({Scenario::sound});
  EXPECT_THAT(run(file, "--gtest_color=no", "OPTION=abi").out,
              HasSubstr("OK ] Mine.abi/add/threads"));
  for (const int status : {0, 1}) {
    const Outcome outcome =
        run_command({"env", "ASSAY_TEST_FLAW=has_no_device", "SPEC=" + file, "BACKEND=" + plugin_,
                     status == 0 ? "OPTION=" : "OPTION=device", GTEST_USER});
    EXPECT_EQ(outcome.status, status) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("the card is unplugged"));
  }
}

}  // namespace
}  // namespace assay::test
