// Trials, guards, stated data and failure messages.
#include <gmock/gmock.h>

#include <cstring>

#include "reference/oracle.hpp"
#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using harness::Examination;
using harness::OperandData;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string message_of(Behaviour behaviour) {
  return examine(make_matmul(DType::f32, 6, 9, 20), behaviour).message;
}

HostKernel ideal_kernel(const Problem& problem) {
  return [&problem](std::span<std::byte* const> operands) {
    reference::Inputs inputs;
    size_t next = 0;
    for (const Tensor& input : problem.inputs) {
      reference::gather(input, operands[next++],
                        inputs.emplace_back(input.dtype, input.element_count()));
    }
    for (const reference::Array& output : reference::evaluate(problem, inputs)) {
      reference::scatter(problem.operand(next), output, operands[next]);
      ++next;
    }
  };
}

// Otherwise the next algorithm would start with this one's answers. run_trial checks it.
TEST(Trial, LeavesThePoisonInAnOutputThatItReorders) {
  Problem problem = make_matmul(DType::f32, 6, 9, 20);
  problem.outputs.front().strides = {1, 6};
  const std::vector<OperandData> data(problem.operand_count());
  const Examination examination(problem, data, 0);
  EXPECT_TRUE(run_trial(*examination.trial(0), {}, ideal_kernel(problem)).passed);
}

TEST(Diagnosis, NamesTheWorstElement) {
  EXPECT_THAT(message_of(Behaviour::drops_one_term),
              AllOf(HasSubstr("1 of 54 elements of y is wrong (off by about one term)"),
                    HasSubstr("worst at [3, 0]: got "), HasSubstr("bound 0")));
}

TEST(Diagnosis, NamesThePattern) {
  EXPECT_THAT(message_of(Behaviour::skips_last_column),
              HasSubstr("6 of 54 elements of y are wrong (only the last column; never written)"));
  EXPECT_THAT(message_of(Behaviour::reads_past_end), HasSubstr("9 NaN from outside an input"));
}

/// The message for an otherwise right kernel that stores `spoil` of its operands as element 0.
template <class Spoil>
std::string message_with_first_element(const Problem& problem, const Spoil& spoil) {
  return examine(problem, {},
                 [&](std::span<std::byte* const> operands) {
                   const auto element = spoil(operands);
                   ideal_kernel(problem)(operands);
                   std::memcpy(operands.back(), &element, sizeof(element));
                 })
      .message;
}

TEST(Diagnosis, TellsWhereANanCameFrom) {
  const Problem problem = make_problem("cast", {{"x", DType::f32, {9}}}, {{"y", DType::f64}});
  const auto message = [&](auto spoil) { return message_with_first_element(problem, spoil); };
  EXPECT_THAT(
      message([](auto operands) { return double{reinterpret_cast<float*>(operands[0])[9]}; }),
      HasSubstr("(NaN from outside an input)"));
  EXPECT_THAT(message([](auto operands) { return -*reinterpret_cast<double*>(operands[1]); }),
              HasSubstr("(NaN from the output's old content)"));
  EXPECT_THAT(message([](auto) { return ~uint64_t{0}; }), HasSubstr("(NaN from unset workspace)"));
  // What an invalid operation gives on x86, on ARM and on NVIDIA's GPUs.
  for (const uint64_t made : {0xfff8000000000000UL, 0x7ff8000000000000UL, 0x7fffffffffffffffUL}) {
    EXPECT_THAT(message([&](auto) { return made; }), HasSubstr("(NaN where a number belongs)"));
  }
}

TEST(Diagnosis, SaysWhichWayABoolIsWrong) {
  const auto message = [](const std::string& op, uint8_t stored) {
    const Problem problem = make_problem(
        op,
        {{"a", DType::i32, {9}}, {.name = "b", .dtype = DType::i32, .shape = {9}, .alias = "a"}},
        {{"y", DType::boolean}});
    return message_with_first_element(problem, [&](auto) { return stored; });
  };
  EXPECT_THAT(message("ge", 0), HasSubstr("(false where true belongs)"));
  EXPECT_THAT(message("lt", 1), HasSubstr("(true where false belongs)"));
  EXPECT_THAT(message("ge", 0xff), HasSubstr("(neither 0 nor 1)"));
}

TEST(Guards, CatchWritesOutsideTheOutput) {
  EXPECT_EQ(message_of(Behaviour::writes_past_end), "exact: wrote 4 bytes past the end of y");
  EXPECT_EQ(message_of(Behaviour::writes_before_start),
            "exact: wrote 4 bytes before the start of y");
  EXPECT_THAT(message_of(Behaviour::changes_input), HasSubstr("changed 4 bytes of the input a"));
}

TEST(Guards, CatchAWriteBetweenElements) {
  const Problem problem =
      make_problem("copy", {{"x", DType::i16, {5}}}, {{"y", DType::i16, {5}, {2}}});
  const auto judgement = examine(problem, {}, [&](std::span<std::byte* const> operands) {
    ideal_kernel(problem)(operands);
    operands[1][6] = std::byte{0};
  });
  EXPECT_THAT(judgement.message,
              HasSubstr("2 bytes between the elements of y, the first at byte 6"));
}

TEST(Examination, MovesOperandsByMultiplesOf256Bytes) {
  const Problem problem = make_matmul(DType::f16, 2, 2, 2);
  const std::vector<OperandData> data = {{.offset = 3}, {}, {}};
  const Examination examination(problem, data, 0);
  const uint64_t first = examination.trial(0)->memory().operands[0].offset;
  const uint64_t second = examination.trial(1)->memory().operands[0].offset;
  EXPECT_NE(first, second);
  EXPECT_EQ(first % 256, 6);
  EXPECT_EQ(second % 256, 6);
}

