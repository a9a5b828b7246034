#include <algorithm>

#include "assay/ops/attention.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// The pairs of a query i and a key j with j - i <= `reach`.
double pairs_up_to(const AttentionGeometry& g, int64_t reach) {
  const auto triangle = [](int64_t side) {
    return side <= 0 ? 0.0 : static_cast<double>(side) * (static_cast<double>(side) + 1) / 2;
  };
  // Query i has i + reach + 1 keys, but no fewer than none and no more than all.
  reach = std::clamp(reach, -g.queries, g.keys);
  return triangle(reach + g.queries) - triangle(reach) - triangle(reach + g.queries - g.keys);
}

void read_attention_band(const Problem& problem, AttentionGeometry& g) {
  const Attribute& stated = problem.attributes.at("window");
  const auto* both = std::get_if<int64_t>(&stated);
  const Dims window = both != nullptr ? Dims{*both, *both} : problem.attribute<Dims>("window");
  if (window.size() != 2 || window[0] < -1 || window[1] < -1) {
    refuse("window", "window is ", describe(stated),
           "; expected [left, right], each a count of keys or -1 for no limit");
  }
  const auto reach = [&](int64_t side) {
    return side < 0 ? g.no_limit() : std::min(side, g.no_limit());
  };
  const auto& causal = problem.attribute<std::string>("causal");
  g.left = reach(window[0]);
  g.right = causal == "none" ? reach(window[1]) : 0;
  g.bottom_right = causal != "top_left";
}

}  // namespace

double AttentionGeometry::kept_pairs() const {
  const int64_t diagonal = bottom_right ? keys - queries : 0;
  return static_cast<double>(batches) * static_cast<double>(heads) *
         (pairs_up_to(*this, diagonal + right) - pairs_up_to(*this, diagonal - left - 1));
}

AttentionGeometry attention_geometry(const Problem& problem) {
  for (const char* name : {"q", "k", "v"}) {
    const Tensor& tensor = problem[name];
    if (tensor.rank() != 4) {
      refuse(name, name, " has the shape ", tensor.shape,
             "; expected [batch, heads, sequence, head size]");
    }
    if (tensor.shape[3] > largest_head_size) {
      refuse(name, name, " has the head size ", tensor.shape[3], "; expected at most ",
             largest_head_size);
    }
  }
  const Dims& q = problem["q"].shape;
  const Dims& k = problem["k"].shape;
  const Tensor* table = problem.find("block_table");
  AttentionGeometry g{.batches = q[0],
                      .heads = q[1],
                      .key_heads = k[1],
                      .queries = q[2],
                      .keys = k[2],
                      .head_size = q[3],
                      .value_size = problem["v"].shape[3],
                      .is_paged = table != nullptr};
  if (g.is_paged) {
    if (table->rank() != 2 || table->shape[0] != g.batches) {
      refuse("block_table", "block_table has the shape ", table->shape, "; expected [", g.batches,
             ", pages a sequence]");
    }
    g.pages = k[0];
    g.page_size = k[2];
    if (__builtin_mul_overflow(g.page_size, table->shape[1], &g.keys)) g.keys = INT64_MAX;
  }
  // Sums of a few positions and reaches then never overflow.
  if (std::max(g.queries, g.keys) > INT64_MAX / 16) refuse("k", "the sequences are too long");
  expect_shape(&problem["k"], {g.is_paged ? g.pages : g.batches, k[1], k[2], g.head_size},
               g.is_paged ? "with the head size of q" : "with the batch and head size of q");
  expect_shape(&problem["v"], {k[0], k[1], k[2], g.value_size}, "a value for each key");
  if (g.key_heads == 0 ? g.heads != 0 : g.heads % g.key_heads != 0) {
    refuse("k", "k has ", g.key_heads, " heads; expected a divisor of the ", g.heads, " of q");
  }
  read_attention_band(problem, g);
  return g;
}

}  // namespace assay
