// Kernels that write 8-bit floats and 4-bit integers, by hand and with the usual mistakes.
#include <gmock/gmock.h>

#include "tests/verdict/examine.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

enum class Packing { right, high_half_first, clears_its_neighbour };

/// A cast from u8 to a u4 with the given stride.
Verdict examine_packing(int64_t count, int64_t stride, Packing packing) {
  const Problem problem =
      make_problem("cast", {{"x", DType::u8, {count}}}, {{"y", DType::u4, {count}, {stride}}});
  return examine(problem, [=](Addresses at) {
    for (int64_t index = 0; index < count; ++index) {
      const int value = std::min<int>(static_cast<const uint8_t*>(at[0])[index], 15);
      uint8_t& byte = static_cast<uint8_t*>(at[1])[index * stride / 2];
      const bool is_high = (index * stride % 2 == 1) != (packing == Packing::high_half_first);
      if (packing == Packing::clears_its_neighbour && !is_high) byte = 0;
      byte = is_high ? (byte & 0x0f) | value << 4 : (byte & 0xf0) | value;
    }
  });
}

TEST(FourBits, PassWithTheFirstInTheLowHalf) {
  for (const int64_t stride : {1, 2, 3}) {
    EXPECT_EQ(examine_packing(101, stride, Packing::right).message, "");
  }
  EXPECT_THAT(examine_packing(100, 1, Packing::high_half_first).message,
              HasSubstr("(swapped in pairs)"));
}

TEST(FourBits, MayNotChangeTheOtherHalfOfAByte) {
  EXPECT_EQ(examine_packing(100, 1, Packing::clears_its_neighbour).message, "");
  for (const auto& [count, stride] : {std::pair{101, 1}, {100, 2}}) {
    EXPECT_THAT(examine_packing(count, stride, Packing::clears_its_neighbour).message,
                HasSubstr("between the elements of y"));
  }
}

Problem cast_to_fp8(DType dtype, bool saturate) {
  return make_problem("cast", {{"x", DType::f32, {500}}}, {{"y", dtype}}, {{"saturate", saturate}});
}

TEST(Fp8, OverflowIsNamed) {
  for (const DType dtype : {DType::f8e4m3, DType::f8e5m2}) {
    const Problem saturating = cast_to_fp8(dtype, true);
    const Problem overflowing = cast_to_fp8(dtype, false);
    EXPECT_EQ(examine(overflowing, ideal_kernel(overflowing)).message, "");
    EXPECT_THAT(examine(saturating, ideal_kernel(overflowing)).message,
                HasSubstr("(overflowed where it should saturate)"));
    EXPECT_THAT(examine(overflowing, ideal_kernel(saturating)).message,
                HasSubstr("(saturated where it should overflow)"));
    EXPECT_THAT(examine(saturating, [](Addresses) {}).message, HasSubstr("never written"));
  }
}

TEST(Fp8, MayNotBeReachedThroughF16) {
  const Problem problem = cast_to_fp8(DType::f8e4m3, true);
  const auto twice = [&](Addresses at) {
    reference::Inputs x = inputs_at(problem, at);
    x[0].set_each_real(
        [&](int64_t i) { return reference::nearest_float(DType::f16, x[0].real(i)); });
    store_outputs(problem, reference::evaluate(problem, x), at);
  };
  EXPECT_THAT(examine(problem, twice).message, HasSubstr("wrong"));
}

}  // namespace
}  // namespace assay::test
