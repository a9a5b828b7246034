// Local response normalisation and its gradient, with bounds by running error analysis.
#include "reference/arrays/operand.hpp"
#include "reference/arrays/parallel.hpp"
#include "reference/bounds/bounded.hpp"
#include "reference/windows/window_data.hpp"

namespace assay::reference {
namespace {

/// With s = k + alpha / size * Σx² over a channel's window, y = x * s^-beta, and
/// dx = dy * s^-beta - 2 * alpha / size * beta * x * Σ(dy * x * s^-beta / s) over the same window.
template <class Float>
class Normalisation {
 public:
  using Number = Bounded<Float>;

  Normalisation(const Problem& problem, const Inputs& inputs)
      : x_(&inputs[problem.index_of("x")]),
        dy_(problem.find("dy") != nullptr ? &inputs[problem.index_of("dy")] : nullptr),
        channel_(axis_index(problem["x"].shape, 1)),
        radius_(problem.attribute<int64_t>("size") / 2),
        k_(problem.attribute<double>("k")),
        weight_(problem.attribute<double>("alpha") / static_cast<Float>(2 * radius_ + 1)),
        beta_(problem.attribute<double>("beta")) {}

  Float value(int64_t index) const {
    const Float power = std::pow(base(index), -beta_);
    if (dy_ == nullptr) return x(index) * power;
    Float sum = 0;
    each_neighbour(index, [&](int64_t other) {
      const Float s = base(other);
      sum += dy(other) * x(other) * (std::pow(s, -beta_) / s);
    });
    return dy(index) * power - 2 * weight_ * beta_ * x(index) * sum;
  }

  Number bounded(const Arithmetic<Float>& in, int64_t index) const {
    const Number own = power(in, base(in, index), beta_);
    if (dy_ == nullptr) return in.mul(in.input(x(index)), own);
    BoundedSum<Float> sum;
    each_neighbour(index, [&](int64_t other) {
      const Number s = base(in, other);
      Number slope = in.div(power(in, s, beta_), s);
      slope.admit(power(in, s, beta_ + 1));
      sum.add(in.mul(in.mul(in.input(dy(other)), in.input(x(other))), slope));
    });
    const Number factor = in.within_ulps(Number{2 * weight_ * beta_}, constant_ulps + 1);
    return in.sub(in.mul(in.input(dy(index)), own),
                  in.mul(in.mul(factor, in.input(x(index))), sum.total(in)));
  }

 private:
  /// A kernel may round alpha, and divide it by the size itself.
  static constexpr double constant_ulps = 3;

  Float x(int64_t index) const { return static_cast<Float>(x_->real(index)); }
  Float dy(int64_t index) const { return static_cast<Float>(dy_->real(index)); }

  template <class Visit>
  void each_neighbour(int64_t index, const Visit& visit) const {
    const int64_t channel = channel_(index);
    const int64_t above = std::min(radius_, channel_.extent() - 1 - channel);
    for (int64_t step = -std::min(radius_, channel); step <= above; ++step) {
      visit(index + step * channel_.inner());
    }
  }

  Float base(int64_t index) const {
    Float sum = 0;
    each_neighbour(index, [&](int64_t other) { sum += x(other) * x(other); });
    return k_ + weight_ * sum;
  }

  Number base(const Arithmetic<Float>& in, int64_t index) const {
    BoundedSum<Float> sum;
    each_neighbour(index, [&](int64_t other) { sum.add(in.square(in.input(x(other)))); });
    return in.add(in.input(k_),
                  in.mul(in.within_ulps(Number{weight_}, constant_ulps), sum.total(in)));
  }

  /// s^-exponent by pow, by a division by pow, by square roots, or as exp2(-exponent * log2(s)).
  /// The last one multiplies the logarithm's error, 3 ulp or 2^-22, and two roundings by the
  /// exponent; its other errors are within pow's.
  static Number power(const Arithmetic<Float>& in, const Number& s, Float exponent) {
    const FloatFormat& format = in.precision().format;
    Number result = in.pow(s, Number{-exponent});
    const Float logarithm = std::log(std::clamp<Float>(s.value, format.min_subnormal, format.max));
    const Float roundings = std::abs(exponent) * (8 * std::abs(logarithm) + 3) + 5;
    if (!std::isnan(logarithm)) result = in.widened(result, roundings * format.roundoff, 0);
    if (result.low < format.min_normal) result.admit(Float{0});
    return result;
  }

  const Array* x_;
  const Array* dy_;  ///< Null in the forward op.
  AxisIndex channel_;
  int64_t radius_;
  Float k_, weight_, beta_;
};

template <class Float>
Expected expect_lrn(const Problem& problem, const Inputs& inputs) {
  const Normalisation<Float> lrn(problem, inputs);
  const Tensor& output = problem.outputs.front();
  Array ideal(output.dtype, output.element_count());
  ideal.set_each_value([&](int64_t index) { return lrn.value(index); });
  return {std::move(ideal), Store(output),
          [lrn, ordinary = ordinary_accumulator(problem)](int64_t index, const Contract& contract) {
            const Arithmetic<Float> arithmetic(precision_of(ordinary, contract));
            return arithmetic.estimate(lrn.bounded(arithmetic, index));
          }};
}

}  // namespace

void define_lrn(OracleRegistry& registry) {
  registry["lrn"] = registry["lrn_backward"] = {
      lrn_data_sets, [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
        return only(problem["x"].dtype == DType::f64 ? expect_lrn<Real>(problem, inputs)
                                                     : expect_lrn<double>(problem, inputs));
      }};
}

}  // namespace assay::reference
