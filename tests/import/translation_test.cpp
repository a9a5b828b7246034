// Nodes that ONNX's tests lack, with results worked out from ONNX's definitions.
#include <gmock/gmock.h>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

using Numbers = std::vector<double>;

class OnnxNodes : public testing::Test {
 protected:
  Value tensor(const Dims& shape, const Numbers& numbers, DType dtype = DType::f32) {
    Array values(dtype, std::ssize(numbers));
    for (int64_t index = 0; index < values.size(); ++index) values.set_real(index, numbers[index]);
    return draft.input({"x", dtype, shape}, values);
  }

  Value translate(const std::string& op, int version, std::vector<std::optional<Value>> inputs,
                  std::map<std::string, OnnxAttribute> attributes = {}) {
    const OnnxNode node{
        .op = op, .version = version, .outputs = {"y"}, .attributes = std::move(attributes)};
    return translation_for(node)({node, std::move(inputs), draft}).front();
  }

  Numbers numbers_of(const Value& value) const {
    const Array values = draft.values_of(value);
    Numbers numbers;
    for (int64_t index = 0; index < values.size(); ++index) numbers.push_back(values.real(index));
    return numbers;
  }

  Draft draft;
};

auto is_left_out_for(const std::string& detail) {
  return testing::Throws<Error>(testing::Property(&Error::subject, testing::HasSubstr(detail)));
}

TEST_F(OnnxNodes, SoftmaxSpansTheLaterAxesBeforeOpset13) {
  const Value x = tensor({1, 2, 2}, {0, 0, 0, 0});
  EXPECT_EQ(numbers_of(translate("Softmax", 11, {x}, {{"axis", 1}})), Numbers(4, 0.25));
  EXPECT_EQ(numbers_of(translate("Softmax", 13, {x}, {{"axis", 1}})), Numbers(4, 0.5));
}

TEST_F(OnnxNodes, MatMulDropsTheAxisOfAVector) {
  const Value vector = tensor({2}, {1, 10});
  const Value matrix = tensor({2, 2}, {1, 2, 3, 4});
  EXPECT_EQ(numbers_of(translate("MatMul", 13, {vector, matrix})), (Numbers{31, 42}));
  EXPECT_EQ(numbers_of(translate("MatMul", 13, {matrix, vector})), (Numbers{21, 43}));
  EXPECT_EQ(translate("MatMul", 13, {vector, vector}).shape(), Dims{});
}

TEST_F(OnnxNodes, PadCropsAndReflectsMoreThanOnce) {
  const auto padded = [&](const std::string& mode, const Dims& pads) {
    return numbers_of(
        translate("Pad", 13, {tensor({3}, {1, 2, 3}), draft.integers(pads)}, {{"mode", mode}}));
  };
  EXPECT_EQ(padded("constant", {-1, 2}), (Numbers{2, 3, 0, 0}));
  EXPECT_EQ(padded("reflect", {5, 1}), (Numbers{2, 1, 2, 3, 2, 1, 2, 3, 2}));
}

TEST_F(OnnxNodes, PadWrapsWhatIsLeftOfTheAxesThatItNames) {
  const Value y = translate(
      "Pad", 13,
      {tensor({1, 4}, {1, 2, 3, 4}), draft.integers({-1, 2}), std::nullopt, draft.integers({-1})},
      {{"mode", "wrap"}});
  EXPECT_EQ(numbers_of(y), (Numbers{2, 3, 4, 2, 3}));
}

TEST_F(OnnxNodes, DequantizeGivesTheTypeOfItsScale) {
  const Value x = tensor({2}, {3, -4}, DType::i8);
  const Value scale = tensor({}, {0.5}, DType::f16);
  const Value y = translate("DequantizeLinear", 13, {x, scale});
  EXPECT_EQ(y.dtype(), DType::f16);
  EXPECT_EQ(numbers_of(y), (Numbers{1.5, -2}));
  EXPECT_EQ(translate("DequantizeLinear", 13, {x, scale}, {{"output_dtype", 16}}).dtype(),
            DType::bf16);
}

TEST_F(OnnxNodes, NewerActivationsAndNormalizationsFollowTheirDefinitions) {
  const auto expect_near = [&](const Value& y, const Numbers& wanted) {
    EXPECT_THAT(numbers_of(y), testing::Pointwise(testing::DoubleNear(1e-5), wanted));
  };
  const Value x = tensor({2}, {1, -2});
  expect_near(translate("Gelu", 20, {x}), {0.841345, -0.045500});
  expect_near(translate("Gelu", 20, {x}, {{"approximate", "tanh"}}), {0.841192, -0.045402});
  expect_near(translate("Mish", 18, {x}), {0.865098, -0.252501});
  expect_near(translate("SwiGLU", 28, {x, x}), {0.731059, 0.476812});
  expect_near(translate("RMSNormalization", 23, {tensor({2}, {1, 7}), x}), {0.2, -2.8});
  const Value scale = tensor({4}, {1, 2, 3, 4});
  expect_near(translate("GroupNormalization", 21,
                        {tensor({1, 4}, {0, 200, 100, -100}), scale, scale}, {{"num_groups", 2}}),
              {0, 4, 6, 0});
}

