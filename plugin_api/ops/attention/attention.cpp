// Scaled dot-product attention, and its gradient.
#include "assay/ops/attention.hpp"

#include <algorithm>
#include <cmath>

#include "assay/ops/broadcast.hpp"
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

bool is_attention_table(const Tensor& tensor) {
  return tensor.name == "kv_lengths" || tensor.name == "block_table";
}

void suggest_attention_type(const Problem& problem, Tensor& tensor) {
  if (is_attention_table(tensor)) {
    tensor.dtype = DType::i32;
  } else if (tensor.name == "mask") {
    tensor.dtype = DType::boolean;
  } else if (tensor.name == "lse") {
    tensor.dtype = DType::f32;
  } else if (const Tensor* q = problem.find("q")) {
    tensor.dtype = q->dtype;
  }
}

/// Of any operand but the mask and the tables.
Dims attention_shape(const Problem& problem, std::string_view name) {
  const AttentionGeometry g = attention_geometry(problem);
  if (name == "lse") return {g.batches, g.heads, g.queries};
  if (name == "y" || name == "dy") return {g.batches, g.heads, g.queries, g.value_size};
  return problem[name.substr(name.size() - 1)].shape;
}

void check_attention_operand(const Problem& problem, const Tensor& tensor) {
  const AttentionGeometry g = attention_geometry(problem);
  const DType dtype = problem["q"].dtype;
  if (is_attention_table(tensor)) {
    expect_indices(tensor);
  } else if (tensor.name == "mask") {
    expect_dtype(tensor, {DType::boolean, dtype, DType::f32}, concat("when q is ", dtype));
    const Dims scores = {g.batches, g.heads, g.queries, g.keys};
    if (broadcast_shapes(tensor.shape, scores) != scores) {
      refuse("mask", "mask has the shape ", tensor.shape, "; expected one that broadcasts to ",
             scores);
    }
  } else {
    const bool is_lse = tensor.name == "lse";
    expect_dtype(tensor, {is_lse ? DType::f32 : dtype}, is_lse ? "in attention" : "as q is");
    expect_shape(&tensor, attention_shape(problem, tensor.name), "as attention gives it");
  }
}

void check_attention(Problem& problem) {
  const AttentionGeometry g = attention_geometry(problem);
  expect_dtype(problem["q"], {DType::f32, DType::f16, DType::bf16}, "in attention");
  expect_no_channel_blocks(problem);
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    check_attention_operand(problem, problem.operand(operand));
  }
  expect_shape(problem.find("kv_lengths"), {g.batches}, "one for each sequence");
  if (g.is_paged && problem.find("kv_lengths") == nullptr) {
    refuse("block_table", "block_table needs the input 'kv_lengths'");
  }

  Attribute& scale = problem.attributes["scale"];
  if (!std::holds_alternative<double>(scale)) {
    scale = 1 / std::sqrt(static_cast<double>(std::max<int64_t>(g.head_size, 1)));
  }
  for (const char* name : {"scale", "softcap"}) {
    const double value = problem.attribute<double>(name);
    if (value != 0 && !std::isnormal(static_cast<float>(value))) {
      refuse(name, name, " is ", value, "; expected 0 or a normal number of f32");
    }
  }
  if (const double softcap = problem.attribute<double>("softcap"); softcap < 0) {
    refuse("softcap", "softcap is ", softcap, "; expected a positive number, or 0 for none");
  }
  Attribute& window = problem.attributes["window"];
  if (const auto* both = std::get_if<int64_t>(&window)) window = Dims{*both, *both};
}

/// The gradient makes the scores again, and four more products.
double attention_flops(const Problem& problem) {
  const AttentionGeometry g = attention_geometry(problem);
  const bool is_backward = problem.find("dy") != nullptr;
  const int64_t terms =
      is_backward ? 3 * g.head_size + 2 * g.value_size : g.head_size + g.value_size;
  return 2 * g.kept_pairs() * static_cast<double>(terms);
}

/// Of the keys and values, only those that a sequence can hold and a window can reach.
int64_t attention_elements_moved(const Problem& problem, const Tensor& tensor) {
  if (tensor.name != "k" && tensor.name != "v") return tensor.element_count();
  const AttentionGeometry g = attention_geometry(problem);
  const int64_t reached = std::min(g.keys, g.queries + (g.bottom_right ? g.left : g.right));
  const double elements = static_cast<double>(g.batches) * static_cast<double>(g.key_heads) *
                          static_cast<double>(reached) * static_cast<double>(tensor.shape[3]);
  return static_cast<int64_t>(std::min(elements, static_cast<double>(tensor.element_count())));
}

}  // namespace

void define_attention(OpRegistry& registry) {
  OpDefinition op{
      .name = "attention",
      .summary = "y = softmax(mask(softcap(scale * q @ transpose(k)))) @ v",
      .inputs = {{"q", "[B, Hq, Sq, D]; f32, f16 or bf16; D is at most 256"},
                 {"k", "[B, Hk, Sk, D]; query head h reads head h / (Hq / Hk)"},
                 {"v", "[B, Hk, Sk, Dv]; Dv is at most 256"},
                 {"mask",
                  "Broadcasts to [B, Hq, Sq, Sk]. A bool keeps where true; a float is added", true},
                 {"kv_lengths", "[B], i32 or i64. Each takes Sk's place; later keys are not read",
                  true},
                 {"block_table",
                  "[B, pages a sequence], i32 or i64; k and v are then [pages, Hk, page size, ...]",
                  true}},
      .outputs = {{"y", "[B, Hq, Sq, Dv]; a row with no key is 0"},
                  {"lse", "[B, Hq, Sq], f32: the scores' log-sum-exp; -inf with no key", true}},
      .attributes = {{"scale", AttributeType::real, std::string("1/sqrt(D)"),
                      "The factor of the scores"},
                     {"causal",
                      AttributeType::choice,
                      std::string("none"),
                      "Query i keeps the keys up to i, or up to i + Sk - Sq",
                      {"none", "top_left", "bottom_right"}},
                     {"window", AttributeType::int_per_axis, Dims{-1, -1},
                      "Keys kept to the left and right of the diagonal; -1 is no limit"},
                     {"softcap", AttributeType::real, 0.0,
                      "c in c * tanh(score / c), before the mask; 0 is none"}},
      .suggest_type = suggest_attention_type,
      .infer_shape = attention_shape,
      .check = check_attention,
      .flops = attention_flops,
      .elements_moved = attention_elements_moved,
      .combination = Combination::products};
  registry[op.name] = op;

  op.name = "attention_backward";
  op.summary = "The gradients of attention";
  op.inputs.pop_back();
  op.inputs.insert(op.inputs.begin() + 3, {{"y", "[B, Hq, Sq, Dv], as attention gave it"},
                                           {"lse", "[B, Hq, Sq], f32, as attention gave it"},
                                           {"dy", "The shape of y"}});
  op.outputs = {{"dq", "The shape of q"},
                {"dk", "The shape of k; 0 past a length"},
                {"dv", "The shape of v; 0 past a length"}};
  registry[op.name] = op;
}

}  // namespace assay
