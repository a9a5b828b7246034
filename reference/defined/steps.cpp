#include "reference/defined/steps.hpp"

#include "reference/arrays/parallel.hpp"
#include "reference/expr/by_contract.hpp"
#include "reference/expr/evaluation.hpp"

namespace assay::reference {
namespace {

Array counting_from(int64_t first, int64_t count) {
  Array numbers(DType::i64, count);
  parallel_each(count, [&](int64_t index) { numbers.set_integer(index, first + index); });
  return numbers;
}

/// For each element of a view, its logical index in the whole tensor.
Array places_in(host::View whole, host::View view) {
  if (whole.offset == view.offset && same_view(whole.tensor, view.tensor)) {
    return counting_from(0, view.tensor.element_count());
  }
  whole.tensor.dtype = view.tensor.dtype = DType::i64;
  Array memory(DType::i64, whole.offset + whole.tensor.span());
  scatter(whole.tensor, counting_from(0, whole.tensor.element_count()),
          memory.data() + whole.offset * sizeof(int64_t));
  Array places(DType::i64, view.tensor.element_count());
  gather(view.tensor, memory.data() + view.offset * sizeof(int64_t), places);
  return places;
}

template <class Float, class ElementAt>
Intervals<Float> intervals_of(int64_t count, const ElementAt& element_at) {
  Intervals<Float> elements(count);
  parallel_each(count, [&](int64_t index) { elements[index] = element_at(index); });
  return elements;
}

template <class Float>
Array values_of(DType dtype, const Intervals<Float>& elements) {
  Array array(dtype, std::ssize(elements));
  parallel_each(array.size(),
                [&](int64_t index) { array.set_value(index, elements[index].value); });
  return array;
}

template <class Float>
Bounded<Float> interval_of(const Expected& expected, int64_t index, const Contract& contract) {
  auto interval = Bounded<Float>::exactly(static_cast<Float>(expected.ideal.value(index)));
  if (!expected.estimate) return interval;
  const Estimate estimate = expected.estimate(index, contract);
  const bool is_real = is_float(expected.ideal.dtype());
  const Real reach =
      estimate.also_accepts >= AlsoAccepts::nan_or_infinity ? infinity : estimate.bound;
  for (const Real sign : {-1, 1}) {
    const Real end = std::isinf(reach) ? sign * reach : estimate.value + sign * reach;
    interval.admit(static_cast<Float>(is_real ? expected.store.before_conversion(index, end)
                                              : expected.store(index, end)));
  }
  interval.may_be_nan |= is_real && estimate.also_accepts >= AlsoAccepts::nan;
  return interval;
}

template <class Float>
class StepRunner {
 public:
  using Operands = std::vector<Intervals<Float>>;

  StepRunner(const Definition& definition, const Contract& contract, DataKind kind)
      : program_(definition.program),
        rules_(definition.rules),
        contract_(contract),
        kind_(kind),
        variables_(program_.variables.size()) {}

  Operands run(const Problem& problem, const Inputs& inputs) && {
    // Repeated addresses in two inputs may repeat whole terms, whose rounding errors then add up.
    const auto repeats = [](const Tensor& input) { return !input.has_distinct_addresses(); };
    if (std::ranges::count_if(problem.inputs, repeats) > 1) kind_ = DataKind::arbitrary;
    for (size_t step = 0; step < rules_.size(); ++step) {
      for (const size_t variable : rules_[step].variables) {
        variables_[variable].last_step = step;
        ++variables_[variable].uses;
      }
    }
    for (size_t input = 0; input < inputs.size(); ++input) {
      const Tensor& tensor = problem.inputs[input];
      Variable& variable = variables_[variable_named(program_, tensor.name)];
      variable.elements = intervals_of<Float>(inputs[input].size(), [&](int64_t index) {
        return Source<Float>{&inputs[input]}[index];
      });
      variable.has_own_signs =
          kind_ == DataKind::random && variable.uses == 1 && tensor.alias.empty() &&
          tensor.has_distinct_addresses() &&
          std::ranges::count(problem.inputs, tensor.name, &Tensor::alias) == 0 &&
          std::ranges::any_of(variable.elements, [](const auto& x) { return x.value < 0; });
    }
    for (const Tensor& output : problem.outputs) {
      variables_[variable_named(program_, output.name)].last_step = rules_.size();
    }
    for (size_t step = 0; step < rules_.size(); ++step) run_step(step);
    Operands outputs;
    for (const Tensor& output : problem.outputs) {
      outputs.push_back(std::move(variables_[variable_named(program_, output.name)].elements));
    }
    return outputs;
  }

 private:
  struct Variable {
    Intervals<Float> elements;
    size_t last_step = 0;
    int uses = 0;
    bool has_own_signs = false;
  };

  void run_step(size_t step) {
    const StepRule& rule = rules_[step];
    const auto places = [&](size_t operand) {
      return places_in(program_.variables[rule.variables[operand]].whole,
                       program_.steps[step].views[operand]);
    };
    Operands inputs;
    for (size_t input = 0; input < rule.problem.inputs.size(); ++input) {
      inputs.push_back(read(rule, input, places(input)));
    }
    for (const size_t variable : rule.variables) {
      if (variables_[variable].last_step == step)
        variables_[variable].elements = Intervals<Float>();
    }
    size_t operand = inputs.size();
    for (const Intervals<Float>& result : results_of(rule, inputs)) {
      Intervals<Float>& elements = variables_[rule.variables[operand]].elements;
      elements.resize(program_.variables[rule.variables[operand]].whole.tensor.element_count());
      const Array targets = places(operand++);
      parallel_each(targets.size(),
                    [&](int64_t at) { elements[targets.integer(at)] = result[at]; });
    }
  }

