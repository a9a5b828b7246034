#include "reference/defined/expect.hpp"

#include "reference/defined/analysis.hpp"
#include "reference/defined/slices.hpp"
#include "reference/defined/whole_tensor.hpp"
#include "reference/expr/by_contract.hpp"

namespace assay::reference::defined {
namespace {

/// Of each node in `roots_of`.
template <class Float>
using Results = std::map<int, TypicalErrors<Float>>;

template <class Float>
Results<Float> evaluate_graph(const Graph& graph, const Inputs& inputs, const Contract& contract,
                              DataKind kind) {
  Results<Float> results;
  for (const int node : roots_of(graph)) {
    results[node] = {Buffer<Float>(graph.nodes[node].size),
                     Buffer<RoundedUp>(graph.nodes[node].size)};
  }
  std::mutex adding;
  Schedule(graph, roots_of(graph))
      .run<Float>(inputs, contract, kind, [&](int node, const Planes<Float>& x, int64_t count) {
        TypicalErrors<Float>& result = results.at(node);
        std::copy_n(x.value, count, result.values.data() + x.first);
        double shares = 0, sharp_shares = 0;
        for (int64_t at = 0; at < count && !x.is_exact(); ++at) {
          const Float total = x.variance[at] + std::abs(x.shared[at]);
          if (total == 0) continue;
          const Float error =
              std::isinf(total) ? total : std::clamp<Float>(std::sqrt(total), 0x1p-1070, 0x1p1000);
          result.errors[x.first + at] = RoundedUp(static_cast<double>(error));
          if (!std::isfinite(total + x.value[at])) continue;
          const Float share = std::abs(x.shared[at]) / total;
          shares += static_cast<double>(share);
          sharp_shares += static_cast<double>(share * std::abs(x.value[at]) / error);
        }
        const std::scoped_lock lock(adding);
        result.shared_parts += shares;
        result.sharp_shared_parts += sharp_shares;
      });
  return results;
}

/// The interval in which each element of an output passes.
template <class Float>
class Bounds {
 public:
  Bounds(const Tensor& tensor, const Output& output, const Results<Float>& results)
      : result_(results.at(output.node)),
        largest_(is_float(tensor.dtype) && !is_fp8(tensor.dtype) ? format_of(tensor.dtype).max
                                                                 : infinity) {
    if (!output.range) return;
    const auto end = [&](int node, double side) {
      const TypicalErrors<Float>& of = results.at(node);
      return of.values[0] + side * margin * static_cast<double>(of.errors[0]);
    };
    const Float low = end(output.range->first, -1), high = end(output.range->second, 1);
    const Float slack = weight_slack * std::max(std::abs(low), std::abs(high));
    if (!std::isfinite(low + high)) return;
    low_ = low - slack;
    high_ = high + slack;
  }

  Estimate estimate(int64_t index) const {
    if (std::isinf(static_cast<double>(result_.errors[index]))) {
      return {result_.values[index], infinity, AlsoAccepts::anything};
    }
    const auto [value, bound] = interval(index);
    return {value, bound};
  }

  /// Its middle, and half its width.
  std::pair<Float, Float> interval(int64_t index) const {
    const Float value = result_.values[index];
    Float bound = margin * static_cast<double>(result_.errors[index]);
    // However wide, it does not reach the infinity of a result that is far from overflow.
    if (2 * std::abs(value) < largest_) bound = std::min(bound, largest_ - std::abs(value));
    if (!(value - bound < low_ || value + bound > high_)) return {value, bound};
    const Float low = std::max(value - bound, low_), high = std::min(value + bound, high_);
    return {(low + high) / 2, (high - low) / 2};
  }

