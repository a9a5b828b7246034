#include "reference/defined/input_factors.hpp"

namespace assay::reference::defined {
namespace {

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

}  // namespace

bool has_input_factor(const Graph& graph, const Node& product, size_t factor) {
  return product.kind == Kind::product && !product.step && product.size > 0 && product.length > 0 &&
         input_element(graph, {product.operands[factor], 0});
}

void set_factor(const Graph& graph, int factor, const FactorValue& value_at, int input,
                const Draws& draws, Array& array) {
  const Place first = input_element(graph, {factor, 0}).value();
  if (graph.nodes[first.node].index != input || first.gain == 0) return;
  for (int64_t at = 0; at < graph.nodes[factor].size; ++at) {
    const std::optional<double> value = value_at(at);
    if (!value) continue;
    const int64_t index = input_element(graph, {factor, at}).value().index;
    array.set_real(index, *value * (1 + draws.noise(index) / 32) / first.gain);
  }
}

}  // namespace assay::reference::defined