  /// A fused kernel may keep an intermediate as it is, or round it to its dtype on the way.
  Intervals<Float> read(const StepRule& rule, size_t input, const Array& places) const {
    const Intervals<Float>& elements = variables_[rule.variables[input]].elements;
    const DType dtype = rule.problem.inputs[input].dtype;
    const bool may_round =
        is_float(dtype) && !rule.is_exact[input] && rule.way != StepRule::Way::move;
    const Arithmetic<Float> narrow(precision_of(may_round ? dtype : DType::f64, contract_));
    return intervals_of<Float>(places.size(), [&](int64_t index) {
      const Bounded<Float>& element = elements[places.integer(index)];
      const bool fits = element.low == element.high && round_to(dtype, element.low) == element.low;
      return may_round && !fits ? narrow.within_ulps(element, 0.5) : element;
    });
  }

  Operands results_of(const StepRule& rule, const Operands& inputs) const {
    switch (rule.way) {
      case StepRule::Way::graph: return through_graph(rule, inputs);
      case StepRule::Way::move: return through_move(rule.problem, inputs);
      case StepRule::Way::oracle: return through_oracle(rule.problem, inputs);
      case StepRule::Way::products: break;
    }
    std::vector<bool> has_own_signs;
    for (size_t input = 0; input < inputs.size(); ++input) {
      has_own_signs.push_back(variables_[rule.variables[input]].has_own_signs &&
                              rule.problem.inputs[input].has_distinct_addresses());
    }
    Operands results;
    results.push_back(
        carry_through_products(rule.problem, inputs, has_own_signs, contract_, kind_));
    return results;
  }

  Operands through_graph(const StepRule& rule, const Operands& inputs) const {
    Inputs exact(inputs.size());
    std::vector<Source<Float>> sources;
    for (size_t input = 0; input < inputs.size(); ++input) {
      if (rule.is_exact[input])
        exact[input] = values_of(rule.problem.inputs[input].dtype, inputs[input]);
      sources.push_back({rule.is_exact[input] ? &exact[input] : nullptr, inputs[input].data()});
    }
    const Evaluation<Float> evaluation(rule.problem, rule.graph, sources, contract_, kind_);
    Operands results;
    for (const Tensor& output : rule.problem.outputs) {
      results.push_back(intervals_of<Float>(output.element_count(), [&](int64_t index) {
        return evaluation.at(results.size(), index);
      }));
    }
    return results;
  }

  /// The op's own reference moves the elements' numbers in their place.
  static Operands through_move(Problem step, const Operands& inputs) {
    Inputs numbers;
    Intervals<Float> all;
    for (Tensor& input : step.inputs) {
      const Intervals<Float>& elements = inputs[numbers.size()];
      if (input.name == "index") {
        numbers.push_back(values_of(input.dtype, elements));
        continue;
      }
      input.dtype = DType::i64;
      input.quantization.reset();
      numbers.push_back(counting_from(std::ssize(all), std::ssize(elements)));
      all.insert(all.end(), elements.begin(), elements.end());
    }
    step.outputs.front().dtype = DType::i64;
    step.outputs.front().quantization.reset();
    const std::vector<Array> moved = evaluate(step, numbers);
    Operands results;
    results.push_back(intervals_of<Float>(moved[0].size(),
                                          [&](int64_t at) { return all[moved[0].integer(at)]; }));
    return results;
  }

  Operands through_oracle(const Problem& step, const Operands& inputs) const {
    Inputs exact;
    for (const Tensor& input : step.inputs)
      exact.push_back(values_of(input.dtype, inputs[exact.size()]));
    Operands results;
    for (const Expected& expected : oracle_for(step.op).expect(step, exact, kind_)) {
      results.push_back(intervals_of<Float>(expected.ideal.size(), [&](int64_t index) {
        return interval_of<Float>(expected, index, contract_);
      }));
    }
    return results;
  }

  const host::Program& program_;
  const std::vector<StepRule>& rules_;
  Contract contract_;
  DataKind kind_;
  std::vector<Variable> variables_;
};

}  // namespace

template <class Float>
std::vector<Intervals<Float>> run_steps(const Problem& problem, const Definition& definition,
                                        const Inputs& inputs, const Contract& contract,
                                        DataKind kind) {
  return StepRunner<Float>(definition, contract, kind).run(problem, inputs);
}

double steps_bytes(const Problem& problem, const Definition& definition, double interval_bytes) {
  const auto elements_of = [](const std::vector<Tensor>& tensors) {
    double elements = 0;
    for (const Tensor& tensor : tensors) elements += static_cast<double>(tensor.element_count());
    return elements;
  };
  double intervals = (usual_contracts - 1) * elements_of(problem.outputs);
  for (const auto& variable : definition.program.variables) {
    intervals += static_cast<double>(variable.whole.tensor.element_count());
  }
  // A step has a copy of each operand, and up to as much again in places, factors or sums.
  double largest_step = 0;
  for (const StepRule& rule : definition.rules) {
    const Problem& step = rule.problem;
    const double copies = 2 * (elements_of(step.inputs) + elements_of(step.outputs));
    const auto& working_bytes = oracle_for(step.op).working_bytes;
    const bool asks_oracle = rule.way != StepRule::Way::graph;
    largest_step =
        std::max(largest_step, (copies + stored_numbers(rule.graph)) * interval_bytes +
                                   (asks_oracle && working_bytes ? working_bytes(step) : 0));
  }
  return intervals * interval_bytes + largest_step;
}

template std::vector<Intervals<double>> run_steps(const Problem&, const Definition&, const Inputs&,
                                                  const Contract&, DataKind);
template std::vector<Intervals<Real>> run_steps(const Problem&, const Definition&, const Inputs&,
                                                const Contract&, DataKind);

}  // namespace assay::reference