 private:
  const TypicalErrors<Float>& result_;
  Float largest_;
  Float low_ = -infinity, high_ = infinity;
};

/// Repeated addresses repeat whole rows or terms, whose rounding errors are then the same.
DataKind kind_for(const Problem& problem, DataKind kind) {
  const auto first =
      std::ranges::find_if(problem.inputs, [](const Tensor& x) { return is_float(x.dtype); });
  const bool repeats = first != problem.inputs.end() && !first->has_distinct_addresses();
  return kind == DataKind::random && !repeats ? kind : DataKind::arbitrary;
}

template <class Float>
std::vector<Expected> expect_in(const Problem& problem, const std::shared_ptr<const Graph>& graph,
                                const Inputs& inputs, DataKind kind, int series) {
  const auto by_contract = std::make_shared<const ByContract<Results<Float>>>(
      [graph, &inputs, kind](const Contract& contract) {
        return evaluate_graph<Float>(*graph, inputs, contract, kind);
      });
  // Beside 16-bit roundings, these two are not worth another evaluation.
  const auto results = [by_contract,
                        narrows = is_narrow(*graph)](Contract contract) -> const Results<Float>& {
    contract.truncates &= !narrows;
    contract.flushes_subnormals |= narrows;
    return (*by_contract)[contract];
  };
  const Results<Float>& ordinary = results(allowed_by(problem.math, {}));

  std::vector<Expected> all;
  for (const Tensor& tensor : problem.outputs) {
    const Output output = graph->outputs[all.size()];
    Expected& expected =
        all.emplace_back(Expected{Array(tensor.dtype, tensor.element_count()), Store(tensor)});
    const bool saturates = graph->nodes[output.node].function != "overflow";
    expected.ideal.set_each_value([&, &values = ordinary.at(output.node).values](int64_t at) {
      return saturates ? saturated(tensor.dtype, values[at]) : values[at];
    });
    if (graph->nodes[output.node].is_exact && !is_float(tensor.dtype)) continue;

    expected.estimate = [=, &tensor, store = expected.store](int64_t index,
                                                             const Contract& contract) {
      Estimate estimate = Bounds<Float>(tensor, output, results(contract)).estimate(index);
      if (tensor.quantization) estimate.value -= store(index, 0);
      return estimate;
    };
    expected.fast_estimate = [=, &tensor](Indices indices, const Contract& contract,
                                          FastEstimate* estimates) {
      const Bounds<Float> bounds(tensor, output, results(contract));
      for (const int64_t index : indices) {
        const auto [value, bound] = bounds.interval(index);
        *estimates++ = {static_cast<double>(value), 0, static_cast<double>(bound)};
      }
    };
    if (kind != DataKind::random) continue;
    const auto whole = [=, &tensor,
                        draws = draws_behind(*graph, output.node)](const Contract& contract) {
      return WholeTensor<Float>(tensor, results(contract).at(output.node), draws);
    };
    expected.overall_fault = [=](const Array& got, const Contract& contract) {
      return whole(contract).fault_of(got, contract);
    };
    expected.overall_resolution = [=](const Contract& contract) {
      return whole(contract).resolution();
    };
    if (series == 1 || !is_float(tensor.dtype)) continue;
    expected.scale_error = [=](const Array& got, const Contract& contract) {
      return whole(contract).scale_error(got, contract, series);
    };
  }
  return all;
}

}  // namespace

std::vector<Expected> expect_outputs(const Problem& problem,
                                     const std::shared_ptr<const Graph>& graph,
                                     const Inputs& inputs, DataKind kind, int series) {
  return needs_long_double(*graph, problem)
             ? expect_in<Real>(problem, graph, inputs, kind_for(problem, kind), series)
             : expect_in<double>(problem, graph, inputs, kind_for(problem, kind), series);
}

double working_bytes(const Problem& problem, const Graph& graph) {
  const double each = needs_long_double(graph, problem) ? sizeof(Real) : sizeof(double);
  double bytes = each * Schedule(graph, roots_of(graph)).numbers_held();
  for (const Tensor& output : problem.outputs) {
    bytes +=
        usual_contracts * static_cast<double>(output.element_count()) * (each + sizeof(RoundedUp));
  }
  return bytes;
}

}  // namespace assay::reference::defined
