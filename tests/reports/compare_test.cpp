// `assay compare`, on a timed run and edited copies of it.
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class Compare : public StoredRun {
 protected:
  Outcome compare(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"compare", store("a.json", before_), store("b.json", after_)});
    return run_assay(options);
  }
  void expect_regression(const std::string& counts, const std::string& detail = "") const {
    const Outcome outcome = compare();
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(counts), HasSubstr(detail)));
  }
  Json& later(size_t index) { return after_["results"].at(index); }

  /// case0 has the results tiled (the default, 16 ticks), atomic (4) and blas; case1 has plain.
  Json before_ = assay("bench", spec({Scenario::race, Scenario::sound})).json;
  Json after_ = before_;
};

TEST_F(Compare, OnlyAFailureThatIsNewCounts) {
  EXPECT_EQ(compare().status, 0);
  later(1).update({{"status", "crash"}, {"message", "it broke"}});
  expect_regression("1 new failure, 0 lost support", "crash: it broke\n    repro: ");
  before_["results"][1]["status"] = "crash";
  EXPECT_EQ(compare().status, 0);
  later(1)["status"] = "pass";
  EXPECT_THAT(compare().out, HasSubstr("1 fixed"));
  later(1)["status"] = "xfail";
  EXPECT_EQ(compare().status, 0);
}

TEST_F(Compare, AListedFailureIsNewAllTheSame) {
  later(0)["status"] = "xfail";
  expect_regression("1 new failure", "xfail");
}

TEST_F(Compare, AFailureThatBecomesACrashIsNew) {
  before_["results"][1]["status"] = "fail";
  later(1)["status"] = "crash";
  expect_regression("1 new failure", "crash");
}

TEST_F(Compare, ANewCaseMustPass) {
  before_["results"].erase(3);
  EXPECT_EQ(compare().status, 0);
  later(3)["status"] = "fail";
  expect_regression("1 new failure", "1 added");
}

TEST_F(Compare, LostSupportIsOfACaseOrAnAlgorithm) {
  later(3).update({{"status", "unsupported"}, {"algorithm", nullptr}, {"message", "too odd"}});
  expect_regression("1 lost support", "unsupported: too odd");
  later(2)["status"] = "skipped";
  after_["results"].erase(1);
  expect_regression("3 lost support", "no longer offered");
}

TEST_F(Compare, CasesThatAreGoneOrWereNotRunAreMissing) {
  later(3)["status"] = "not_run";
  expect_regression("1 missing", "case1");
  after_["results"].erase(3);
  expect_regression("1 missing", "case1");
}

TEST_F(Compare, AnEditShowsThoughTheIdStays) {
  const auto run_with = [&](const std::string& input) {
    const std::string text = "cases: [{name: n, op: add, inputs: {b: [2], a: " + input + "}}]";
    return assay("run", folder_.write("edited.yaml", text)).json;
  };
  before_ = run_with("{shape: [2], values: [1, 2]}");
  after_ = run_with("{values: [1.0, 2.0], shape: [2], dtype: f32}");
  EXPECT_EQ(compare().status, 0);
  after_ = run_with("{shape: [2], values: [1, 3]}");
  expect_regression("1 edited", "its data");
  after_ = run_with("{shape: [2], values: [1, 2], strides: [2]}");
  expect_regression("1 edited", "its problem");
}

TEST_F(Compare, ASlowdownMustExceedBothNoiseAndTheLimit) {
  later(1)["time_us"] = 4.3 * tick_us;
  EXPECT_EQ(compare().status, 0);
  EXPECT_EQ(compare({"--max-slowdown", "5%"}).status, 1);
  later(1)["time_us"] = 6 * tick_us;
  expect_regression("1 slower", "1.50x: from 3.91 ms to 5.86 ms");
  EXPECT_EQ(compare({"--max-slowdown", "0.6"}).status, 0);
  EXPECT_EQ(compare({"--no-times"}).status, 0);
  later(1)["noise"] = before_["results"][1]["noise"] = 0.3;
  expect_regression("0 slower, 1 inconclusive", "time it again");
  later(1)["time_us"] = tick_us;
  EXPECT_THAT(compare().out, HasSubstr("0 slower, 0 inconclusive, 0 fixed, 0 added, 1 faster"));
  expect_refusal(compare({"--max-slowdown", "2"}), "a percentage such as 10%");
}

TEST_F(Compare, ABusyMachineIsNoSlowdown) {
  later(1).update({{"time_us", 8 * tick_us}, {"host_wait", 0.01}});
  expect_regression("1 slower");
  later(1)["host_wait"] = 0.9;
  expect_regression("0 slower, 1 inconclusive");
  // One sample was left alone, and is as fast as before.
  later(1)["fastest_share"] = 0.5;
  EXPECT_EQ(compare().status, 0);
  later(1).update({{"time_us", 40 * tick_us}, {"fastest_share", 0.9}});
  expect_regression("1 slower");
}

TEST_F(Compare, ASlowerChoiceIsASlowdown) {
  later(0).update({{"knobs", {{"tile", 64}}}, {"time_us", 32 * tick_us}});
  expect_regression("0 lost support, 0 missing, 0 edited, 1 slower", "tile=64");
  after_ = before_;
  before_["results"][0]["default"] = false;
  before_["results"][1]["default"] = true;
  expect_regression("1 slower", "from 3.91 ms by atomic to 15.6 ms");
}

TEST_F(Compare, TimesMustBeTakenAlike) {
  const std::string file = spec({Scenario::race, Scenario::sound});
  after_ = assay("bench", file, {"--device", "slow"}).json;
  expect_refusal(compare(), "different devices, 'Fast Card' and 'Slow Processor'");
  EXPECT_THAT(compare({"--across-devices"}).out, HasSubstr("4 times compared"));
  EXPECT_THAT(compare({"--no-times"}).out, HasSubstr("no times were compared"));
  after_ = assay("run", file, {"--device", "slow"}).json;
  EXPECT_EQ(compare().status, 0);
  after_ = assay("bench", file, {"--warm"}).json;
  expect_refusal(compare(), "--warm");
}

}  // namespace
}  // namespace assay::test
