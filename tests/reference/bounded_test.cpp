// Running error analysis holds what float arithmetic really gives, and little more.
#include <gmock/gmock.h>

#include "reference/bounds/scalar_functions.hpp"
#include "reference/data/generate.hpp"

namespace assay::reference {
namespace {

using BoundedDouble = Bounded<double>;

bool interval_holds(const BoundedDouble& x, double result) {
  return std::isnan(result) ? x.may_be_nan : x.low <= result && result <= x.high;
}

TEST(Bounded, HoldsRandomChainsOfRoundedFunctions) {
  const Arithmetic<double> arithmetic;
  const Random random(7);
  const Array edges = edge_values({.shape = {1000}}, random);
  int64_t draw = 0;
  for (int chain = 0; chain < 20000; ++chain) {
    std::vector<BoundedDouble> bounded;
    std::vector<float> computed;
    for (int input = 0; input < 3; ++input) {
      computed.push_back(
          static_cast<float>(random.below(++draw, 3) == 0
                                 ? edges.real(random.below(++draw, edges.size()))
                                 : std::ldexp(random.real(++draw), static_cast<int>(chain % 9))));
      bounded.push_back(arithmetic.input(computed.back()));
    }
    for (int step = 0; step < 8; ++step) {
      const auto& functions = scalar_functions();
      const ScalarFunction& function = functions[random.below(++draw, std::ssize(functions))];
      std::array<BoundedDouble, 3> carried;
      std::array<BoundedDouble, 3> held;
      for (int argument = 0; argument < 3; ++argument) {
        const int64_t source = random.below(++draw, std::ssize(bounded));
        carried[argument] = bounded[source];
        held[argument] = BoundedDouble::exactly(computed[source]);
      }
      bounded.push_back(function(arithmetic, carried[0], carried[1], carried[2]));
      computed.push_back(static_cast<float>(function(arithmetic, held[0], held[1], held[2]).value));
      ASSERT_TRUE(interval_holds(bounded.back(), computed.back()))
          << function.name << " of " << held[0].value << ", " << held[1].value << " in chain "
          << chain;
    }
  }
}

TEST(Bounded, LeavesExactArithmeticExact) {
  const Arithmetic<double> arithmetic;
  const BoundedDouble sum = arithmetic.add(arithmetic.mul({3}, {5}), {1});
  EXPECT_EQ(arithmetic.estimate(arithmetic.eq(sum, {16})).bound, 0);
  EXPECT_GT(arithmetic.estimate(arithmetic.eq(arithmetic.div({32}, {2}), {16})).bound, 0);
}

TEST(Bounded, StaysTightThroughAnOverflow) {
  const Arithmetic<double> arithmetic;
  const BoundedDouble tail = arithmetic.reciprocal(arithmetic.add({1}, arithmetic.exp({100})));
  EXPECT_EQ(tail.low, 0);
  EXPECT_LT(tail.high, 1e-43);
  EXPECT_FALSE(tail.may_be_nan);
  EXPECT_TRUE(arithmetic.mul(arithmetic.exp({100}), {0}).may_be_nan);
}

TEST(Bounded, SumsInAnyOrder) {
  const auto total = [](std::initializer_list<double> terms) {
    BoundedSum<double> sum;
    for (const double term : terms) sum.add(BoundedDouble::exactly(term));
    return sum.total(Arithmetic<double>());
  };
  const BoundedDouble cancelled = total({0x1p24, 1, -0x1p24});
  EXPECT_TRUE(interval_holds(cancelled, 0));
  EXPECT_FALSE(interval_holds(cancelled, 6));
  EXPECT_TRUE(interval_holds(total({3e38, 3e38, -3e38}), infinity));
  EXPECT_FALSE(total({3e38, 3e38, -3e38}).may_be_nan);
  EXPECT_TRUE(total({3e38, 3e38, -3e38, -3e38}).may_be_nan);
  EXPECT_TRUE(total({infinity, -infinity}).may_be_nan);
  EXPECT_FALSE(interval_holds(total({infinity, 1}), 3e38));
}

}  // namespace
}  // namespace assay::reference
