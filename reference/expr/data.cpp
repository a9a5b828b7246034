#include "reference/expr/data.hpp"

#include "reference/data/generate.hpp"
#include "reference/data/index_data.hpp"

namespace assay::reference {
namespace {

/// How one data set draws its values.
struct Flavour {
  std::string name;
  DataKind kind;
  IndexPattern indices;
  double scale = 1;
  bool positive = false;
  bool whole = false;
  /// Of the elements, that hold a special value: 0 for a few in each input, negative for none.
  double special_share = -1;
  bool only_nan = false;
};

Array ordinary_draws(const Tensor& input, const Flavour& flavour, bool positive,
                     const Random& random) {
  positive |= flavour.positive || input.dtype == DType::u8;
  return generate(input, [&](int64_t index) {
    if (input.dtype == DType::boolean) return static_cast<double>(random.below(index, 2));
    double value = random.real(index) * flavour.scale;
    if (!is_float(input.dtype)) value = random.whole(index, 100);
    if (flavour.whole) value = random.sign(index) * static_cast<double>(random.below(index, 4));
    return positive ? std::abs(value) + (flavour.whole ? 1 : 0) : value;
  });
}

Array flavoured_draws(const Tensor& input, const Flavour& flavour, const InputNeeds& needs,
                      const Random& random) {
  if (needs.extent) return generate_indices(input, *needs.extent, flavour.indices, random);
  if (needs.is_seed) return random_bits(input, random);
  Array array = ordinary_draws(input, flavour, needs.positive, random);
  if (flavour.special_share < 0 || (flavour.only_nan && !is_float(input.dtype))) return array;

  const EdgeDraws edges(input, random.fork("edges"));
  const Random places = random.fork("places");
  // A few special values leave most lines of a reduction ordinary.
  const double share = flavour.special_share > 0
                           ? flavour.special_share
                           : std::min(1.0 / 16, 3 / static_cast<double>(array.size() + 1));
  parallel_each(array.size(), [&](int64_t index) {
    if (places.unit(index) >= share) return;
    if (flavour.only_nan) return array.set_real(index, not_a_number);
    array.set_bits(index, edges.bits(index));
  });
  return array;
}

std::vector<Flavour> flavours_of(const Problem& problem) {
  using enum IndexPattern;
  const bool is_users = problem.op != "expr";
  std::vector<Flavour> flavours{{"exact", DataKind::arbitrary, any_sign, 1, false, true},
                                {std::string(real_data), DataKind::random, uniform},
                                {is_users ? "NaN" : "a few edges", DataKind::arbitrary, any_sign, 1,
                                 false, false, 0, is_users}};
  flavours.push_back({"same sign", DataKind::random, duplicated, 1, true});
  flavours.push_back({"small", DataKind::random, any_sign, 0x1p-9});
  flavours.push_back({"large", DataKind::random, all_equal, 0x1p7});
  if (!is_users)
    flavours.push_back({"edges", DataKind::arbitrary, any_sign, 1, false, false, 0.75});
  return flavours;
}

}  // namespace

std::vector<InputNeeds> needs_of(const Problem& problem, const expr::Graph& graph,
                                 const std::vector<bool>& positive_outputs) {
  std::vector<InputNeeds> needs(problem.inputs.size());
  std::vector<bool> positive(graph.nodes.size());
  for (size_t output = 0; output < positive_outputs.size(); ++output) {
    if (positive_outputs[output]) positive[graph.outputs[output].node] = true;
  }
  for (size_t place = graph.nodes.size(); place-- > 0;) {
    const expr::Node& node = graph.nodes[place];
    if (node.input >= 0) needs[node.input].positive |= positive[place];
    if (node.index >= 0) {
      std::optional<int64_t>& extent = needs[node.index].extent;
      extent = std::min(extent.value_or(node.extent), node.extent);
    }
    if (is_among(node.function, {"sqrt", "rsqrt", "log", "log2", "pow"})) {
      positive[node.operands.front()] = true;
    }
    const bool is_square = node.function == "mul" && node.operands[0] == node.operands[1];
    const bool keeps_signs =
        node.kind == expr::Kind::cast ||
        is_among(node.function, {"add", "mul", "div", "min", "select", "reciprocal", "tanh", "erf",
                                 "reduce_sum", "reduce_mean", "reduce_min"});
    if (!positive[place] || !keeps_signs || is_square) continue;
    for (size_t at = node.function == "select" ? 1 : 0; at < node.operands.size(); ++at) {
      positive[node.operands[at]] = true;
    }
  }
  if (graph.seed_input >= 0) needs[graph.seed_input].is_seed = true;
  return needs;
}

std::vector<DataSet> expression_data(const Problem& problem, const std::vector<InputNeeds>& needs) {
  std::vector<DataSet> sets;
  for (const Flavour& flavour : flavours_of(problem)) {
    const auto make = [&problem, needs, flavour](const Tensor& input, const Random& random) {
      return flavoured_draws(input, flavour, needs[problem.index_of(input.name)],
                             random.fork(flavour.name).fork(input.name));
    };
    sets.push_back({flavour.name, flavour.kind, make});
  }
  return sets;
}

}  // namespace assay::reference
