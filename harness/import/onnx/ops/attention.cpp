// Attention and rotary embeddings.
#include <cmath>

#include "assay/ops/attention.hpp"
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

class AttentionNode {
 public:
  explicit AttentionNode(const BoundNode& node)
      : node_(node),
        draft_(node.draft),
        q_(by_heads(node, 0, "q_num_heads")),
        k_(with_past(1)),
        v_(with_past(2)),
        scale_(node.attribute_or("scale", 1 / std::sqrt(static_cast<double>(q_.shape()[3])))),
        softcap_(node.attribute_or("softcap", 0.0)),
        left_(node.attribute_or<int64_t>("left_window_size", -1)),
        right_(node.attribute_or<int64_t>("right_window_size", -1)) {
    for (const char* name : {"softmax_precision", "qk_matmul_output_mode"}) node.ignore(name);
    if (node.flag("is_causal")) right_ = 0;
    if (node.has_input(3)) limits_.push_back({"mask", padded_mask()});
    if (node.has_input(6)) limits_.push_back({"kv_lengths", node.input(6)});
  }

  Values results() const {
    const std::optional<Attributes> band = band_attributes();
    const bool fits_op = band && !node_.has_output(3) && q_.dtype() != DType::f64 &&
                         std::max(q_.shape()[3], v_.shape()[3]) <= largest_head_size;
    if (!fits_op) return by_products();
    Operands inputs{{"q", q_}, {"k", k_}, {"v", v_}};
    inputs.insert(inputs.end(), limits_.begin(), limits_.end());
    Attributes attributes = *band;
    if (node_.has("scale")) attributes["scale"] = scale_;
    if (softcap_ != 0) attributes["softcap"] = softcap_;
    return {shaped_as_input(node_, draft_.apply("attention", inputs, attributes)), k_, v_};
  }

 private:
  int64_t queries() const { return q_.shape()[2]; }
  int64_t keys() const { return k_.shape()[2]; }
  /// Without lengths, the keys that come before the first query.
  int64_t past() const { return node_.has_input(4) ? node_.input(4).shape()[2] : 0; }

  Value with_past(size_t index) const {
    Value present = by_heads(node_, index, "kv_num_heads");
    if (!node_.has_input(index + 3)) return present;
    node_.require(node_.input(index + 3).rank() == 4, "a past of four axes");
    return concatenated(draft_, {node_.input(index + 3), present}, 2);
  }

  /// The keys past a short mask are hidden.
  Value padded_mask() const {
    Value mask = node_.input(3);
    const bool is_bool = mask.dtype() == DType::boolean;
    if (!is_bool && mask.dtype() != q_.dtype() && mask.dtype() != DType::f32) {
      mask = draft_.apply("cast", {{"x", mask}}, {}, {.dtype = DType::f32});
    }
    if (mask.rank() == 0 || mask.shape().back() >= keys()) return mask;
    Dims shape = mask.shape();
    shape.back() = keys() - shape.back();
    const Value rest = draft_.apply("fill", {}, {{"value", is_bool ? 0 : -reference::infinity}},
                                    {.dtype = mask.dtype(), .shape = shape});
    return concatenated(draft_, {mask, rest}, mask.rank() - 1);
  }

  /// Nothing if the band lies about a diagonal that the op does not have.
  std::optional<Attributes> band_attributes() const {
    if (left_ < 0 && right_ < 0) return Attributes();
    const bool ends_at_corner = node_.has_input(6) || past() + queries() == keys();
    const bool starts_at_corner = !node_.has_input(6) && past() == 0 && right_ == 0;
    if (!starts_at_corner && !ends_at_corner) return std::nullopt;
    Attributes attributes;
    if (right_ == 0) attributes["causal"] = starts_at_corner ? "top_left" : "bottom_right";
    if (left_ >= 0 || right_ > 0) attributes["window"] = Dims{left_, right_};
    return attributes;
  }

