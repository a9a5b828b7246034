// A run passes only if it has judged something.
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class JudgedCases : public ScriptedRun {
 protected:
  std::string empty_and_unsupported_ = spec({Scenario{0}, Scenario::unsupported});
};

TEST_F(JudgedCases, AnEmptyTensorIsNotEnoughBesideOtherCases) {
  const Outcome outcome = assay("run", empty_and_unsupported_, {"-q"});
  EXPECT_THAT(column(outcome, "status"), ElementsAre("pass", "unsupported"));
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, HasSubstr("scripted: cases judged: add 0 of 1\n"));
  EXPECT_EQ(assay("run", empty_and_unsupported_, {"--filter", "case0"}).status, 0);
  EXPECT_EQ(assay("run", empty_and_unsupported_, {"--shard", "1/2"}).status, 0);
}

TEST_F(JudgedCases, NorIsAnAbiCheck) {
  const std::string file = spec({Scenario::sound, Scenario::unsupported});
  const std::vector<std::string> check{"--abi", "--filter", "abi/add/reuse"};
  EXPECT_EQ(assay("run", file, check).status, 0);
  EXPECT_EQ(assay("run", file, {"--abi", "--filter", "abi/add/reuse", "--filter", "case1"}).status,
            3);
  EXPECT_THAT(assay("run", file, {"--abi"}).out, HasSubstr("cases judged: add 1 of 2\n"));
}

TEST_F(JudgedCases, NoTinyCaseIsOutOfMemory) {
  const Outcome outcome = assay("run", spec({Scenario::no_memory, Scenario::sound}));
  EXPECT_THAT(column(outcome, "status"), ElementsAre("fail", "pass"));
  EXPECT_THAT(outcome.out, HasSubstr("far smaller than the device's memory"));
}

TEST_F(JudgedCases, CanBeSelectedByTheTypeOfTheirData) {
  const std::string file = folder_.write("types.yaml", R"(
cases:
- {name: add, op: add, inputs: {a: [4], b: [4]}, sweep: {dtype: [f32, f16, i8]}}
- {name: select, op: select, dtype: f16, inputs: {cond: [4], a: [4], b: [4]}}
- {name: scaled, op: dequantize, inputs: {x: {shape: [4], dtype: i8, scale: 2}}}
)");
  EXPECT_EQ(run_assay({"list", file, "--dtype", "half"}).out, "add[dtype=f16]\nselect\n");
  EXPECT_EQ(run_assay({"list", file, "--dtype", "qi8", "--dtype", "f32"}).out,
            "add[dtype=f32]\nscaled\n");
  EXPECT_THAT(run_assay({"list", file, "--dtype", "f16", "--abi"}).out, HasSubstr("abi/add/reuse"));
  EXPECT_THAT(run_assay({"list", file, "--dtype", "f17"}).err, HasSubstr("expected one of"));
}

}  // namespace
}  // namespace assay::test