TEST(Examination, DataFollowsTheKeyAlone) {
  const Problem problem = make_matmul(DType::f32, 3, 3, 3);
  const std::vector<OperandData> data(3);
  const auto digest = [&](uint64_t key) {
    return run_trial(*Examination(problem, data, key).timing_trial(), {}, ideal_kernel(problem))
        .digest;
  };
  EXPECT_EQ(digest(1), digest(1));
  EXPECT_NE(digest(1), digest(2));
}

TEST(Examination, TimesWithTheStatedRangeOfIntegersAlone) {
  for (const DType dtype : {DType::i32, DType::f32}) {
    const Problem problem = make_problem("copy", {{"x", dtype, {9}}}, {{"y", dtype}});
    const std::vector<OperandData> data = {{.range = harness::ValueRange{7, 7}}, {}};
    const auto digest = [&](uint64_t key) {
      return run_trial(*Examination(problem, data, key).timing_trial(), {}, ideal_kernel(problem))
          .digest;
    };
    EXPECT_EQ(digest(1) == digest(2), dtype == DType::i32);
  }
}

TEST(Examination, KeepsSharedMemoryConsistent) {
  const Problem problem =
      make_problem("matmul",
                   {{"a", DType::f32, {6, 5}, {2, 1}},
                    {.name = "b", .shape = {5, 6}, .strides = {1, 5}, .alias = "a"}},
                   {{"y"}});
  const auto judgement = examine(problem, Behaviour::sums_in_order);
  EXPECT_TRUE(judgement.passed) << judgement.message;
}

TEST(Examination, PassesTheIdealResultAndFailsAnIdleKernel) {
  std::vector<Problem> problems = {
      make_problem("add", {{"a", DType::f16, {3, 7}}, {"b", DType::f16, {7}}},
                   {{.name = "y", .dtype = DType::f16, .alias = "a"}}),
      make_problem("add",
                   {quantized("a", DType::u8, {40}, 0.1, 9), quantized("b", DType::i32, {}, 0.001)},
                   {quantized("y", DType::i8, {}, 0.3, -128)}),
      make_problem("conv_backward_data",
                   {{"dy", DType::f16, {2, 8, 3}}, {"w", DType::f16, {8, 5, 2}}},
                   {{"dx", DType::f16, {2, 5, 7}}}, {{"stride", int64_t{2}}}),
      make_problem("conv_backward_filter",
                   {{"x", DType::f64, {2, 3, 7}}, {"dy", DType::f64, {2, 8, 5}}},
                   {{"dbias", DType::f64}, {"dw", DType::f64, {8, 3, 3}}})};
  for (const DType from : all_dtypes) {
    problems.push_back(make_problem("copy", {{"x", from, {33}}}, {{"y", from}}));
    for (const DType to : all_dtypes) {
      problems.push_back(make_problem("cast", {{"x", from, {33}}}, {{"y", to}}, {{"alpha", 0.7}}));
    }
  }
  for (const Problem& problem : problems) {
    EXPECT_TRUE(examine(problem, {}, ideal_kernel(problem)).passed) << canonical_text(problem);
    EXPECT_FALSE(examine(problem, {}, [](auto) {}).passed) << canonical_text(problem);
  }
}

TEST(Examination, TakesEmptyTensors) {
  for (const DType dtype : {DType::bf16, DType::i8}) {
    for (const Dims& size : {Dims{0, 3, 2}, Dims{3, 0, 2}, Dims{3, 2, 0}}) {
      const Problem problem = make_matmul(dtype, size[0], size[1], size[2]);
      EXPECT_TRUE(examine(problem, Behaviour::sums_in_order).passed) << canonical_text(problem);
    }
  }
}

std::vector<OperandData> stated_product(reference::Real result) {
  return {{.values = array_of(DType::f32, {1, 2})},
          {.values = array_of(DType::f32, {3, 4})},
          {.values = array_of(DType::f32, {result})}};
}

TEST(StatedData, IsFollowedByGeneratedDataUnlessAResultIsStated) {
  const Problem problem = make_matmul(DType::f32, 1, 1, 2);
  std::vector<OperandData> data = stated_product(11);
  EXPECT_EQ(Examination(problem, data, 0).trial_count(), 1);
  data.back().values.reset();
  EXPECT_GT(Examination(problem, data, 0).trial_count(), 3);
  EXPECT_EQ(Examination(problem, data, 0).trial(0)->name(), "stated");
  EXPECT_EQ(Examination(problem, data, 0, true).trial_count(), 1);
}

TEST(StatedData, SaysWhichTwoDisagree) {
  const Problem problem = make_matmul(DType::f32, 1, 1, 2);
  EXPECT_TRUE(examine(problem, Behaviour::sums_in_order, stated_product(11)).passed);
  EXPECT_THAT(
      examine(problem, Behaviour::sums_in_order, stated_product(12)).message,
      AllOf(HasSubstr("the stated result and the reference disagree"), Not(HasSubstr("kernel"))));
  EXPECT_THAT(
      examine(problem, Behaviour::drops_one_term, stated_product(11)).message,
      AllOf(HasSubstr("the kernel and the reference disagree"), Not(HasSubstr("stated result"))));
}

TEST(StatedData, SaysWhenItsBoundIsWeak) {
  const std::vector<OperandData> data = {{.range = {{-1, 1}}}};
  const auto long_sum =
      examine(make_matmul(DType::f32, 2, 2, 100000), Behaviour::sums_in_order, data);
  EXPECT_TRUE(long_sum.passed);
  EXPECT_THAT(long_sum.message, HasSubstr("weak check"));
  EXPECT_EQ(examine(make_matmul(DType::f32, 2, 2, 100), Behaviour::sums_in_order, data).message,
            "");
}

}  // namespace
}  // namespace assay::test
