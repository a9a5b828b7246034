#include "reference/expr/expect.hpp"

#include "reference/expr/by_contract.hpp"
#include "reference/expr/evaluation.hpp"
#include "reference/expr/stochastic.hpp"

namespace assay::reference {
namespace {

template <class Float>
using Evaluations = std::shared_ptr<const ByContract<Evaluation<Float>>>;

/// `interval_at(index, contract)` is the element before the one rounding to the output's type.
template <class Float, class IntervalAt>
Expected expect_intervals(const Tensor& output, const IntervalAt& interval_at) {
  Expected expected{Array(output.dtype, output.element_count()), Store(output)};
  expected.ideal.set_each_value([&](int64_t index) {
    return saturated<Float>(output.dtype, interval_at(index, Contract{}).value);
  });
  // An overflow in the widest of the two types is one in the output, too.
  const Arithmetic<Float> widest(
      precision_of(output.dtype == DType::f64 ? DType::f64 : DType::f32));
  expected.estimate = [interval_at, widest, dtype = output.dtype](int64_t index,
                                                                  const Contract& contract) {
    Estimate estimate = widest.estimate(interval_at(index, contract));
    // Only 0 itself is stored as false, so an open truth needs a bound that reaches past it.
    if (dtype == DType::boolean && estimate.value == 0.5) estimate.bound = 1;
    return estimate;
  };
  return expected;
}

template <class Float>
Bounded<Real> in_long_double(const Bounded<Float>& x) {
  return {x.value, x.low, x.high, x.may_be_nan};
}

bool may_be_stored_as(DType dtype, const Bounded<Real>& x, Real stored) {
  if (std::isnan(stored)) return x.may_be_nan;
  return round_to(dtype, saturated(dtype, x.low)) <= stored &&
         stored <= round_to(dtype, saturated(dtype, x.high));
}

template <class Float>
Expected expect_nearest(const Tensor& output, size_t place, const Evaluations<Float>& all,
                        bool lies_apart) {
  Expected expected = expect_intervals<Float>(output, [=](int64_t index, const Contract& contract) {
    return (*all)[contract].at(place, index);
  });
  if (!lies_apart) return expected;
  expected.confirms = [=, dtype = output.dtype](int64_t index, const Contract& contract, Real got) {
    if (got == 0 && contract.flushes_subnormals) return true;
    return (*all)[contract].any_outcome(place, index, [&](const Bounded<Float>& x) {
      return may_be_stored_as(dtype, in_long_double(x), got);
    });
  };
  return expected;
}

template <class Float>
Expected expect_stochastic(const Tensor& output, size_t place, const Evaluations<Float>& all,
                           const expr::Output& stated) {
  const StochasticRounding rounding(output, stated, (*all)[{}].seed());
  const auto unrounded = [=](int64_t index, const Contract& contract) {
    return in_long_double((*all)[contract].at(place, index));
  };
  Expected expected = expect_intervals<Real>(output, [=](int64_t index, const Contract& contract) {
    const Bounded<Real> x = unrounded(index, contract);
    Bounded<Real> rounded = rounding.neighbours(x);
    rounded.value = rounding(index, x.value);
    return rounded;
  });
  expected.confirms = [=, dtype = output.dtype](int64_t index, const Contract& contract, Real got) {
    return rounding.can_give(got) &&
           (*all)[contract].any_outcome(place, index, [&](const Bounded<Float>& x) {
             return may_be_stored_as(dtype, rounding.neighbours(in_long_double(x)), got);
           });
  };
  expected.overall_fault = [=](const Array& got, const Contract& contract) {
    return rounding.fault_of(got, [&](int64_t index) { return unrounded(index, contract); });
  };
  // Where the arithmetic leaves an element only one neighbour, any change of it is a stray.
  expected.overall_resolution = [=, &output](const Contract& contract) {
    const int64_t sample =
        is_float(output.dtype) ? std::min<int64_t>(output.element_count(), 64) : 0;
    for (int64_t index = 0; index < sample; ++index) {
      const Bounded<Real> x = unrounded(index, contract);
      const Real stored = rounding(index, x.low);
      if (x.may_be_nan || stored != rounding(index, x.high) || !std::isfinite(stored)) continue;
      const FloatFormat format = format_of(output.dtype);
      if (std::abs(stored) >= format.min_normal) return format.roundoff;
    }
    return infinity;
  };
  return expected;
}

template <class Float>
std::vector<Expected> expect_graph_in(const Problem& problem, const expr::Graph& graph,
                                      const Inputs& inputs, DataKind kind) {
  const auto all = std::make_shared<const ByContract<Evaluation<Float>>>(
      [&problem, graph, &inputs, kind](const Contract& contract) {
        return Evaluation<Float>(problem, graph, inputs, contract, kind);
      });
  (*all)[{}];  // A bad index is found here, outside any thread.
  std::vector<Expected> expected;
  for (size_t place = 0; place < graph.outputs.size(); ++place) {
    const Tensor& output = problem.outputs[place];
    expected.push_back(graph.outputs[place].round_bits
                           ? expect_stochastic<Float>(output, place, all, graph.outputs[place])
                           : expect_nearest<Float>(output, place, all, has_choices(graph)));
  }
  return expected;
}

bool is_wide(const Problem& problem, const expr::Graph& graph) {
  return needs_long_double(graph) ||
         std::ranges::count(problem.outputs, DType::i64, &Tensor::dtype) > 0;
}

}  // namespace

std::vector<Expected> expect_graph(const Problem& problem, const expr::Graph& graph,
                                   const Inputs& inputs, DataKind kind) {
  return is_wide(problem, graph) ? expect_graph_in<Real>(problem, graph, inputs, kind)
                                 : expect_graph_in<double>(problem, graph, inputs, kind);
}

double graph_bytes(const Problem& problem, const expr::Graph& graph) {
  const double each = is_wide(problem, graph) ? sizeof(Bounded<Real>) : sizeof(Bounded<double>);
  return usual_contracts * stored_numbers(graph) * each;
}

}  // namespace assay::reference
