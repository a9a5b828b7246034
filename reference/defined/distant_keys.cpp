#include "reference/defined/distant_keys.hpp"

#include "reference/defined/input_factors.hpp"

namespace assay::reference::defined {
namespace {

/// A product that may be rounded to f16 before it is scaled stays within this.
constexpr double most_in_f16 = 56000;

}  // namespace

DistantKeys::DistantKeys(const Graph& graph, const Node& scores, double gain, const Node& mix)
    : graph_(&graph), scores_(&scores), mix_(&mix) {
  double product = DistantScores::size / gain;
  if (scores.narrow == DType::f16) product = std::min(product, most_in_f16);
  element_ = std::sqrt(product / static_cast<double>(scores.length));
}

std::optional<DistantKeys> DistantKeys::of(const Graph& graph) {
  for (auto peak = graph.nodes.begin(); peak != graph.nodes.end(); ++peak) {
    if (!peak->cancels || peak->size == 0 || peak->length < 2) continue;
    const auto mix = std::find_if(peak, graph.nodes.end(), [&](const Node& node) {
      return has_input_factor(graph, node, 1) && node.length == peak->length;
    });
    if (mix == graph.nodes.end()) continue;
    for (const Place& origin : origins_of(graph, {peak->operands.front(), 0})) {
      const Node& scores = graph.nodes[origin.node];
      if (has_input_factor(graph, scores, 0) && has_input_factor(graph, scores, 1) &&
          scores.matrices.n == peak->length && origin.gain > 0) {
        return DistantKeys(graph, scores, origin.gain, *mix);
      }
    }
  }
  return std::nullopt;
}

void DistantKeys::shape(int input, const Draws& draws, DistantScores scores, Array& array) const {
  const auto set = [&](int factor, const FactorValue& value_at) {
    set_factor(*graph_, factor, value_at, input, draws, array);
  };
  const int64_t keys = mix_->length;
  set(scores_->operands[0], [&](int64_t) { return element_; });
  set(scores_->operands[1], [&](int64_t at) { return element_ * scores.score(at % keys, keys); });
  set(mix_->operands[1], [&](int64_t at) {
    const int64_t width = mix_->matrices.n;
    return scores.has_no_value(at / width % keys, keys, at % width) ? std::optional(0.0)
                                                                    : std::nullopt;
  });
}

Graph for_distant_scores(Graph graph) {
  const bool has_logarithm = takes_logarithm(graph);
  for (Node& node : graph.nodes) {
    // Every score of a row may overflow, and then nothing is left to take the weight.
    node.only_feeds_exp = false;
    node.is_named |= node.kind == Kind::product && node.roundings > 0;
    // An error of hundreds does not come back out of an exponential, so the maximum keeps it.
    if (node.kind == Kind::view || (has_logarithm && node.cancels)) {
      node.cancels = false;
      node.is_exact = graph.operand(node, 0).is_exact;
    }
  }
  return graph;
}

}  // namespace assay::reference::defined
