// Rounding, conversions and addressing.
#include <gmock/gmock.h>

#include "reference/arrays/indexing.hpp"
#include "reference/data/random.hpp"
#include "tests/reference/problems.hpp"

namespace assay::reference {
namespace {

using ::testing::ElementsAre;

TEST(Number, DecodesKnownPatterns) {
  EXPECT_EQ(Half::decode(0x3c00), 1);
  EXPECT_EQ(Half::decode(0xfbff), -65504);
  EXPECT_EQ(Half::decode(0x0001), 0x1p-24);
  EXPECT_EQ(Half::decode(0x7c00), infinity);
  EXPECT_TRUE(std::isnan(Half::decode(0x7c01)));
  for (uint32_t bits = 0; bits <= 0x7f80; ++bits) {
    ASSERT_EQ(BrainFloat::decode(bits), std::bit_cast<float>(bits << 16));
  }
}

template <class Format>
void check_every_midpoint(DType dtype) {
  for (uint16_t bits = 0; bits < Format::first_special; ++bits) {
    const double value = Format::decode(bits);
    const double midpoint = value + gap_beside(dtype, value, true) / 2;
    ASSERT_EQ(Format::encode(value), bits);
    ASSERT_EQ(Format::encode(-value), bits | 0x8000);
    ASSERT_EQ(Format::encode(std::nextafter(midpoint, 0)), bits);
    ASSERT_EQ(Format::encode(midpoint), bits + bits % 2);
    ASSERT_EQ(Format::encode(std::nextafter(midpoint, infinity)), bits + 1);
  }
}

TEST(Number, RoundsEveryMidpointToEven) {
  check_every_midpoint<Half>(DType::f16);
  check_every_midpoint<BrainFloat>(DType::bf16);
}

TEST(Number, RoundsWideValuesOnce) {
  EXPECT_EQ(round_to(DType::f16, 1 + 0x1p-11L + 0x1p-60L), 1 + 0x1p-10L);
  EXPECT_EQ(round_to(DType::bf16, 1 + 0x3p-8L - 0x1p-60L), 1 + 0x1p-7L);
}

TEST(Number, GapIsHalvedBelowAPowerOfTwo) {
  EXPECT_EQ(gap_beside(DType::f32, 1, true), 0x1p-23);
  EXPECT_EQ(gap_beside(DType::f32, 1, false), 0x1p-24);
  EXPECT_EQ(gap_beside(DType::f32, -1, true), 0x1p-24);
  EXPECT_EQ(gap_beside(DType::f32, 0, false), 0x1p-149);
}

TEST(Array, SaturatesRealsAndWrapsIntegers) {
  Array bytes = test::array_of(DType::i8, {0.5, 1.5, -2.5, 300, -infinity, not_a_number});
  EXPECT_THAT(test::values_of(bytes), ElementsAre(0, 2, -2, 127, -128, 0));
  bytes.set_integer(0, 200);
  EXPECT_EQ(bytes.integer(0), -56);
  EXPECT_EQ(test::array_of(DType::i64, {0x1p63L}).integer(0), INT64_MAX);
}

TEST(Indexing, ScattersIntoChannelBlocks) {
  Tensor tensor{"x", DType::u8, {1, 8, 2}};
  lay_out(tensor, Layout::nchw4);
  Array array(DType::u8, 16);
  for (int64_t index = 0; index < 16; ++index) array.set_integer(index, index);
  Array memory(DType::u8, 16);
  scatter(tensor, array, memory.data());
  EXPECT_THAT(test::values_of(memory),
              ElementsAre(0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15));
}

TEST(Indexing, GathersThroughGapsAndRepeats) {
  const Array memory = test::array_of(DType::f16, {1, 2, 3, 4});
  Array array(DType::f16, 4);
  gather({"x", DType::f16, {2, 2}, {0, 3}}, memory.data(), array);
  EXPECT_THAT(test::values_of(array), ElementsAre(1, 4, 1, 4));
}

TEST(Indexing, PacksTheFirstElementIntoTheLowHalf) {
  const Tensor tensor{"x", DType::i4, {2, 2}, {3, 1}};
  Array memory = test::array_of(DType::u8, {0x55, 0x55, 0x55});
  scatter(tensor, test::array_of(DType::i4, {1, -2, 3, -8}), memory.data());
  EXPECT_THAT(test::values_of(memory), ElementsAre(0xe1, 0x35, 0x58));
  Array array(DType::i4, 4);
  gather(tensor, memory.data(), array);
  EXPECT_THAT(test::values_of(array), ElementsAre(1, -2, 3, -8));
}

TEST(Indexing, BroadcastsAMiddleAxis) {
  const BroadcastIndex source({2, 1, 3}, {5, 2, 4, 3});
  EXPECT_EQ(source(((4 * 2 + 1) * 4 + 2) * 3 + 1), 4);
}

TEST(Random, IsSplitMix64) {
  // The generator's published first outputs for the seed 0.
  EXPECT_EQ(Random(0).bits(0), 0xe220a8397b1dcdafU);
  EXPECT_EQ(Random(0).bits(1), 0x6e789e6aa1b965f4U);
}

}  // namespace
}  // namespace assay::reference
