// Faulty plugins are caught, and honest ones passed, through the command line.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

// The first case has Behaviour's `fatal_terms`.
constexpr std::string_view three_cases = R"(
cases:
  - {name: short, op: matmul, dtype: f32, inputs: {a: [5, 13], b: [13, 7]}}
  - {name: long, op: matmul, dtype: f32, inputs: {a: [6, 3000], b: [3000, 5]}}
  - name: conv
    op: conv
    dtype: f32
    layout: nhwc
    inputs: {x: [2, 6, 7, 9], w: [4, 6, 3, 3], bias: [4]}
    attrs: {pad: 1}
)";

Outcome run_plugin(const std::string& name, const std::string& timeout = "120") {
  const TemporaryFolder folder;
  return run_assay_json({"run", folder.write("cases.yaml", three_cases), "--backend",
                         test_plugin_path("lib" + name + ".so"), "--timeout", timeout});
}

void expect_caught(const std::string& name, const std::string& words) {
  const Outcome outcome = run_plugin(name);
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(outcome.results_with("fail").size(), 3) << outcome;
  for (const auto& result : outcome.results_with("fail")) {
    EXPECT_THAT(result["message"].get<std::string>(), ::testing::HasSubstr(words));
  }
}

void expect_one_case_lost(const Outcome& outcome, const std::string& status) {
  EXPECT_EQ(outcome.status, 1) << outcome;
  ASSERT_EQ(outcome.results_with(status).size(), 1) << outcome;
  EXPECT_EQ(outcome.results_with(status).front()["case"], "short");
  EXPECT_EQ(outcome.results_with("pass").size(), 2) << outcome;
}

TEST(FaultyPlugin, DropsOneTerm) { expect_caught("drops_one_term", "off by about one term"); }
TEST(FaultyPlugin, SkipsTheLastColumn) {
  expect_caught("skips_last_column", "only the last column; never written");
}
TEST(FaultyPlugin, WritesPastTheEnd) {
  expect_caught("writes_past_end", "wrote 4 bytes past the end of y; on the data 'exact");
}
TEST(FaultyPlugin, ChangesAnInput) { expect_caught("changes_input", "bytes of the input"); }
TEST(FaultyPlugin, HidesTf32) { expect_caught("hides_tf32", "looks like tf32"); }
TEST(FaultyPlugin, KeepsAPackedOperand) {
  expect_caught("keeps_packed_b", "keeps something from an earlier run");
}
TEST(FaultyPlugin, Crashes) { expect_one_case_lost(run_plugin("crashes"), "crash"); }
TEST(FaultyPlugin, Hangs) { expect_one_case_lost(run_plugin("hangs", "5"), "timeout"); }

TEST(HonestPlugin, PassesInAnyOrderOfSummation) {
  for (const char* name : {"sums_in_order", "sums_pairwise", "sums_like_tensor_cores"}) {
    const Outcome outcome = run_plugin(name);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.results_with("pass").size(), 3) << outcome;
  }
}

}  // namespace
}  // namespace assay::test