  /// From the scores `x`, assigns each stage that the node's fourth output may be.
  std::string stages_formula() const {
    const Dims plane{queries(), keys()};
    std::string text =
        softcap_ == 0 ? "capped = x" : concat("capped = ", softcap_, " * tanh(x / ", softcap_, ")");
    text += concat("; masked = capped; key = iota(", plane, ", 1); query = iota(", plane, ", 0) + ",
                   node_.has_input(6) ? concat("kv_lengths - ", queries()) : concat(past()));
    const auto keep = [&](const auto&... condition) {
      text += concat("; masked = select(", condition..., ", masked, -inf)");
    };
    if (node_.has_input(3) && limits_.front().value.dtype() == DType::boolean) {
      keep("mask");
    } else if (node_.has_input(3)) {
      text += "; masked = masked + mask";
    }
    if (node_.has_input(6)) keep("key < kv_lengths");
    if (left_ >= 0) keep("query - key <= ", left_);
    if (right_ >= 0) keep("key - query <= ", right_);
    // A row with no key left is all zeros.
    return text +
           "; top = reduce_max(masked, 3); e = exp(masked - select(top == -inf, 0, top))"
           "; weights = e / max(reduce_sum(e, 3), 1)";
  }

  /// With all scores in memory, for a node that gives them or that the op cannot take.
  Values by_products() const {
    // Each head of k and v is broadcast over its group of q's heads.
    const auto grouped = [&](const Value& x) {
      return x.reshape({q_.shape()[0], k_.shape()[1], -1, x.shape()[2], x.shape()[3]});
    };
    const auto product = [&](const Value& a, const Value& b, double alpha) {
      return draft_.apply("matmul", {{"a", grouped(a)}, {"b", b}}, {{"alpha", alpha}})
          .reshape({q_.shape()[0], q_.shape()[1], queries(), -1});
    };
    const Value scores = product(q_, grouped(k_).transpose({0, 1, 2, 4, 3}), scale_);
    Operands inputs = limits_;
    if (node_.has_input(6)) inputs.back().value = aligned_at(inputs.back().value, 0, 4);
    inputs.insert(inputs.begin(), {"x", scores});
    const auto mode = node_.attribute_or<int64_t>("qk_matmul_output_mode", 0);
    node_.require(mode >= 0 && mode <= 3, "a qk_matmul_output_mode from 0 to 3");
    std::vector<Output> outputs{{"weights"}};
    if (mode == 1 || mode == 2) outputs.push_back({mode == 1 ? "capped" : "masked"});
    const Values stages = draft_.call("expr", inputs, {{"formula", stages_formula()}}, outputs);
    return {shaped_as_input(node_, product(stages.front(), grouped(v_), 1)), k_, v_,
            mode == 0 ? scores : stages.back()};
  }

  const BoundNode& node_;
  Draft& draft_;
  Value q_, k_, v_;
  double scale_, softcap_;
  int64_t left_, right_;  ///< Keys kept on each side of a query; -1 for all.
  Operands limits_;       ///< The mask, and then the lengths, where the node has them.
};

Values translate_rotary_embedding(const BoundNode& node) {
  const Value x = by_heads(node, 0, "num_heads");
  const int64_t turned =
      node.flag("rotary_embedding_dim") ? node.integer("rotary_embedding_dim") : x.shape()[3];
  Operands inputs{{"x", x}};
  for (const char* name : {"cos", "sin"}) {
    const Value table = node.input(inputs.size());
    node.require(table.rank() >= 2, "tables with a row for each position");
    const Value rows = flattened_at(table, table.rank() - 1);
    inputs.push_back(
        {name, rows.shape()[1] == turned / 2 ? rows : rows.slice(1, 0, turned / 2, 1)});
  }
  const Dims tokens{x.shape()[0], x.shape()[2]};
  if (node.has_input(3)) {
    Value positions = node.input(3);
    if (positions.shape() != tokens) {
      positions = node.draft.formula("x", {{"x", positions}}, {.shape = tokens});
    }
    inputs.push_back({"positions", positions});
  } else if (inputs.back().value.shape()[0] != tokens[1]) {
    // Each token of each sequence has a row of its own.
    inputs.push_back(
        {"positions", node.draft.integers(counting(0, product(tokens))).reshape(tokens)});
  }
  const Value y = node.draft.apply("rope", inputs, {{"interleaved", node.flag("interleaved")}});
  return {shaped_as_input(node, y)};
}

}  // namespace

void add_attention_ops(Translations& all) {
  all["Attention"] = [](const BoundNode& node) { return AttentionNode(node).results(); };
  all["RotaryEmbedding"] = translate_rotary_embedding;
}

}  // namespace assay::importer
