#include "reference/elementwise/quantized.hpp"

#include "reference/bounds/scaled_sum.hpp"
#include "reference/data/generate.hpp"
#include "reference/data/scaled_data.hpp"
#include "reference/elementwise/operands.hpp"

namespace assay::reference {
namespace {

/// The largest stored magnitude of a factor, dividend or divisor, so that y seldom saturates.
double product_operand_limit(const Problem& problem, const Tensor& input) {
  const Tensor &a = problem["a"], &b = problem["b"], &y = problem["y"];
  const double room = headroom_of(y).widest() * y.scale();
  const double a_reach = headroom_of(a).usable();
  const double b_reach = headroom_of(b).usable();
  const bool is_a = input.name == "a";
  double limit = 0;
  if (problem.op == "mul") {
    const double product = room / (a.scale() * b.scale());
    limit = std::max(std::sqrt(product), product / (is_a ? b_reach : a_reach));
  } else {
    // The largest dividend, over a quarter of the largest divisor, fills the room.
    const double ratio = room * b.scale() / (4 * a.scale());
    limit = is_a ? b_reach * ratio : std::max(a_reach / ratio, 4.0);
  }
  return std::clamp(limit, 1.0, std::max(is_a ? a_reach : b_reach, 1.0));
}

/// A kernel may take either term where their bounds overlap.
template <class TermsAt>
Expected expect_extreme(const Problem& problem, const TermsAt& both) {
  const Real direction = problem.op == "max" ? 1 : -1;
  const Tensor& y = problem["y"];
  Expected expected =
      expect_scaled_sum(problem, y, Store::Mode::nearest, [=](int64_t index, double output_scale) {
        const auto [a, b] = both(index, output_scale);
        return std::array{direction * a.scaled() > direction * b.scaled() ? a : b};
      });
  expected.estimate = [=, store = expected.store, dtype = y.dtype](int64_t index,
                                                                   const Contract& contract) {
    Real low = -infinity;
    Real high = -infinity;
    for (const Term& term : both(index, store.scale(index))) {
      const Estimate each = estimate_scaled_sum({&term, 1}, DType::f32, dtype, contract);
      low = std::max(low, direction * each.value - each.bound);
      high = std::max(high, direction * each.value + each.bound);
    }
    return Estimate{direction * (low + high) / 2, (high - low) / 2};
  };
  return expected;
}

}  // namespace

std::vector<DataSet> quantized_function_data(const Problem& problem) {
  std::vector<DataSet> sets = scaled_data_sets(problem, 1);
  if (problem.op != "mul" && problem.op != "div") return sets;
  for (DataSet& set : sets) {
    if (set.kind != DataKind::random) continue;
    // Small whole numbers meet in ties, where the scales allow any.
    const double cap = set.name == real_data ? infinity : 12;
    set.make = [&problem, cap, name = set.name](const Tensor& input, const Random& random) {
      const Random own = random.fork(name).fork(input.name);
      const auto most = static_cast<int64_t>(std::min(product_operand_limit(problem, input), cap));
      const Headroom headroom = headroom_of(input);
      return generate(input, [&](int64_t index) { return headroom.fit(own.whole(index, most)); });
    };
  }
  return sets;
}

Expected expect_quantized_function(const Problem& problem, const Inputs& inputs) {
  const std::vector<BroadcastOperand> operands = broadcast_operands(problem, inputs);
  const Tensor& y = problem["y"];
  if (problem.op == "relu") {
    return expect_scaled_sum(problem, y, Store::Mode::relu,
                             [x = operands.front().operand](int64_t index, double output_scale) {
                               return std::array{term_of(x, index, 1, output_scale)};
                             });
  }
  const auto both = [a = operands[0], b = operands[1], negated = problem.op == "sub"](
                        int64_t index, double output_scale) {
    Term second = term_of(b.operand, b.source(index), 1, output_scale);
    if (negated) second.value = -second.value;
    return std::array{term_of(a.operand, a.source(index), 1, output_scale), second};
  };
  if (problem.op == "min" || problem.op == "max") return expect_extreme(problem, both);
  if (problem.op == "add" || problem.op == "sub") {
    return expect_scaled_sum(problem, y, Store::Mode::nearest, both);
  }
  const auto combined = [both, divides = problem.op == "div"](int64_t index, double output_scale) {
    auto [term, b] = both(index, output_scale);
    term.value = divides ? term.value / b.value : term.value * b.value;
    term.factors[1] = divides ? 1 / b.factors[0] : b.factors[0];
    term.origin = divides ? Term::Origin::quotient : Term::Origin::product;
    return std::array{term};
  };
  return expect_scaled_sum(problem, y, Store::Mode::nearest, combined);
}

}  // namespace assay::reference