TEST_F(OnnxNodes, AttentionSharesHeadsMasksTheFutureAndGivesZeroForNoKey) {
  // All scores are 0, so each result is the mean of the values that it sees.
  const Value q = tensor({1, 2, 2, 1}, {0, 0, 0, 0});
  const Value v = tensor({1, 1, 2, 1}, {2, 6});
  EXPECT_EQ(numbers_of(translate("Attention", 23, {q, v, v})), (Numbers{4, 4, 4, 4}));
  EXPECT_EQ(numbers_of(translate("Attention", 23, {q, v, v}, {{"is_causal", 1}})),
            (Numbers{2, 4, 2, 4}));
  const Value mask = tensor({2, 2}, {0, 0, 0, 1}, DType::boolean);
  EXPECT_EQ(numbers_of(translate("Attention", 23, {q, v, v, mask})), (Numbers{0, 6, 0, 6}));
}

TEST_F(OnnxNodes, AttentionIsOneOpWhereThatHasItsDiagonal) {
  const Value q = tensor({1, 1, 2, 1}, {0, 0});
  const Value v = tensor({1, 1, 3, 1}, {2, 6, 10});
  const auto attend = [&](const std::optional<Value>& lengths, const char* limit, int64_t size) {
    const Value y = translate("Attention", 25, {q, v, v, {}, {}, {}, lengths}, {{limit, size}});
    draft.keep(y);
    return std::pair(draft.needed_steps().back()->op, numbers_of(y));
  };
  using Result = std::pair<std::string, Numbers>;
  EXPECT_EQ(attend({}, "is_causal", 1), Result("attention", {2, 4}));
  EXPECT_EQ(attend(draft.integers({3}), "is_causal", 1), Result("attention", {4, 6}));
  EXPECT_EQ(attend(draft.integers({2}), "left_window_size", 0), Result("attention", {4, 6}));
  EXPECT_EQ(attend({}, "left_window_size", 0), Result("matmul", {6, 8}));
  const Value short_mask = tensor({2}, {0, 0});
  EXPECT_EQ(numbers_of(translate("Attention", 24, {q, v, v, short_mask})), (Numbers{4, 4}));
}

TEST_F(OnnxNodes, NarrowTypesConvertAsOnnxHasIt) {
  const auto cast = [&](const Value& x, int64_t to, int64_t saturate = 1) {
    return numbers_of(translate("Cast", 21, {x}, {{"to", to}, {"saturate", saturate}}));
  };
  EXPECT_EQ(cast(tensor({3}, {2, -9, 15}, DType::i16), 22), (Numbers{2, 7, -1}));
  EXPECT_EQ(cast(tensor({3}, {-8, 7, -1}, DType::i4), 2), (Numbers{248, 7, 255}));
  EXPECT_EQ(cast(tensor({1}, {1e6}), 19), Numbers{57344});
  EXPECT_EQ(cast(tensor({1}, {1e6}), 19, 0), Numbers{reference::infinity});
}

TEST_F(OnnxNodes, ScalesCoverBlocksOfWhichTheLastMayBeRagged) {
  const Value scale = tensor({2}, {1, 10});
  const Value zero = tensor({2}, {8, 1}, DType::u4);
  const auto in_pairs = [&](const char* op, const Value& x) {
    return numbers_of(translate(op, 21, {x, scale, zero}, {{"axis", 0}, {"block_size", 2}}));
  };
  EXPECT_EQ(in_pairs("DequantizeLinear", tensor({4}, {0, 15, 2, 3}, DType::u4)),
            (Numbers{-8, 7, 10, 20}));
  EXPECT_EQ(in_pairs("QuantizeLinear", tensor({3}, {-9, 1.5, 900})), (Numbers{0, 10, 15}));
}

TEST_F(OnnxNodes, NormsTakeAScaleThatBroadcasts) {
  const Value y =
      translate("RMSNormalization", 23, {tensor({2, 2}, {1, 7, 3, 3}), tensor({2, 1}, {5, 2})},
                {{"epsilon", 0.0}});
  EXPECT_THAT(numbers_of(y), testing::Pointwise(testing::DoubleNear(1e-6), Numbers{1, 7, 2, 2}));
}

