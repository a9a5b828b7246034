// A fused expression's results, each with the interval in which a right kernel's lies.
// Only reductions and small nodes are stored; any other element is worked out when it is asked for.
#pragma once

#include <map>

#include "assay/ops/expr.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

/// Whether doubles would be too narrow to evaluate the graph in.
bool needs_long_double(const expr::Graph& graph);
/// Whether some node jumps where its operands nearly tie, so that right results may lie apart.
bool has_choices(const expr::Graph& graph);
/// The most numbers that an Evaluation stores.
double stored_numbers(const expr::Graph& graph);

template <class Float>
class Evaluation {
 public:
  using Number = Bounded<Float>;

  /// Throws Status::index_out_of_range. The problem and the inputs must outlive this.
  Evaluation(const Problem& problem, expr::Graph graph, const Inputs& inputs,
             const Contract& contract, DataKind kind);

  /// Before the one rounding to a float output, or before stochastic rounding; else as stored.
  Number at(size_t output, int64_t index) const { return follow(outputs_[output], index); }
  /// Whether `accepts` holds for the result of some way to settle the element's near ties.
  bool any_outcome(size_t output, int64_t index,
                   const std::function<bool(const Number&)>& accepts) const;
  int64_t seed() const { return graph_.seed; }

 private:
  /// The nodes that one element needs, in order, each with its own element's index.
  struct Visit {
    int node;
    BroadcastIndex index;
  };
  using Route = std::vector<Visit>;
  struct Search;

  void add_stores();
  void check_indices() const;
  Route route_to(int target, const Dims& shape) const;
  Number follow(const Route& route, int64_t index) const;
  Number compute(const Visit& visit, int64_t index, const Number* known) const;
  Number load(const expr::Node& node, int64_t element) const;
  Number constant(const expr::Node& node) const;
  void store_small(int node);
  void store_reduction(int node, const Contract& contract, DataKind kind);
  std::vector<int64_t> choices(const Visit& visit, int64_t index, const Number& hull) const;
  bool explore(Search& search, size_t first) const;

  const Problem& problem_;
  expr::Graph graph_;
  const Inputs& inputs_;
  Arithmetic<Float> arithmetic_;
  std::vector<const ScalarFunction*> functions_;  ///< By node.
  std::vector<std::vector<Number>> stored_;       ///< By node; empty for most.
  /// By node and element, where several positions may win argmax or argmin.
  std::map<std::pair<int, int64_t>, std::vector<int64_t>> winners_;
  std::vector<Route> outputs_;
};
extern template class Evaluation<double>;
extern template class Evaluation<Real>;

}  // namespace assay::reference
