#include "reference/defined/distant_keys.hpp"

namespace assay::reference::defined {
namespace {

/// A product that may be rounded to f16 before it is scaled stays within this.
constexpr double most_in_f16 = 56000;

/// The element of an input that a node's element is a multiple of.
std::optional<Place> input_element(const Graph& graph, Place place) {
  for (;;) {
    const Node& node = graph.nodes[place.node];
    if (node.kind == Kind::input) return is_float(node.dtype) ? std::optional(place) : std::nullopt;
    const std::optional<double> factor = constant_factor(graph, node);
    if (node.kind == Kind::view) {
      place.index = node.window.source_of(place.index);
    } else if (!factor && node.kind != Kind::cast && node.function != "copy") {
      return std::nullopt;
    }
    place.gain *= factor.value_or(1);
    place.node = node.operands[graph.operand(node, 0).kind == Kind::constant ? 1 : 0];
  }
}

bool multiplies_by_input(const Graph& graph, const Node& node) {
  return node.kind == Kind::product && !node.step && node.size > 0 && node.length > 0 &&
         input_element(graph, {node.operands[1], 0});
}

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
      return multiplies_by_input(graph, node) && node.length == peak->length;
    });
    if (mix == graph.nodes.end()) continue;
    for (const Place& origin : origins_of(graph, {peak->operands.front(), 0})) {
      const Node& scores = graph.nodes[origin.node];
      if (multiplies_by_input(graph, scores) && input_element(graph, {scores.operands[0], 0}) &&
          scores.matrices.n == peak->length && origin.gain > 0) {
        return DistantKeys(graph, scores, origin.gain, *mix);
      }
    }
  }
  return std::nullopt;
}

void DistantKeys::shape(int input, const Draws& draws, DistantScores scores, Array& array) const {
  const auto set = [&](int factor, const auto& value_at) {
    const Place first = input_element(*graph_, {factor, 0}).value();
    if (graph_->nodes[first.node].index != input || first.gain == 0) return;
    for (int64_t at = 0; at < graph_->nodes[factor].size; ++at) {
      const std::optional<double> value = value_at(at);
      if (!value) continue;
      const int64_t index = input_element(*graph_, {factor, at}).value().index;
      array.set_real(index, *value * (1 + draws.noise(index) / 32) / first.gain);
    }
  };
  const int64_t keys = mix_->length;
  set(scores_->operands[0], [&](int64_t) { return element_; });
  set(scores_->operands[1], [&](int64_t at) { return element_ * scores.score(at % keys, keys); });
  set(mix_->operands[1], [&](int64_t at) {
    return at / mix_->matrices.n % keys == scores.leader(keys) ? std::optional(0.0) : std::nullopt;
  });
}

Graph for_distant_scores(Graph graph) {
  const bool takes_logarithm = std::ranges::any_of(graph.nodes, [](const Node& node) {
    return is_among(node.function, {"log", "log2"});
  });
  for (Node& node : graph.nodes) {
    // Every score of a row may overflow, and then nothing is left to take the weight.
    node.only_feeds_exp = false;
    node.is_named |= node.kind == Kind::product && node.roundings > 0;
    // An error of hundreds does not come back out of an exponential, so the maximum keeps it.
    if (node.kind == Kind::view || (takes_logarithm && node.cancels)) {
      node.cancels = false;
      node.is_exact = graph.operand(node, 0).is_exact;
    }
  }
  return graph;
}

}  // namespace assay::reference::defined
