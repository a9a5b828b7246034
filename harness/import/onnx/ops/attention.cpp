// Attention and rotary embeddings, as programs of products and expressions.
#include <cmath>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

/// [batch, heads, sequence, head size]. With three axes, the attribute `heads` splits the last.
Value by_heads(const BoundNode& node, size_t index, const std::string& heads) {
  Value x = node.input(index);
  node.require(x.rank() == 3 || x.rank() == 4, "three or four axes");
  node.ignore(heads);
  if (x.rank() == 4) return x;
  return x.reshape({x.shape()[0], x.shape()[1], node.integer(heads), -1}).transpose({0, 2, 1, 3});
}

/// Undoes `by_heads` of the first input.
Value shaped_as_input(const BoundNode& node, const Value& y) {
  if (node.input(0).rank() == 4) return y;
  return permuted(node.draft, y, {0, 2, 1, 3}).reshape({y.shape()[0], y.shape()[2], -1});
}

/// The softmax of the scores that are not masked. `past` keys come before the first query.
Value attention_weights(const BoundNode& node, const Value& scores, int64_t past) {
  Operands inputs{{"x", scores}};
  std::string masking;
  if (const double cap = node.attribute_or("softcap", 0.0); cap != 0) {
    masking += concat("x = ", cap, " * tanh(x / ", cap, "); ");
  }
  if (node.has_input(3)) {
    const Value mask = node.input(3);
    if (mask.rank() == 0 || mask.shape().back() != scores.shape()[3])
      node.lacks("with a short mask");
    inputs.push_back({"mask", mask});
    masking += mask.dtype() == DType::boolean ? "x = select(mask, x, -inf); " : "x = x + mask; ";
  }
  const auto left = node.attribute_or<int64_t>("left_window_size", -1);
  auto right = node.attribute_or<int64_t>("right_window_size", -1);
  if (node.flag("is_causal")) right = 0;
  if (left >= 0) masking += concat("x = select(query - key <= ", left, ", x, -inf); ");
  if (right >= 0) masking += concat("x = select(key - query <= ", right, ", x, -inf); ");
  if (left >= 0 || right >= 0) {
    const Value queries = node.draft.integers(counting(past, past + scores.shape()[2]));
    inputs.push_back({"query", aligned_at(queries, 0, 2)});
    inputs.push_back({"key", node.draft.integers(counting(0, scores.shape()[3]))});
  }
  if (masking.empty()) return node.draft.apply("softmax", inputs, {{"axis", int64_t{3}}});
  // A row with no key left is all zeros.
  return node.draft.formula(masking +
                                "top = reduce_max(x, 3); e = exp(x - select(top == -inf, 0, top)); "
                                "e / max(reduce_sum(e, 3), 1)",
                            inputs, {.dtype = scores.dtype()});
}

Values translate_attention(const BoundNode& node) {
  for (const char* name : {"softmax_precision", "qk_matmul_output_mode"}) node.ignore(name);
  Draft& draft = node.draft;
  const Value q = by_heads(node, 0, "q_num_heads");
  const auto with_past = [&](size_t index) {
    Value present = by_heads(node, index, "kv_num_heads");
    if (!node.has_input(index + 3)) return present;
    node.require(node.input(index + 3).rank() == 4, "a past of four axes");
    return concatenated(draft, {node.input(index + 3), present}, 2);
  };
  const Value k = with_past(1);
  const Value v = with_past(2);
  const auto [batch, heads, queries, size] =
      std::tuple(q.shape()[0], q.shape()[1], q.shape()[2], q.shape()[3]);
  // Each head of k and v is broadcast over its group of q's heads.
  const auto grouped = [&](const Value& x) {
    return x.reshape({q.shape()[0], k.shape()[1], -1, x.shape()[2], x.shape()[3]});
  };
  const Value scores = draft.apply(
      "matmul", {{"a", grouped(q)}, {"b", grouped(k).transpose({0, 1, 2, 4, 3})}},
      {{"alpha", node.attribute_or("scale", 1 / std::sqrt(static_cast<double>(size)))}});
  const Value weights = attention_weights(node, scores.reshape({batch, heads, queries, -1}),
                                          node.has_input(4) ? node.input(4).shape()[2] : 0);
  const Value y = draft.apply("matmul", {{"a", grouped(weights)}, {"b", grouped(v)}});
  Values results{shaped_as_input(node, y.reshape({batch, heads, queries, -1}))};
  if (node.has_input(4) && node.has_input(5)) results.insert(results.end(), {k, v});
  return results;
}

Values translate_rotary_embedding(const BoundNode& node) {
  Draft& draft = node.draft;
  const Value x = by_heads(node, 0, "num_heads");
  const int64_t size = x.shape()[3];
  const int64_t rotated =
      node.flag("rotary_embedding_dim") ? node.integer("rotary_embedding_dim") : size;
  const int64_t half = rotated / 2;
  const auto table = [&](size_t index) {
    Value rows = node.input(index);
    if (node.has_input(3)) rows = draft.apply("gather", {{"x", rows}, {"index", node.input(3)}});
    return rows.reshape({-1, 1, x.shape()[2], half});
  };
  const bool interleaves = node.flag("interleaved");
  Values parts =
      draft.call("expr",
                 {{"a", interleaves ? x.slice(3, 0, rotated, 2) : x.slice(3, 0, half, 1)},
                  {"b", interleaves ? x.slice(3, 1, rotated, 2) : x.slice(3, half, rotated, 1)},
                  {"cosine", table(1)},
                  {"sine", table(2)}},
                 {{"formula", "real = cosine * a - sine * b; imaginary = sine * a + cosine * b"}},
                 {{"real"}, {"imaginary"}});
  if (interleaves) {
    for (Value& part : parts) part = aligned_at(part, 0, 5);
    parts = {concatenated(draft, parts, 4).reshape({x.shape()[0], x.shape()[1], x.shape()[2], -1})};
  }
  if (rotated < size) parts.push_back(x.slice(3, rotated, size, 1));
  return {shaped_as_input(node, parts.size() == 1 ? parts[0] : concatenated(draft, parts, 3))};
}

}  // namespace

void add_attention_ops(Translations& all) {
  all["Attention"] = translate_attention;
  all["RotaryEmbedding"] = translate_rotary_embedding;
}

}  // namespace assay::importer
