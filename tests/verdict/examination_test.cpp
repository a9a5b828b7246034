// Trials, guards, stated data and failure messages.
#include <gmock/gmock.h>

#include <cstring>

#include "harness/verdict/examination.hpp"
#include "harness/verdict/library/callable_executor.hpp"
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

/// Examines several kernels at once, on all that a spec can state.
std::vector<Verdict> examine_together(const Problem& problem, const std::vector<Kernel>& kernels,
                                      std::vector<OperandData> data = {}) {
  data.resize(problem.operand_count());
  const Examination examination(problem, reference::oracle_for(problem.op), data, 0);
  const Kernel* running = nullptr;
  const Kernel dispatch = [&](Addresses operands) { (*running)(operands); };
  const Contract contract;
  const Memory memory;
  const harness::DefaultFloatEnvironment environment;
  harness::CallableExecutor shared(dispatch, contract, memory, environment, examination.memory());

  struct OneKernel : harness::Executor {
    std::function<harness::ExecutionReport(const harness::MemoryMap&, bool)> run;
    Contract contract() const override { return {}; }
    harness::ExecutionReport execute(const harness::MemoryMap& map, bool reads_back) override {
      return run(map, reads_back);
    }
  };
  std::vector<OneKernel> executors(kernels.size());
  std::vector<harness::Executor*> all;
  for (const Kernel& kernel : kernels) {
    executors[all.size()].run = [&](const harness::MemoryMap& map, bool reads_back) {
      running = &kernel;
      return shared.execute(map, reads_back);
    };
    all.push_back(&executors[all.size()]);
  }
  return examination.examine(all, shared.before(), shared.after());
}

TEST(Examination, GivesEachKernelTheSameStartWhateverTheOthersDid) {
  Problem problem = make_matmul(DType::f32, 6, 9, 20);
  problem.outputs.front().strides = {1, 6};  // Judging it borrows the memory of its poison.
  const Kernel right = ideal_kernel(problem);
  const auto verdicts = examine_together(
      problem, {right, [](Addresses) {}, right, kernel_of(Behaviour::hides_tf32, problem), right});
  EXPECT_THAT(verdicts[1].message, HasSubstr("never written"));
  EXPECT_THAT(verdicts[3].message, HasSubstr("looks like tf32"));
  EXPECT_TRUE(verdicts[4].passed) << verdicts[4].message;
  EXPECT_EQ(verdicts[4].digest, verdicts[0].digest);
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
  return examine(problem,
                 [&](Addresses operands) {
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
  EXPECT_THAT(message([](auto) { return ~uint64_t{0}; }), HasSubstr("(NaN from unset memory)"));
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
  EXPECT_EQ(message_of(Behaviour::writes_past_end),
            "wrote 4 bytes past the end of y; on the data 'exact'");
  EXPECT_EQ(message_of(Behaviour::writes_before_start),
            "wrote 4 bytes before the start of y; on the data 'exact'");
  EXPECT_THAT(message_of(Behaviour::changes_input), HasSubstr("changed 4 bytes of the input a"));
}

TEST(Guards, CatchAWriteBetweenElements) {
  const Problem problem =
      make_problem("copy", {{"x", DType::i16, {5}}}, {{"y", DType::i16, {5}, {2}}});
  const auto verdict = examine(problem, [&](Addresses operands) {
    ideal_kernel(problem)(operands);
    static_cast<std::byte*>(operands[1])[6] = std::byte{0};
  });
  EXPECT_THAT(verdict.message, HasSubstr("2 bytes between the elements of y, the first at byte 6"));
}

TEST(Examination, MovesEachOperandAloneByMultiplesOf256Bytes) {
  const Problem problem = make_matmul(DType::f16, 2, 2, 2);
  const std::vector<OperandData> data = {{.offset = 3}, {}, {}};
  const Examination examination(problem, reference::oracle_for("matmul"), data, 0);
  std::vector<std::string> moves;
  for (size_t index = 1; index < 5; ++index) {
    const auto last = examination.trial(index - 1)->memory().operands;
    const auto next = examination.trial(index)->memory().operands;
    EXPECT_EQ(next[0].offset % 256, 6);
    std::string& moved = moves.emplace_back();
    for (size_t operand = 0; operand < 3; ++operand) {
      if (last[operand].offset != next[operand].offset) moved += problem.operand(operand).name;
    }
  }
  EXPECT_THAT(moves, testing::ElementsAre("a", "b", "y", ""));
}

TEST(Examination, DataFollowsTheSeedAlone) {
  const Problem problem = make_matmul(DType::f32, 3, 3, 3);
  const auto digest = [&](uint64_t seed) {
    return examine(problem, Behaviour::sums_in_order, {}, seed).digest;
  };
  EXPECT_EQ(digest(1), digest(1));
  EXPECT_NE(digest(1), digest(2));
}

TEST(Examination, TimesWithRangesAndFixedValuesAlone) {
  const Problem problem = make_problem("copy", {{"x", DType::f32, {2}}}, {{"y"}});
  const auto timed = [&](const OperandData& x) {
    const std::vector<OperandData> data = {x, {}};
    const Examination examination(problem, reference::oracle_for("copy"), data, 0);
    return values_of(examination.timing_trial()->inputs().front());
  };
  const reference::Array sevens = array_of(DType::f32, {7, 7});
  EXPECT_THAT(timed({.range = ValueRange{7, 7}}), testing::Each(7));
  EXPECT_THAT(timed({.values = sevens, .fixed = true}), testing::Each(7));
  EXPECT_THAT(timed({.values = sevens}), Not(testing::Contains(7)));
}

TEST(Examination, KeepsSharedMemoryConsistent) {
  const Problem problem =
      make_problem("matmul",
                   {{"a", DType::f32, {6, 5}, {2, 1}},
                    {.name = "b", .shape = {5, 6}, .strides = {1, 5}, .alias = "a"}},
                   {{"y"}});
  const auto verdict = examine(problem, Behaviour::sums_in_order);
  EXPECT_TRUE(verdict.passed) << verdict.message;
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
    EXPECT_TRUE(examine(problem, ideal_kernel(problem)).passed) << canonical_text(problem);
    EXPECT_FALSE(examine(problem, [](Addresses) {}).passed) << canonical_text(problem);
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

Verdict examine_stated(Behaviour behaviour, reference::Real result) {
  const Problem problem = make_matmul(DType::f32, 1, 1, 2);
  return examine_together(problem, {kernel_of(behaviour, problem)}, stated_product(result)).front();
}

TEST(StatedResult, DropsNoTrial) {
  std::vector<std::string> trials =
      examine(make_matmul(DType::f32, 1, 1, 2), Behaviour::sums_in_order).trials;
  trials.insert(trials.begin(), "stated");
  EXPECT_EQ(examine_stated(Behaviour::sums_in_order, 11).trials, trials);
  // Small whole numbers are the same in tf32.
  EXPECT_THAT(examine_stated(Behaviour::hides_tf32, 11).message, HasSubstr("looks like tf32"));
}

TEST(StatedResult, SaysWhichTwoDisagree) {
  EXPECT_TRUE(examine_stated(Behaviour::sums_in_order, 11).passed);
  EXPECT_THAT(
      examine_stated(Behaviour::sums_in_order, 12).message,
      AllOf(HasSubstr("the stated result and the reference disagree"), Not(HasSubstr("kernel"))));
  EXPECT_THAT(
      examine_stated(Behaviour::drops_one_term, 11).message,
      AllOf(HasSubstr("the kernel and the reference disagree"), Not(HasSubstr("stated result"))));
}

}  // namespace
}  // namespace assay::test
