// The product of narrow factors, with scales for tensors, rows or blocks.
#include "assay/ops/scaled_matmul.hpp"

#include <algorithm>

#include "assay/ops/broadcast.hpp"
#include "assay/ops/matmul.hpp"
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// The attribute as two extents, where 0 leaves one to the shapes.
Dims stated_block(const Problem& problem, const std::string& attribute) {
  const Attribute& value = problem.attributes.at(attribute);
  const auto* both = std::get_if<int64_t>(&value);
  Dims block = both != nullptr ? Dims{*both, *both} : std::get<Dims>(value);
  if (block.size() != 2 || std::ranges::min(block) < 0) {
    refuse(attribute, attribute, " is ", block, "; expected rows and columns, neither negative");
  }
  return block;
}

ScaleBlock scale_block(const Problem& problem, const Tensor& factor, const Tensor* scale) {
  const std::string attribute = factor.name + "_block";
  Dims block = stated_block(problem, attribute);
  if (scale == nullptr && block != Dims{0, 0}) {
    refuse(attribute, attribute, " is ", block, ", but there is no ", factor.name, "_scale");
  }
  if (scale != nullptr && scale->rank() != 2) {
    refuse(scale->name, scale->name, " has the shape ", scale->shape, "; expected two axes, as ",
           factor.name, " has: [1, 1] is one scale for all of it");
  }
  for (int axis = 0; axis < 2; ++axis) {
    const int64_t extent = factor.shape[axis];
    const int64_t count = scale == nullptr ? 1 : scale->shape[axis];
    if (extent == 0 && count <= 1) {
      block[axis] = 1;
    } else if (block[axis] == 0) {
      if (count == 0 || count > extent || extent % count != 0) {
        refuse(scale->name, scale->name, " ", scale->shape, " does not divide ", factor.name, " ",
               factor.shape, " into equal blocks; for a ragged last one, state ", attribute);
      }
      block[axis] = extent / count;
    } else {
      block[axis] = std::min(block[axis], std::max<int64_t>(extent, 1));
      if (const int64_t blocks = ceil_div(extent, block[axis]); count != blocks) {
        refuse(scale->name, scale->name, " has ", count, " entries along axis ", axis,
               "; expected ", blocks, ", for ", factor.name, " ", factor.shape, " in blocks of ",
               stated_block(problem, attribute));
      }
    }
  }
  return {block[0], block[1]};
}

void check_scaled_types(const Problem& problem) {
  const Tensor& a = problem["a"];
  const std::vector<DType> eight_bits = {DType::f8e4m3, DType::f8e5m2};
  const std::vector<DType> weights = {DType::i4, DType::u4, DType::i8, DType::u8};
  expect_dtype(a, {DType::f8e4m3, DType::f8e5m2, DType::bf16, DType::f16}, "in scaled_matmul");
  expect_dtype(problem["b"], is_fp8(a.dtype) ? eight_bits : weights, concat("when a is ", a.dtype));
  for (const char* name : {"a_scale", "b_scale", "b_zero", "bias"}) {
    if (const Tensor* tensor = problem.find(name)) {
      expect_dtype(*tensor, {DType::f32, DType::bf16, DType::f16}, "in scaled_matmul");
    }
  }
  expect_dtype(problem["y"], {DType::bf16, DType::f16, DType::f32, DType::f8e4m3, DType::f8e5m2},
               "in scaled_matmul");
  if (problem["b"].quantization) {
    refuse("b", "b has a constant scale; scaled_matmul reads its scales from the input b_scale");
  }
}

void check_scaled_matmul(Problem& problem) {
  check_scaled_types(problem);
  expect_no_channel_blocks(problem);
  const Tensor* zero = problem.find("b_zero");
  if (const Tensor* scale = problem.find("b_scale"); scale != nullptr && zero != nullptr) {
    expect_shape(zero, scale->shape, "as b_scale has");
    expect_dtype(*zero, {scale->dtype}, "as b_scale is");
  }
  const Dims& shape = problem["y"].shape;
  const Tensor* bias = problem.find("bias");
  if (bias != nullptr && broadcast_shapes(bias->shape, shape) != shape) {
    refuse("bias", "bias ", bias->shape, " does not broadcast to y ", shape);
  }
  for (const char* name : {"a_block", "b_block"}) {
    problem.attributes[name] = stated_block(problem, name);
  }
}

void suggest_scaled_type(const Problem& problem, Tensor& tensor) {
  const Tensor* a = problem.find("a");
  if (a == nullptr) return;
  if (tensor.name == "b") {
    if (is_fp8(a->dtype)) tensor.dtype = a->dtype;
  } else if (tensor.name == "y") {
    tensor.dtype = DType::bf16;
  } else if (tensor.name == "b_zero" && problem.find("b_scale") != nullptr) {
    tensor.dtype = problem["b_scale"].dtype;
  } else if (is_fp8(a->dtype)) {
    tensor.dtype = tensor.name == "bias" ? DType::bf16 : DType::f32;
  } else {
    tensor.dtype = a->dtype;
  }
}

}  // namespace

ScaledMatmulGeometry scaled_matmul_geometry(const Problem& problem) {
  for (const char* name : {"a", "b"}) {
    if (problem[name].rank() != 2) {
      refuse(name, name, " has the shape ", problem[name].shape, "; expected two axes");
    }
  }
  const MatmulGeometry plain = matmul_geometry(problem);
  const Tensor* b_scale = problem.find("b_scale");
  return {.m = plain.m,
          .n = plain.n,
          .k = plain.k,
          .a_block = scale_block(problem, problem["a"], problem.find("a_scale")),
          .b_block = scale_block(problem, problem["b"],
                                 b_scale != nullptr ? b_scale : problem.find("b_zero"))};
}

void define_scaled_matmul(OpRegistry& registry) {
  const auto block_attribute = [](const std::string& factor) {
    return AttributeDefinition{
        factor + "_block", AttributeType::int_per_axis, int64_t{0},
        concat("The rows and columns of ", factor, " that share a scale, for a ragged last block; ",
               "0 is the ratio of the shapes")};
  };
  registry["scaled_matmul"] = {
      .name = "scaled_matmul",
      .summary = "y = (a * a_scale) @ ((b - b_zero) * b_scale) + bias; a scale covers a block",
      .inputs = {{"a", "[M, K]: 8-bit floats, f16 or bf16"},
                 {"b", "[K, N]: 8-bit floats if a is, else i4, u4, i8 or u8"},
                 {"a_scale", "One for each block of a; f32 by default, or a's 16-bit type", true},
                 {"b_scale", "One for each block of b; the same types", true},
                 {"b_zero", "The shape and type of b_scale", true},
                 {"bias", "Broadcasts to y; bf16 by default, or a's 16-bit type", true}},
      .outputs = {{"y", "[M, N]; bf16 by default, or f16, f32 or 8-bit floats, which saturate"}},
      .attributes = {block_attribute("a"), block_attribute("b")},
      .suggest_type = suggest_scaled_type,
      .infer_shape =
          [](const Problem& problem, std::string_view) {
            const ScaledMatmulGeometry geometry = scaled_matmul_geometry(problem);
            return Dims{geometry.m, geometry.n};
          },
      .check = check_scaled_matmul,
      .flops = product_flops,
      .combination = Combination::products,
      .takes_narrow_types = true};
}

}  // namespace assay