TEST_F(OnnxNodes, RotaryEmbeddingTurnsHalvesOrNeighbours) {
  const Value x = tensor({1, 1, 1, 4}, {1, 2, 3, 4});
  const std::vector<std::optional<Value>> quarter_turn{x, tensor({1, 1, 2}, {0, 0}),
                                                       tensor({1, 1, 2}, {1, 1})};
  EXPECT_EQ(numbers_of(translate("RotaryEmbedding", 23, quarter_turn)), (Numbers{-3, -4, 1, 2}));
  EXPECT_EQ(numbers_of(translate("RotaryEmbedding", 23, quarter_turn, {{"interleaved", 1}})),
            (Numbers{-2, 1, -4, 3}));
}

TEST_F(OnnxNodes, EinsumTakesAnyNumberOfOperandsInAnyOrder) {
  const Value a = tensor({2, 2}, {1, 2, 3, 4});
  const Value b = tensor({2}, {1, 10});
  const auto einsum = [&](const std::string& equation,
                          const std::vector<std::optional<Value>>& inputs) {
    return numbers_of(translate("Einsum", 12, inputs, {{"equation", equation}}));
  };
  EXPECT_EQ(einsum("ij,jk->ki", {a, a}), (Numbers{7, 15, 10, 22}));
  EXPECT_EQ(einsum("ij,ji", {a, a}), Numbers{29});
  EXPECT_EQ(einsum("i,ij,j", {b, a, b}), Numbers{451});
  EXPECT_EQ(einsum("...j, j -> ...", {a, b}), (Numbers{21, 43}));
}

TEST_F(OnnxNodes, SliceClampsTheWidestEnds) {
  const Value y = translate("Slice", 13,
                            {tensor({5}, {0, 1, 2, 3, 4}), draft.integers({INT64_MAX}),
                             draft.integers({INT64_MIN}), std::nullopt, draft.integers({-2})});
  EXPECT_EQ(numbers_of(y), (Numbers{4, 2, 0}));
}

TEST_F(OnnxNodes, CastWrapsIntegersAndComparesForBool) {
  const auto cast = [&](const Value& x, DType to) {
    return numbers_of(translate("CastLike", 15, {x, tensor({}, {0}, to)}));
  };
  EXPECT_EQ(cast(tensor({1}, {200}, DType::i16), DType::i8), Numbers{-56});
  EXPECT_EQ(cast(tensor({3}, {0, 0.5, -3}), DType::boolean), (Numbers{0, 1, 1}));
}

TEST_F(OnnxNodes, OneHotIgnoresAnIndexOutOfRange) {
  const Value y =
      translate("OneHot", 11, {draft.integers({-1, 2}), draft.integers({2}), tensor({2}, {5, 7})},
                {{"axis", -1}});
  EXPECT_EQ(numbers_of(y), (Numbers{5, 7, 5, 5}));
}

TEST_F(OnnxNodes, QLinearConvScalesEachFilterAndItsBias) {
  const auto bytes = [&](const Dims& shape, const Numbers& numbers) {
    return tensor(shape, numbers, DType::u8);
  };
  const Value y = translate("QLinearConv", 10,
                            {bytes({1, 1, 1}, {7}), tensor({}, {0.5}), bytes({}, {3}),
                             bytes({2, 1, 1}, {2, 3}), tensor({2}, {1, 4}), bytes({2}, {0, 1}),
                             tensor({}, {2}), bytes({}, {100}), tensor({2}, {4, -1}, DType::i32)},
                            {{"auto_pad", "NOTSET"}, {"group", 1}});
  EXPECT_EQ(numbers_of(y), (Numbers{103, 107}));
  EXPECT_THAT([&] { translate("Relu", 14, {y}); }, is_left_out_for("of a quantized result"));
}

TEST_F(OnnxNodes, WhatCannotBeTranslatedIsLeftOut) {
  const Value x = tensor({1, 1, 2}, {1, 2});
  const auto bad_axis = [&] { translate("Softmax", 13, {x}, {{"axis", 3}}); };
  const auto even_size = [&] { translate("LRN", 13, {x}, {{"size", 2}}); };
  const auto no_stride = [&] {
    translate("Conv", 11, {x, x}, {{"auto_pad", "SAME_UPPER"}, {"strides", Dims{0}}});
  };
  EXPECT_THAT(bad_axis, is_left_out_for("an axis"));
  EXPECT_THAT(even_size, is_left_out_for("even size"));
  EXPECT_THAT(no_stride, is_left_out_for("positive strides"));
}

}  // namespace
}  // namespace assay::importer
