#include "reference/defined/disagreeing_logits.hpp"

#include "reference/defined/input_factors.hpp"

namespace assay::reference::defined {
namespace {

/// Leaves all other classes about a hundredth of the weight.
double lead_among(int64_t classes) {
  return 0.7 * std::bit_width(static_cast<uint64_t>(classes)) + 5;
}

}  // namespace

std::optional<DisagreeingLogits> DisagreeingLogits::of(const Graph& graph,
                                                       const std::vector<Role>& roles) {
  DisagreeingLogits found(graph);
  for (int input = 0; input < std::ssize(roles); ++input) {
    if (roles[input].is_free_logit()) found.inputs_.push_back(input);
  }
  // Without a logarithm, such products are an attention's scores.
  const bool is_loss = takes_logarithm(graph);
  for (const Node& peak : graph.nodes) {
    if (!is_loss || !peak.cancels || peak.size == 0) continue;
    for (const Place& origin : origins_of(graph, {peak.operands.front(), 0})) {
      const Node& node = graph.nodes[origin.node];
      if (has_input_factor(graph, node, 0) && has_input_factor(graph, node, 1) && origin.gain > 0 &&
          std::ranges::count(found.products_, origin.node, &Place::node) == 0) {
        found.products_.push_back(origin);
      }
    }
  }
  return found.inputs_.size() + found.products_.size() > 1 ? std::optional(found) : std::nullopt;
}

Array DisagreeingLogits::make(int input, const Tensor& tensor, const Draws& draws,
                              const Random& trial, double size) const {
  const Random rows = trial.fork("rows");
  const int64_t own = std::ranges::find(inputs_, input) - inputs_.begin();
  const int64_t length = draws.row_length();
  Array array = generate(tensor, [&](int64_t index) {
    if (own == std::ssize(inputs_)) return draws.ordinary(index);
    // A product's class is a column of its weights, and so is the same in every row.
    const int64_t first = products_.empty() ? rows.below(draws.row(index), length) : 0;
    const double noise = draws.noise(index);
    const bool leads = draws.position(index) == (first + own) % length;
    return (leads ? noise / 16 : noise - size * lead_among(length)) / draws.role().logit_gain;
  });
  int64_t leader = std::ssize(inputs_);
  for (const Place& origin : products_) {
    const Node& product = graph_->nodes[origin.node];
    const int64_t classes = product.matrices.n, depth = product.length;
    const double weight = size * lead_among(classes) / origin.gain / static_cast<double>(depth);
    const auto of_row = [&](int64_t at) { return 1 + rows.unit(at / depth); };
    const auto of_class = [&](int64_t at) {
      return at % classes == leader % classes ? 0 : -weight * (1 + rows.unit(~(at % classes)) / 4);
    };
    set_factor(*graph_, product.operands[0], of_row, input, draws, array);
    set_factor(*graph_, product.operands[1], of_class, input, draws, array);
    ++leader;
  }
  return array;
}

}  // namespace assay::reference::defined
