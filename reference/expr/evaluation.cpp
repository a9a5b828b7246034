#include "reference/expr/evaluation.hpp"

#include <mutex>
#include <numeric>

#include "assay/fault.hpp"
#include "reference/data/generate.hpp"
#include "reference/expr/folds.hpp"
#include "reference/expr/philox.hpp"
#include "reference/reductions/lines.hpp"

namespace assay::reference {
namespace {

using expr::Kind;

/// Marks the cast with which an integer goes into an output.
constexpr std::string_view wrapping_cast = "wrap";
/// Past these, anything between the outcomes passes too.
constexpr int64_t most_choices = 4;
constexpr int most_outcomes = 256;

bool is_choice(const expr::Graph& graph, const expr::Node& node) {
  if (node.function.starts_with("arg")) return true;
  if (node.operands.empty() || !is_float(graph.nodes[node.operands.back()].type)) return false;
  return !is_float(node.type) || is_among(node.function, {"sign", "floor", "round"});
}

bool is_small(const expr::Graph& graph, const expr::Node& node) {
  return product(node.shape) <= product(graph.shape) / 16;
}

}  // namespace

bool needs_long_double(const expr::Graph& graph) {
  return std::ranges::any_of(graph.nodes, [](const expr::Node& node) {
    return node.type == DType::f64 ||
           (node.type == DType::i64 && !node.function.starts_with("arg"));
  });
}

bool has_choices(const expr::Graph& graph) {
  return std::ranges::any_of(graph.nodes,
                             [&](const expr::Node& node) { return is_choice(graph, node); });
}

double stored_numbers(const expr::Graph& graph) {
  double numbers = 0;
  for (const expr::Node& node : graph.nodes) {
    if (node.kind != Kind::reduce && !is_small(graph, node)) continue;
    numbers += static_cast<double>(product(node.shape));
  }
  return numbers;
}

template <class Float>
Evaluation<Float>::Evaluation(const Problem& problem, expr::Graph graph, const Inputs& inputs,
                              const Contract& contract, DataKind kind)
    : problem_(problem),
      graph_(std::move(graph)),
      inputs_(inputs),
      arithmetic_(precision_of(graph_.float_type, contract)) {
  if (graph_.seed_input >= 0) graph_.seed = inputs_[graph_.seed_input].integer(0);
  check_indices();
  add_stores();
  stored_.resize(graph_.nodes.size());
  std::vector<bool> follows_choice;
  for (const expr::Node& node : graph_.nodes) {
    const auto place = static_cast<int>(functions_.size());
    functions_.push_back(find_scalar_function(node.function));
    follows_choice.push_back(
        is_choice(graph_, node) ||
        std::ranges::any_of(node.operands, [&](int operand) { return follows_choice[operand]; }));
    if (node.kind == Kind::reduce) {
      store_reduction(place, contract, kind);
    } else if (node.kind == Kind::constant) {
      stored_[place] = {constant(node)};
    } else if (!follows_choice.back() && is_small(graph_, node)) {
      store_small(place);
    }
  }
  for (size_t output = 0; output < graph_.outputs.size(); ++output) {
    outputs_.push_back(route_to(graph_.outputs[output].node, problem.outputs[output].shape));
  }
}

/// Makes a node of every store that is more than one rounding to nearest.
template <class Float>
void Evaluation<Float>::add_stores() {
  for (size_t place = 0; place < graph_.outputs.size(); ++place) {
    expr::Output& output = graph_.outputs[place];
    const DType dtype = problem_.outputs[place].dtype;
    const expr::Node& result = graph_.nodes[output.node];
    if (output.round_bits ||
        (is_float(dtype) && (result.type == DType::f32 || size_of(dtype) > 2))) {
      continue;
    }
    expr::Node store{.kind = Kind::cast,
                     .operands = {output.node},
                     .type = is_float(dtype) ? graph_.float_type : DType::i64,
                     .shape = result.shape,
                     .dtype = dtype};
    if (is_integer(dtype) && !is_float(result.type)) store.function = wrapping_cast;
    output.node = static_cast<int>(graph_.nodes.size());
    graph_.nodes.push_back(std::move(store));
  }
}

template <class Float>
void Evaluation<Float>::check_indices() const {
  for (const expr::Node& node : graph_.nodes) {
    if (node.index < 0 || product(node.shape) == 0) continue;
    const Array& indices = inputs_[node.index];
    for (int64_t at = 0; at < indices.size(); ++at) checked_index(indices.integer(at), node.extent);
  }
}

template <class Float>
auto Evaluation<Float>::route_to(int target, const Dims& shape) const -> Route {
  Dims padded = shape;
  padded.insert(padded.begin(), graph_.shape.size() - shape.size(), 1);
  std::vector<bool> needed(target + 1);
  needed[target] = true;
  Route route;
  for (int node = target; node >= 0; --node) {
    if (!needed[node]) continue;
    route.push_back({node, {graph_.nodes[node].shape, padded}});
    if (!stored_[node].empty() || graph_.nodes[node].kind == Kind::reduce) continue;
    for (const int operand : graph_.nodes[node].operands) needed[operand] = true;
  }
  std::ranges::reverse(route);
  return route;
}

template <class Float>
auto Evaluation<Float>::follow(const Route& route, int64_t index) const -> Number {
  thread_local std::vector<Number> scratch(expr::max_nodes + expr::max_operands);
  Number* const known = scratch.data();
  // Made in place: copying a number that has only just been stored stalls the processor.
  for (const Visit& visit : route) new (&known[visit.node]) Number(compute(visit, index, known));
  return known[route.back().node];
}

template <class Float>
auto Evaluation<Float>::compute(const Visit& visit, int64_t index, const Number* known) const
    -> Number {
  if (!stored_[visit.node].empty()) return stored_[visit.node][visit.index(index)];
  const expr::Node& node = graph_.nodes[visit.node];
  if (node.operands.empty()) return load(node, visit.index(index));
  const Number& first = known[node.operands.front()];
  if (node.kind == Kind::cast) {
    return node.function.empty() ? converted(arithmetic_, node.dtype, first)
                                 : wrapped(node.dtype, first);
  }
  const Number& last = known[node.operands.back()];
  if (node.operands.size() == 3) return arithmetic_.select(first, known[node.operands[1]], last);
  const ScalarFunction& function = *functions_[visit.node];
  const DType type = graph_.nodes[node.operands.front()].type;
  return is_float(type) ? function(arithmetic_, first, last)
                        : apply_to_integers(function, type, first, last);
}

template <class Float>
auto Evaluation<Float>::load(const expr::Node& node, int64_t element) const -> Number {
  if (node.kind == Kind::rand) return {uniform_draw(graph_.seed, element, node.site)};
  if (node.kind == Kind::iota) return {Float(axis_index(node.shape, node.axis)(element))};
  if (node.index >= 0) {
    const Array& indices = inputs_[node.index];
    const auto elements_from = [](const Dims& shape, int axis) {
      return std::reduce(shape.begin() + axis, shape.end(), int64_t{1}, std::multiplies());
    };
    if (node.kind == Kind::onehot) {
      const int64_t inner = elements_from(problem_.inputs[node.index].shape, node.axis);
      const int64_t hot = indices.integer(element / inner / node.extent * inner + element % inner);
      return {Float(checked_index(hot, node.extent) == element / inner % node.extent)};
    }
    const int64_t inner = elements_from(problem_.inputs[node.input].shape, node.axis + 1);
    const int64_t taken =
        checked_index(indices.integer(element / inner % indices.size()), node.extent);
    element = (element / inner / indices.size() * node.extent + taken) * inner + element % inner;
  }
  const Array& input = inputs_[node.input];
  const auto loaded = Number::exactly(std::is_same_v<Float, double> ? Float(input.real(element))
                                                                    : Float(input.value(element)));
  return arithmetic_.precision().flushes ? arithmetic_.widened(loaded, 0, 0) : loaded;
}

template <class Float>
auto Evaluation<Float>::constant(const expr::Node& node) const -> Number {
  const auto value = std::visit([](auto stated) { return static_cast<Float>(stated); },
                                graph_.constants[node.constant]);
  return is_float(node.type) ? arithmetic_.within_ulps(Number::exactly(value), 0) : Number{value};
}

template <class Float>
void Evaluation<Float>::store_small(int node) {
  const Route route = route_to(node, graph_.nodes[node].shape);
  std::vector<Number> elements(product(graph_.nodes[node].shape));
  parallel_each(std::ssize(elements), [&](int64_t at) { elements[at] = follow(route, at); });
  stored_[node] = std::move(elements);
}

template <class Float>
void Evaluation<Float>::store_reduction(int node, const Contract& contract, DataKind kind) {
  const expr::Node& reduction = graph_.nodes[node];
  const expr::Node& operand = graph_.nodes[reduction.operands.front()];
  const Route route = route_to(reduction.operands.front(), operand.shape);
  const Lines lines(operand.shape, {graph_.reduced_axes.begin(), graph_.reduced_axes.end()});
  const bool is_mean = reduction.function == "reduce_mean";
  const bool is_min = reduction.function.ends_with("min");
  const auto term = [&](int64_t index) {
    return is_min ? arithmetic_.neg(follow(route, index)) : follow(route, index);
  };
  std::vector<Number> results(lines.count());
  std::mutex noting;

  if (reduction.function.starts_with("arg")) {
    lines.fold<ArgmaxFold<Float>>(
        [&](auto& fold, int64_t index, int64_t position) { fold.add(term(index), position); },
        [&](int64_t line, const auto& fold) {
          results[line] = {static_cast<Float>(fold.ideal())};
          for (const int64_t winner : fold.winners())
            results[line].admit(static_cast<Float>(winner));
          if (results[line].low == results[line].high) return;
          const std::scoped_lock lock(noting);
          winners_[{node, line}] = fold.winners();
        });
  } else if (!is_mean && reduction.function != "reduce_sum") {
    lines.fold<Number>(
        [&](Number& best, int64_t index, int64_t position) {
          best = arithmetic_.max(position == 0 ? Number{-infinity} : best, term(index));
        },
        [&](int64_t line, const Number& best) {
          results[line] = is_min ? arithmetic_.neg(best) : best;
        });
  } else if (!is_float(operand.type)) {
    const int64_t divisor = is_mean ? std::max<int64_t>(lines.length(), 1) : 1;
    lines.fold<IntegerSumFold<Float>>(
        [&](auto& fold, int64_t index, int64_t /*position*/) { fold.add(term(index)); },
        [&](int64_t line, const auto& fold) { results[line] = fold.total(operand.type, divisor); });
  } else {
    // A sum of products may run on hardware that cuts both factors to the contract's bits.
    const bool cuts = contract.operand_bits > 0 && operand.function == "mul";
    const Float cut = cuts ? std::ldexp(Float{4.25}, -contract.operand_bits) : 0;
    const Number count = arithmetic_.input(static_cast<Float>(lines.length()));
    // A kernel may scale the terms, or keep a running mean, and so leave the whole numbers.
    const bool is_scaled =
        is_mean || std::ranges::any_of(graph_.nodes, [&](const expr::Node& user) {
          return (user.function == "mul" || user.function == "div") &&
                 std::ranges::count(user.operands, node) > 0;
        });
    lines.fold<FloatSumFold<Float>>(
        [&](auto& fold, int64_t index, int64_t /*position*/) {
          fold.add(cuts ? arithmetic_.widened(term(index), cut, 0) : term(index));
        },
        [&](int64_t line, const auto& fold) {
          const Number sum = fold.total(arithmetic_, operand.type, kind, contract, is_scaled);
          results[line] = is_mean ? arithmetic_.div(sum, count) : sum;
        });
  }
  stored_[node] = std::move(results);
}

/// The whole numbers that an uncertain node may be, if they are few.
template <class Float>
std::vector<int64_t> Evaluation<Float>::choices(const Visit& visit, int64_t index,
                                                const Number& hull) const {
  if (hull.low >= hull.high || !is_choice(graph_, graph_.nodes[visit.node])) return {};
  const auto found = winners_.find({visit.node, visit.index(index)});
  if (found != winners_.end()) return found->second;
  if (hull.high - hull.low >= most_choices || hull.may_be_nan) return {};
  std::vector<int64_t> all(static_cast<size_t>(hull.high - hull.low) + 1);
  std::iota(all.begin(), all.end() - 1, static_cast<int64_t>(hull.low));
  all.back() = static_cast<int64_t>(hull.high);
  return all;
}

template <class Float>
struct Evaluation<Float>::Search {
  const Route& route;
  int64_t index;
  const std::function<bool(const Number&)>& accepts;
  std::vector<Number> known;
  int outcomes = 0;
};

template <class Float>
bool Evaluation<Float>::explore(Search& search, size_t first) const {
  for (size_t step = first; step < search.route.size(); ++step) {
    const Visit& visit = search.route[step];
    Number& number = search.known[visit.node] = compute(visit, search.index, search.known.data());
    const std::vector<int64_t> options = choices(visit, search.index, number);
    if (options.empty()) continue;
    return std::ranges::any_of(options, [&](int64_t option) {
      number = {static_cast<Float>(option)};
      if (option == 0) number.admit(-Float{0});
      return explore(search, step + 1);
    });
  }
  return ++search.outcomes > most_outcomes ||
         search.accepts(search.known[search.route.back().node]);
}

template <class Float>
bool Evaluation<Float>::any_outcome(size_t output, int64_t index,
                                    const std::function<bool(const Number&)>& accepts) const {
  Search search{outputs_[output], index, accepts, std::vector<Number>(graph_.nodes.size())};
  return explore(search, 0);
}

template class Evaluation<double>;
template class Evaluation<Real>;

}  // namespace assay::reference
