// What every op refuses. Each message must name the operand and give the numbers.
#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem add_with(Tensor b) {
  Problem problem = add_of({2, 3});
  b.name = "b";
  problem.inputs[1] = std::move(b);
  return problem;
}

Problem add_with_scales(DType dtype, Quantization quantization) {
  return add_with({.dtype = dtype, .shape = {2, 3}, .quantization = std::move(quantization)});
}

TEST(TensorRefusals, Shapes) {
  expect_refusal(add_with({.shape = Dims(9, 1)}), "b", {"b has rank 9", "8"});
  expect_refusal(add_with({.shape = {2, -3}}), "b", {"negative", "[2, -3]"});
  expect_refusal(add_with({.shape = {1L << 32, 1L << 32}}), "b", {"overflows", "4294967296"});
  expect_refusal(add_with({.shape = {0, 1L << 40, 1L << 40}}), "b", {"overflows"});
}

TEST(TensorRefusals, Memory) {
  expect_refusal(add_with({.shape = {2, 3}, .strides = {1}}), "b", {"1 strides", "2 axes"});
  expect_refusal(add_with({.shape = {2, 3}, .strides = {3, -1}}), "b", {"negative", "[3, -1]"});
  expect_refusal(add_with({.shape = {2, 3}, .strides = {1, INT64_MAX}}), "b", {"overflows"});
  expect_refusal(add_with({.shape = {2, 3}, .alignment = 2}), "b", {"2 bytes", "from 4"});
  expect_refusal(add_with({.shape = {2, 3}, .alignment = 24}), "b", {"24 bytes"});
  expect_refusal(add_with({.shape = {2, 3}, .strides = {3, 3}, .channel_block = 3}), "b",
                 {"is 3", "power of two"});
  expect_refusal(add_with({.shape = {2, 3}, .strides = {4, 4}, .channel_block = 4}), "b",
                 {"block of 4", "[2, 3]"});
}

TEST(TensorRefusals, Quantization) {
  expect_refusal(add_with_scales(DType::f32, {{1}, {0}}), "b", {"f32", "has a scale"});
  expect_refusal(add_with_scales(DType::i8, {{1}, {0}, 2}), "b", {"axis 2", "rank 2"});
  expect_refusal(add_with_scales(DType::i8, {{1, 1}, {0, 0}, 1}), "b", {"2 scales", "expected 3"});
  expect_refusal(add_with_scales(DType::i8, {{-0.5}, {0}}), "b", {"scale -0.5"});
  expect_refusal(add_with_scales(DType::i8, {{1e300}, {0}}), "b", {"scale 1e+300"});
  expect_refusal(add_with_scales(DType::u8, {{1}, {-1}}), "b", {"zero point -1", "0 to 255"});
}

TEST(TensorRefusals, AnUnknownDtypeIsUnsupported) {
  const auto complex64 = static_cast<DType>(0x14005);
  expect_refusal(add_with({.dtype = complex64, .shape = {2, 3}}), "b", {"code 5", "bits 64"},
                 Status::unsupported);
}

TEST(OperandRefusals, Names) {
  Problem problem = add_of({2});
  problem.inputs[1].name = "a";
  expect_refusal(problem, "a", {"two operands", "'a'"});
  problem.inputs[1].name = "c";
  expect_refusal(problem, "c", {"unknown", "'c'", "a, b"}, Status::unsupported);
  problem.inputs.pop_back();
  expect_refusal(problem, "b", {"needs the input 'b'"});
}

TEST(OperandRefusals, Outputs) {
  Problem problem = add_of({2, 3});
  problem.outputs[0].strides = {2, 1};
  expect_refusal(problem, "y", {"overlaps itself", "[2, 3]", "[2, 1]"});
  problem.outputs[0] = tensor("y", {3, 2});
  expect_refusal(problem, "y", {"[3, 2]", "expected [2, 3]"});
}

TEST(OperandRefusals, Aliases) {
  Problem transposed = add_of({3, 3});
  transposed.outputs[0].alias = "a";
  EXPECT_NO_THROW(resolve(transposed));
  transposed.outputs[0].strides = {1, 3};
  expect_refusal(transposed, "y", {"same view as a", "[1, 3]", "[3, 1]"});

  Problem product = matmul_of({3, 3}, {3, 3}, {3, 3});
  product.outputs[0].alias = "a";
  expect_refusal(product, "y", {"may not share memory with a", "matmul"});

  Problem loop = add_of({3});
  loop.inputs[0].alias = "b";
  loop.inputs[1].alias = "a";
  expect_refusal(loop, "a", {"loops"});

  Problem narrowing = problem_of("cast", {tensor("x", {3})}, {tensor("y", {3}, DType::f16)});
  narrowing.outputs[0].alias = "x";
  expect_refusal(narrowing, "y", {"f16", "aliases x", "f32"});
}

TEST(OperandRefusals, AnOutputMayNotReachAnInputThroughAnotherAlias) {
  Problem problem = conv_of({1, 2, 5}, {2, 2, 1}, {1, 2, 5});
  problem.inputs.push_back({.name = "side", .shape = {1, 2, 5}, .alias = "x"});
  EXPECT_NO_THROW(resolve(problem));
  problem.outputs[0].alias = "side";
  expect_refusal(problem, "y", {"may not share memory with x"});
}

TEST(AttributeRefusals, NamesAndTypes) {
  const auto with = [](const char* name, Attribute value) {
    return conv_of({1, 1, 4}, {1, 1, 1}, {1, 1, 4}, {{name, std::move(value)}});
  };
  expect_refusal(with("strides", 1L), "strides", {"did you mean 'stride'"}, Status::unsupported);
  expect_refusal(with("activation", std::string("gelu")), "activation", {"'gelu'", "none, relu"},
                 Status::unsupported);
  expect_refusal(with("groups", 1.5), "groups", {"1.5", "an integer"});
  expect_refusal(with("alpha", true), "alpha", {"true", "a number"});
  expect_refusal(with("stride", 0.5), "stride", {"0.5", "one per axis"});
  expect_refusal(with("flip", 2L), "flip", {"2", "true or false"});
  expect_refusal(with("pad", std::string("valid")), "pad", {"valid", "same"});
}

TEST(OpRefusals, ALaterVersionIsUnsupported) {
  Problem problem = add_of({2});
  problem.version = 2;
  expect_refusal(problem, "", {"add version 2"}, Status::unsupported);
}

TEST(OpRefusals, AnUnknownOpIsLeftToThePlugin) {
  const Problem problem = problem_of("rms_norm", {tensor("x", {2, 3})}, {tensor("y", {2, 3})});
  EXPECT_EQ(resolve(problem)["x"].strides, (Dims{3, 1}));
}

}  // namespace
}  // namespace assay::test
