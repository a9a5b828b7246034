// Shape rules, layouts and costs, against figures known from outside the project.
#include "assay/ops/broadcast.hpp"
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Dims inferred(Problem problem) {
  const OpDefinition& op = *find_op(problem.op);
  resolve_attributes(op, problem);
  return op.infer_shape(problem, "y").value();
}

Dims conv_shape(const Dims& x, const Dims& w, const Attributes& attributes) {
  return inferred(conv_of(x, w, {}, attributes));
}

TEST(Shapes, BroadcastAsInNumPy) {
  EXPECT_EQ(broadcast_shapes({8, 1, 6, 1}, {7, 1, 5}), (Dims{8, 7, 6, 5}));
  EXPECT_EQ(broadcast_shapes({}, {2, 3}), (Dims{2, 3}));
  EXPECT_EQ(broadcast_shapes({1, 3}, {0, 1}), (Dims{0, 3}));
  EXPECT_EQ(broadcast_shapes({2, 1}, {8, 4, 3}), std::nullopt);
  EXPECT_EQ(broadcast_shapes({0}, {2}), std::nullopt);
}

TEST(Shapes, MatmulBroadcastsBatchAxes) {
  EXPECT_EQ(inferred(matmul_of({3, 4}, {4, 5}, {})), (Dims{3, 5}));
  EXPECT_EQ(inferred(matmul_of({7, 1, 3, 4}, {2, 4, 5}, {})), (Dims{7, 2, 3, 5}));
  EXPECT_EQ(inferred(matmul_of({3, 0}, {0, 5}, {})), (Dims{3, 5}));
}

TEST(Shapes, ConvOfKnownNetworks) {
  EXPECT_EQ(conv_shape({1, 3, 224, 224}, {64, 3, 7, 7}, {{"stride", 2L}, {"pad", 3L}}),
            (Dims{1, 64, 112, 112}));  // ResNet
  EXPECT_EQ(conv_shape({1, 3, 227, 227}, {96, 3, 11, 11}, {{"stride", 4L}}),
            (Dims{1, 96, 55, 55}));  // AlexNet
  EXPECT_EQ(conv_shape({1, 96, 27, 27}, {256, 48, 5, 5}, {{"pad", 2L}, {"groups", 2L}}),
            (Dims{1, 256, 27, 27}));
  // DCGAN's transposed 4x4 convolution doubles an image.
  EXPECT_EQ(conv_shape({1, 8, 16, 16}, {4, 8, 4, 4}, {{"input_dilation", 2L}, {"pad", 2L}}),
            (Dims{1, 4, 32, 32}));
}

TEST(Shapes, ConvTakesAttributesPerAxis) {
  EXPECT_EQ(conv_shape({20, 16, 50, 100}, {33, 16, 3, 5},
                       {{"stride", Dims{2, 1}}, {"pad", Dims{4, 2}}, {"dilation", Dims{3, 1}}}),
            (Dims{20, 33, 26, 100}));
  EXPECT_EQ(conv_shape({1, 1, 10}, {1, 1, 3}, {{"pad", IntPairs{{-2, 1}}}}), (Dims{1, 1, 7}));
}

TEST(Shapes, SamePaddingPutsTheExtraAfter) {
  const Problem problem = resolve(conv_of({1, 3, 224, 7}, {8, 3, 7, 3}, {1, 8, 112, 4},
                                          {{"stride", 2L}, {"pad", std::string("same")}}));
  EXPECT_EQ(problem.attribute<IntPairs>("pad"), (IntPairs{{2, 3}, {1, 1}}));
}

TEST(Layouts, GiveTheUsualStrides) {
  Tensor x = tensor("x", {2, 8, 3, 5}, DType::i8);
  lay_out(x, Layout::nchw);
  EXPECT_EQ(x.strides, (Dims{120, 15, 5, 1}));
  lay_out(x, Layout::nhwc);
  EXPECT_EQ(x.strides, (Dims{120, 1, 40, 8}));
  lay_out(x, Layout::nchw4);
  EXPECT_EQ(x.strides, (Dims{120, 60, 20, 4}));
  EXPECT_EQ(x.channel_block, 4);
  EXPECT_TRUE(x.is_dense());
  EXPECT_FALSE(has_layout(x, Layout::nhwc));
}

TEST(Costs, CountUsefulWorkAndDistinctBytes) {
  const Cost product = cost_of(resolve(matmul_of({2, 3}, {3, 5}, {2, 5}, DType::f16)));
  EXPECT_EQ(product.flops, 60);
  EXPECT_EQ(product.bytes, 2 * (6 + 15 + 10));

  const Problem stem =
      conv_of({1, 3, 224, 224}, {64, 3, 7, 7}, {1, 64, 112, 112}, {{"stride", 2L}, {"pad", 3L}});
  EXPECT_EQ(cost_of(resolve(stem)).flops, 2 * 118'013'952);

  const Problem subsampled = conv_of({1, 2, 8}, {3, 2, 1}, {1, 3, 4}, {{"stride", 2L}});
  EXPECT_EQ(cost_of(resolve(subsampled)).bytes, 4 * (8 + 6 + 12));

  Problem broadcast = add_of({4, 5});
  broadcast.inputs[1].strides = {0, 1};
  EXPECT_EQ(cost_of(resolve(broadcast)).bytes, 4 * (20 + 5 + 20));
}

// Tuning files are keyed by this text, so a change would orphan every stored entry.
TEST(CanonicalText, IsFixed) {
  EXPECT_EQ(canonical_text(resolve(conv_of({1, 2, 5}, {3, 2, 2}, {1, 3, 4}))),
            "conv v1 strict; w: f32[3, 2, 2] strides [4, 2, 1] align 4; "
            "x: f32[1, 2, 5] strides [0, 5, 1] align 4; y: f32[1, 3, 4] strides [0, 4, 1] align 4; "
            "activation = none; alpha = 1; dilation = [1]; flip = [0]; groups = 1; "
            "input_dilation = [1]; pad = [[0, 0]]; side_scale = 1; stride = [1]");
}

TEST(CanonicalText, IgnoresSpellingButNotMemory) {
  const auto text = [](const Problem& problem) { return canonical_text(resolve(problem)); };
  const Problem plain = conv_of({1, 2, 5}, {3, 2, 3}, {1, 3, 5}, {{"pad", 1L}});
  Problem respelled = plain;
  respelled.attributes = {{"pad", std::string("same")}, {"stride", Dims{1}}};
  std::swap(respelled.inputs[0], respelled.inputs[1]);
  EXPECT_EQ(text(respelled), text(plain));

  Problem aligned = plain;
  aligned.inputs[0].alignment = 16;
  EXPECT_NE(text(aligned), text(plain));
  Problem strided = plain;
  strided.inputs[0].strides = {12, 6, 1};
  EXPECT_NE(text(strided), text(plain));
}

}  // namespace
}  // namespace assay::test
