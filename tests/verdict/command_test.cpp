// What the command says a pass is worth, in each of its reports.
#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "assay/text.hpp"
#include "harness/cases/npy.hpp"
#include "reference/data/random.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

class Worth : public testing::Test {
 protected:
  Outcome run(const std::string& plugin, const std::string& cases,
              std::vector<std::string> arguments = {"run"}) const {
    arguments.insert(
        arguments.end(),
        {folder_.write("cases.yaml", "cases:\n" + cases), "--strict", "--backend",
         plugin == "reference" ? plugin : test_plugin_path("lib" + plugin + ".so").string()});
    return run_assay_json(arguments);
  }
  /// The two factors of a sum of 262,144 stated terms, each with these further keys.
  std::string long_factors(const std::string& keys) const {
    constexpr int64_t depth = 262144;
    for (const std::string name : {"a", "b"}) {
      const reference::Random random = reference::Random(0).fork(name);
      reference::Array values(DType::f32, depth);
      values.set_each_real([&](int64_t index) { return random.real(index); });
      folder_.write(name + ".npy", harness::npy_content({depth}, values));
    }
    return concat("inputs: {a: {shape: [1, ", depth, "], file: a.npy", keys, "}, b: {shape: [",
                  depth, ", 1], file: b.npy", keys, "}}");
  }
  std::string long_product(const std::string& keys) const {
    return concat("- {name: long, op: matmul, ", long_factors(keys), "}");
  }

  const TemporaryFolder folder_;
  const std::string junit_ = folder_ / "junit.xml";
  const std::string html_ = folder_ / "report.html";
};

TEST_F(Worth, OfAPassIsInEveryReport) {
  const Outcome outcome =
      run("sums_like_tensor_cores",
          "- {name: one, op: matmul, math: tf32, inputs: {a: [5, 9], b: [9, 7]}}",
          {"run", "--junit", junit_, "--html", html_});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const nlohmann::json result = outcome.results_with("pass").at(0);
  EXPECT_THAT(result["resolution"].get<double>(), AllOf(testing::Gt(1e-8), testing::Lt(1e-7)));
  EXPECT_THAT(result["trials"].get<std::vector<std::string>>(),
              AllOf(Contains("exact"), Contains("huge")));
  EXPECT_THAT(outcome.out, AllOf(testing::ContainsRegex("e-08 +7  one  contract: tf32, truncates"),
                                 HasSubstr("coarsest resolution of a pass: "),
                                 HasSubstr("1 with tf32, truncates")));
  for (const std::string& file : {junit_, html_}) {
    EXPECT_THAT(read_file(file), AllOf(HasSubstr("resolution"), HasSubstr("e-08"),
                                       HasSubstr("exact; real"), HasSubstr("tf32, truncates")));
  }
}

TEST_F(Worth, OfFixedLongSumsIsNothing) {
  const std::string cases = long_product(", fixed: true");
  const Outcome outcome =
      run("writes_zeros", cases, {"run", "-q", "--junit", junit_, "--html", html_});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.results_with("inconclusive").size(), 1) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Let the trials vary a, b"), HasSubstr("1 inconclusive")));
  EXPECT_THAT(read_file(junit_), HasSubstr(R"(<failure type="inconclusive")"));
  EXPECT_THAT(read_file(html_), HasSubstr("Let the trials vary"));

  const std::filesystem::path tuning = folder_ / "tuning.json";
  EXPECT_EQ(run("writes_zeros", cases, {"tune", "--tuning", tuning}).status, 1);
  EXPECT_THAT(exists(tuning) ? read_file(tuning) : "", Not(HasSubstr("loops")));
}

TEST_F(Worth, OfStatedLongSumsComesFromTheOtherTrials) {
  EXPECT_EQ(run("writes_zeros", long_product("")).results_with("fail").size(), 1);
  EXPECT_EQ(run("sums_in_order", long_product("")).status, 0);
}

TEST_F(Worth, OfAProgramIsThatOfItsCoarsestStep) {
  const Outcome outcome = run("reference", R"(
- name: two
  inputs: {x: [4, 30]}
  outputs: {z: {dtype: bf16}}
  steps:
    - {op: softmax, inputs: {x: x}, outputs: {y: t}}
    - {op: cast, inputs: {x: t}, outputs: {y: z}, attrs: {alpha: 0.3}})",
                              {"run", "--no-abi"});
  const nlohmann::json result = outcome.results_with("pass").at(0);
  EXPECT_THAT(result["resolution"].get<double>(), AllOf(testing::Gt(1e-3), testing::Lt(4e-3)));
  EXPECT_THAT(result["trials"].get<std::vector<std::string>>(),
              AllOf(Contains("program"), Contains("peaks")));
}

TEST_F(Worth, OfAProgramIsNothingIfThatOfAStepIs) {
  const auto program = [&](const std::string& keys) {
    return concat("- {name: p, ", long_factors(keys),
                  ", steps: [{op: matmul, inputs: {a: a, b: b}, outputs: {y: y}}]}");
  };
  const Outcome outcome = run("writes_zeros", program(", fixed: true"));
  EXPECT_EQ(outcome.results_with("inconclusive").size(), 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("step 1"));
  EXPECT_EQ(run("writes_zeros", program("")).results_with("fail").size(), 1);
}

TEST_F(Worth, IsNotLoweredByAStatedResultOrAFalseContract) {
  const std::string cases = R"(
- name: stated
  op: matmul
  inputs: {a: {values: [[1, 2]]}, b: {values: [[3], [4]]}}
  outputs: {y: {values: [[11]]}})";
  EXPECT_THAT(run("hides_tf32", cases).out, HasSubstr("looks like tf32"));
  const Outcome outcome = run("hides_behind_winograd", cases);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("'winograd' is only for a float convolution"));
}

TEST_F(Worth, OfAWrongResultIsNotLostInTheRunsThatDiagnoseIt) {
  const Outcome outcome =
      run("gives_up_when_wrong", "- {name: a, op: matmul, inputs: {a: [5, 9], b: [9, 7]}}");
  EXPECT_EQ(outcome.results_with("fail").size(), 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("never written"));
}

TEST_F(Worth, TakesFixedOnlyForStatedInputs) {
  for (const char* tensors :
       {"inputs: {x: {shape: [2], fixed: true}}", "inputs: {x: {values: [1], fixed: 3}}",
        "inputs: {x: [1]}, outputs: {y: {values: [1], fixed: true}}"}) {
    const Outcome outcome = run("reference", concat("- {name: a, op: copy, ", tensors, "}"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("cases.yaml:2:"), HasSubstr("fixed")));
  }
}

}  // namespace
}  // namespace assay::test
