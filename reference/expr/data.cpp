#include "reference/expr/data.hpp"

#include "reference/data/generate.hpp"
#include "reference/data/index_data.hpp"
#include "reference/defined/data.hpp"
#include "reference/defined/defined_op.hpp"

namespace assay::reference {
namespace {

/// What the uses of an input ask of its values.
struct InputNeeds {
  bool positive = false;
  std::optional<int64_t> extent;  ///< Set for indices: the shortest axis that they address.
  bool is_seed = false;
};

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
  if (flavour.special_share < 0) return array;

  const EdgeDraws edges(input, random.fork("edges"));
  const Random places = random.fork("places");
  // A few special values leave most lines of a reduction ordinary.
  const double share = flavour.special_share > 0
                           ? flavour.special_share
                           : std::min(1.0 / 16, 3 / static_cast<double>(array.size() + 1));
  parallel_each(array.size(), [&](int64_t index) {
    if (places.unit(index) < share) array.set_bits(index, edges.bits(index));
  });
  return array;
}

std::vector<Flavour> all_flavours() {
  using enum IndexPattern;
  return {{"exact", DataKind::arbitrary, any_sign, 1, false, true},
          {std::string(real_data), DataKind::random, uniform},
          {"a few edges", DataKind::arbitrary, any_sign, 1, false, false, 0},
          {"same sign", DataKind::random, duplicated, 1, true},
          {"small", DataKind::random, any_sign, 0x1p-9},
          {"large", DataKind::random, all_equal, 0x1p7},
          {"edges", DataKind::arbitrary, any_sign, 1, false, false, 0.75}};
}

std::vector<InputNeeds> needs_of(const Problem& problem, const expr::Graph& graph) {
  std::vector<InputNeeds> needs(problem.inputs.size());
  std::vector<bool> positive(graph.nodes.size());
  for (size_t place = graph.nodes.size(); place-- > 0;) {
    const expr::Node& node = graph.nodes[place];
    if (node.input >= 0) needs[node.input].positive |= positive[place];
    if (node.index >= 0) {
      std::optional<int64_t>& extent = needs[node.index].extent;
      extent = std::min(extent.value_or(node.extent), node.extent);
    }
    if (is_among(node.function, {"sqrt", "rsqrt", "log", "log2", "log1p", "pow"})) {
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

/// Whether some sum is over differences from an earlier one, as a variance is.
bool sums_deviations(const expr::Graph& graph) {
  std::vector<int> stage;  // 1 after a sum, and 2 after a subtraction of it.
  for (const expr::Node& node : graph.nodes) {
    int reached = 0;
    for (const int operand : node.operands) reached = std::max(reached, stage[operand]);
    const bool sums = is_among(node.function, {"reduce_sum", "reduce_mean"}) && is_float(node.type);
    if (sums && reached == 2) return true;
    stage.push_back(sums ? 1 : reached == 1 && node.function == "sub" ? 2 : reached);
  }
  return false;
}

/// On such data an interval is wider than the variance, so it is judged as a user's op would be.
std::optional<DataSet> large_mean_set(const Problem& problem, const expr::Graph& graph) {
  if (!sums_deviations(graph) || problem.attribute<int64_t>("round_bits") >= 0) return std::nullopt;
  const Oracle oracle = graph_oracle(problem, graph, Intermediates::f32);
  for (DataSet& set : oracle.data_sets(problem)) {
    if (set.name == defined::large_mean_data)
      return DataSet{set.name, set.kind, set.make, nullptr, oracle.expect};
  }
  return std::nullopt;
}

}  // namespace

std::vector<DataSet> expression_data(const Problem& problem, const expr::Graph& graph) {
  const std::vector<InputNeeds> needs = needs_of(problem, graph);
  std::vector<DataSet> sets;
  for (const Flavour& flavour : all_flavours()) {
    const auto make = [&problem, needs, flavour](const Tensor& input, const Random& random) {
      return flavoured_draws(input, flavour, needs[problem.index_of(input.name)],
                             random.fork(flavour.name).fork(input.name));
    };
    sets.push_back({flavour.name, flavour.kind, make});
  }
  if (const std::optional<DataSet> set = large_mean_set(problem, graph)) sets.push_back(*set);
  return sets;
}

}  // namespace assay::reference
