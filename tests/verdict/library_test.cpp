// assay/verdict.hpp, as its users call it.
#include <gmock/gmock.h>

#include <cfenv>
#include <future>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

Check sum_check() {
  return {{.op = "add",
           .inputs = {{"a", DType::f32, {100}}, {"b", DType::f32, {100}}},
           .outputs = {{"y"}}}};
}

void add_100(const float* a, const float* b, float* y) {
  for (int at = 0; at < 100; ++at) y[at] = a[at] + b[at];
}

std::string refusal_of(const Check& check) {
  try {
    assay::examine(check, add_100);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Examine, TakesAFormulaForTheOpWhateverItsName) {
  for (const char* name : {"sub", "rms_norm", "expr"}) {
    Check check = sum_check();
    check.problem.op = name;
    check.problem.attributes["mode"] = std::string("mine");
    check.formula = "a + b";
    EXPECT_TRUE(assay::examine(check, add_100).passed) << name;
    check.formula = "a - b";
    EXPECT_FALSE(assay::examine(check, add_100).passed) << name;
  }
}

TEST(Judge, TakesStridesAndNamesTheWrongElement) {
  const Check check{{.op = "matmul",
                     .inputs = {{"a", DType::f32, {2, 2}, {1, 2}}, {"b", DType::f32, {2, 1}}},
                     .outputs = {{"y", DType::f32, {2, 1}, {2, 1}}}}};
  const std::array<float, 4> a{1, 3, 2, 4};
  const std::array<float, 2> b{10, 1};
  std::array<float, 3> y{12, -1, 34};
  const Verdict right = judge(check, {a.data(), b.data(), y.data()});
  EXPECT_TRUE(right.passed) << right.message;
  EXPECT_THAT(right.trials, testing::ElementsAre("stated"));
  y[2] = 34.001F;
  EXPECT_THAT(judge(check, {a.data(), b.data(), y.data()}).message, HasSubstr("worst at [1, 0]"));
  EXPECT_THROW(judge(check, {a.data(), b.data()}), Error);
  EXPECT_THROW(judge(check, {a.data(), nullptr, y.data()}), Error);
}

TEST(Judge, TakesAFormula) {
  const Check check{{.op = "halve", .inputs = {{"x", DType::f32, {2}}}, .outputs = {{"y"}}},
                    "x / 2"};
  const std::array<float, 2> x{1, 3};
  const std::array<float, 2> y{0.5, 1.5};
  EXPECT_TRUE(judge(check, {x.data(), y.data()}).passed);
  EXPECT_FALSE(judge(check, {x.data(), x.data()}).passed);
}

TEST(Examine, TakesAFunctionOnSeveralThreads) {
  const auto run = [] { return assay::examine(sum_check(), add_100); };
  auto other = std::async(std::launch::async, run);
  EXPECT_TRUE(run().passed);
  EXPECT_TRUE(other.get().passed);
}

TEST(Examine, KeepsOperandsInTheCallersMemory) {
  // A device whose addresses the host cannot follow: they are off by one page.
  constexpr ptrdiff_t page = 4096;
  std::vector<std::span<char>> blocks;
  const auto real = [&](const void* address) {
    char* const byte = static_cast<char*>(const_cast<void*>(address));
    const bool is_on_device = std::ranges::any_of(blocks, [&](std::span<char> block) {
      return block.data() <= byte && byte < block.data() + block.size();
    });
    return byte + (is_on_device ? page : 0);
  };
  const Memory device{
      [&](size_t bytes) {
        const auto block = std::make_shared<std::vector<char>>(bytes + page);
        return std::shared_ptr<void>(block, blocks.emplace_back(*block).data());
      },
      [&](void* to, const void* from, size_t bytes) { std::memcpy(real(to), real(from), bytes); }};
  const auto on_device = [&](const void* a, const void* b, void* y) {
    add_100(reinterpret_cast<float*>(real(a)), reinterpret_cast<float*>(real(b)),
            reinterpret_cast<float*>(real(y)));
  };
  EXPECT_TRUE(assay::examine(sum_check(), on_device, device).passed);
  blocks.clear();
  EXPECT_FALSE(assay::examine(sum_check(), add_100, device).passed);
}

TEST(Examine, GivesTheCallersRoundingModeToTheKernelAlone) {
  const uint64_t usual = assay::examine(sum_check(), add_100).digest;
  std::fesetround(FE_UPWARD);
  const Verdict verdict = assay::examine(sum_check(), [](const float* a, const float* b, float* y) {
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    add_100(a, b, y);
    std::fesetround(FE_DOWNWARD);
  });
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(verdict.passed) << verdict.message;
  EXPECT_EQ(verdict.digest, usual);
}

TEST(Examine, PassesOnWhatTheKernelThrows) {
  EXPECT_THROW(assay::examine(sum_check(), [](Addresses) { throw std::out_of_range("mine"); }),
               std::out_of_range);
}

TEST(Examine, RefusesACheckThatMakesNoSense) {
  const auto changed = [](const auto& change) {
    Check check = sum_check();
    change(check);
    return refusal_of(check);
  };
  EXPECT_THAT(changed([](Check& check) { check.problem.op = "addd"; }), HasSubstr("mean 'add'"));
  EXPECT_THAT(changed([](Check& check) { check.problem.inputs[0].shape = {-3}; }), HasSubstr("-3"));
  EXPECT_THAT(changed([](Check& check) { check.problem.inputs[0].dtype = DType::f16; }),
              HasSubstr("a is f16, but the kernel takes it as elements of 4 bytes"));
  EXPECT_THAT(changed([](Check& check) { check.problem.inputs.pop_back(); }),
              HasSubstr("3 pointers; expected one each for a, y"));
  EXPECT_THAT(changed([](Check& check) { check.problem.inputs[0].alignment = 512; }),
              HasSubstr("at most 256"));
  EXPECT_THAT(changed([](Check& check) { check.data["c"] = {}; }), HasSubstr("no input 'c'"));
  EXPECT_THAT(changed([](Check& check) { check.data["a"].fixed = true; }), HasSubstr("no values"));
  EXPECT_THAT(changed([](Check& check) {
                check.data["a"].range = ValueRange{2, 1};
              }),
              HasSubstr("the lower first"));
  EXPECT_THAT(changed([](Check& check) { check.contract.accumulator = DType::f16; }),
              HasSubstr("contract is not allowed"));
}

}  // namespace
}  // namespace assay::test
