// Kernels that keep something from an earlier call, under a key that does not tell the calls apart.
#include <gmock/gmock.h>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

/// What a cache's key holds of one operand.
enum class KeyPart { nothing, address, samples, address_and_samples, all_values };
using CacheKey = std::vector<uint64_t>;

CacheKey key_of(const std::vector<KeyPart>& parts, const reference::Inputs& inputs, Addresses at) {
  CacheKey key;
  for (size_t operand = 0; operand < parts.size(); ++operand) {
    const KeyPart part = parts[operand];
    if (part == KeyPart::address || part == KeyPart::address_and_samples) {
      key.push_back(reinterpret_cast<uintptr_t>(at[operand]));
    }
    if (part == KeyPart::nothing || part == KeyPart::address) continue;
    const reference::Array& values = inputs[operand];
    const int64_t step = part == KeyPart::all_values ? 1 : std::max<int64_t>(values.size() / 8, 1);
    for (int64_t index = 0; index < values.size(); index += step) key.push_back(values.bits(index));
    key.push_back(values.bits(values.size() - 1));
  }
  return key;
}

/// Computes from the inputs that it saw when it first met the key: all, or only `kept`.
Kernel caching_kernel(const Problem& problem, const std::vector<KeyPart>& parts, bool one_entry,
                      std::optional<size_t> kept = {}) {
  const auto cache = std::make_shared<std::map<CacheKey, reference::Inputs>>();
  return [=](Addresses operands) {
    reference::Inputs inputs = inputs_at(problem, operands);
    const CacheKey key = key_of(parts, inputs, operands);
    if (one_entry && !cache->contains(key)) cache->clear();
    const reference::Inputs& old = cache->try_emplace(key, inputs).first->second;
    for (size_t input = 0; input < inputs.size(); ++input) {
      if (kept.value_or(input) == input) inputs[input] = old[input];
    }
    store_outputs(problem, reference::evaluate(problem, inputs), operands);
  };
}

std::vector<Problem> problems_with_two_inputs() {
  return {
      make_matmul(DType::f32, 16, 32, 64),
      make_matmul(DType::bf16, 16, 32, 1024),
      make_matmul(DType::i8, 16, 32, 64),
      make_problem(
          "matmul",
          {quantized("a", DType::i8, {32, 64}, 0.02), quantized("b", DType::i8, {64, 32}, 0.01)},
          {quantized("y", DType::i8, {}, 0.3)}),
      make_problem("mul", {{"a", DType::f16, {40, 50}}, {"b", DType::f16, {50}}},
                   {{"y", DType::f16}}),
      make_problem("gather", {{"x", DType::f32, {20, 16}}, {"index", DType::i64, {128}}}, {{"y"}})};
}

TEST(StaleResult, FailsUnderEveryKeyThatLacksSomeValues) {
  using enum KeyPart;
  for (const Problem& problem : problems_with_two_inputs()) {
    for (const KeyPart a : {nothing, address, samples, address_and_samples, all_values}) {
      for (const KeyPart b : {nothing, address, samples, address_and_samples, all_values}) {
        for (const KeyPart y : {nothing, address}) {
          for (const bool one_entry : {false, true}) {
            const Verdict verdict = examine(problem, caching_kernel(problem, {a, b, y}, one_entry));
            EXPECT_EQ(verdict.passed, a == all_values && b == all_values)
                << canonical_text(problem) << " keyed on " << int(a) << int(b) << int(y);
          }
        }
      }
    }
  }
}

TEST(StaleOperand, FailsUnderEveryKeyThatLacksSomeOfItsValues) {
  using enum KeyPart;
  for (const Problem& problem : problems_with_two_inputs()) {
    for (const size_t packed : {0, 1}) {
      for (const KeyPart part : {address, samples, address_and_samples, all_values}) {
        std::vector parts(2, nothing);
        parts[packed] = part;
        EXPECT_EQ(examine(problem, caching_kernel(problem, parts, true, packed)).passed,
                  part == all_values)
            << canonical_text(problem) << " packs " << packed << " under " << int(part);
      }
    }
  }
}

TEST(StaleOperand, IsNamedAsTheLikelyCause) {
  const Problem problem = make_matmul(DType::f32, 16, 32, 64);
  const Kernel packing = caching_kernel(problem, {KeyPart::nothing, KeyPart::address}, true, 1);
  EXPECT_THAT(examine(problem, packing).message, HasSubstr("keeps something from an earlier run"));
  EXPECT_THAT(examine(problem, Behaviour::hides_tf32).message, testing::Not(HasSubstr("earlier")));
}

// As a descriptor does that is built again only when some other address changes.
TEST(StaleAddress, FailsWhicheverOperandItIs) {
  const Problem problem = make_matmul(DType::f32, 4, 5, 6);
  for (const size_t ignored : {0, 1, 2}) {
    std::vector<void*> bound(3);
    const Verdict verdict = examine(problem, [&](Addresses operands) {
      for (size_t operand = 0; operand < 3; ++operand) {
        if (operand != ignored && operands[operand] != bound[operand]) {
          bound.assign(operands.begin(), operands.end());
        }
      }
      ideal_kernel(problem)(bound);
    });
    EXPECT_FALSE(verdict.passed) << ignored;
  }
}

TEST(FirstRun, IsJudged) {
  for (const Problem& problem : problems_with_two_inputs()) {
    bool is_warm = false;
    const auto cold_start = [&](Addresses operands) {
      if (std::exchange(is_warm, true)) ideal_kernel(problem)(operands);
    };
    EXPECT_THAT(examine(problem, cold_start).message, HasSubstr("never written"));
  }
}

TEST(Repeat, FailsOtherBitsUnlessTheyAreDeclared) {
  const Problem problem = make_matmul(DType::f32, 9, 9, 200);
  int calls = 0;
  const Kernel alternating = [&](Addresses operands) {
    run_kernel(++calls % 2 == 0 ? Behaviour::sums_in_order : Behaviour::sums_backwards, problem,
               operands);
  };
  EXPECT_THAT(examine(problem, alternating).message, HasSubstr("declares itself deterministic"));
  EXPECT_TRUE(assay::examine({problem, "", {.deterministic = false}}, alternating).passed);
}

}  // namespace
}  // namespace assay::test
