#include "reference/data/scaled_data.hpp"

#include "reference/data/generate.hpp"

namespace assay::reference {
namespace {

/// Relates one input's stored values to the output's steps.
class InputScaling {
 public:
  InputScaling(const Problem& problem, const Tensor& input, double alpha)
      : input_(input),
        output_(problem.outputs.front()),
        alpha_(alpha == 0 || !std::isfinite(alpha) ? 1 : std::abs(alpha)),
        reach_(headroom_of(input)),
        room_(std::min(headroom_of(output_).widest(), 0x1p40) /
              static_cast<double>(problem.inputs.size())),
        input_channel_(quantization_index(input)),
        output_channel_(input.shape == output_.shape ? quantization_index(output_) : AxisIndex{}),
        first_step_(input.element_count() == 0 || output_.element_count() == 0 ? 1
                                                                               : channel_step(0)) {}

  /// Spread over what both types hold.
  double real(const Random& random, int64_t index) const {
    if (is_float(input_.dtype) && !is_integer(output_.dtype)) {
      return random.real(index) * power_of_two(static_cast<int>(random.bits(index) >> 1 & 7) - 3);
    }
    const double most = std::clamp(room_ * step(index), is_float(input_.dtype) ? 0.0 : 1.0,
                                   std::max(reach_.usable(), 1.0));
    return reach_.fit(random.sign(index) * random.unit(index) * most);
  }

  /// At or near the points where the output's rounding changes its answer.
  double tie(const Random& random, int64_t index) const {
    if (is_float(output_.dtype)) {
      const auto below = nearest_float(output_.dtype, real(random, index));
      const bool finite = std::isfinite(below);
      return finite ? below + gap_beside(output_.dtype, below, true) / 2 : real(random, index);
    }
    const double halves =
        std::clamp(2 * std::min(room_, reach_.usable() / step(index)), 1.0, 200.0);
    return reach_.fit(random.whole(index, static_cast<int64_t>(halves)) * step(index) / 2);
  }

 private:
  /// The change of the stored input that moves the output by 1.
  double step(int64_t index) const {
    return input_channel_.extent() == 1 && output_channel_.extent() == 1 ? first_step_
                                                                         : channel_step(index);
  }
  double channel_step(int64_t index) const {
    return output_.scale(output_channel_(index)) / (alpha_ * input_.scale(input_channel_(index)));
  }

  const Tensor& input_;
  const Tensor& output_;
  double alpha_;
  Headroom reach_;
  double room_;
  AxisIndex input_channel_;
  AxisIndex output_channel_;
  double first_step_;
};

}  // namespace

std::vector<DataSet> scaled_data_sets(const Problem& problem, double alpha) {
  const auto scaled = [&problem, alpha](std::string_view name, auto draw) -> DataSet {
    return {std::string(name), DataKind::random,
            [&problem, alpha, name, draw](const Tensor& input, const Random& random) {
              const Random own = random.fork(name).fork(input.name);
              if (input.dtype == DType::boolean) return random_bits(input, own);
              const InputScaling scaling(problem, input, alpha);
              return generate(input, [&](int64_t index) { return draw(scaling, own, index); });
            }};
  };
  const auto unscaled = [](std::string_view name, auto make) -> DataSet {
    return {std::string(name), DataKind::arbitrary,
            [name, make](const Tensor& input, const Random& random) {
              return make(input, random.fork(name).fork(input.name));
            }};
  };
  const auto real = [](const InputScaling& of, auto& random, int64_t i) {
    return of.real(random, i);
  };
  const auto tie = [](const InputScaling& of, auto& random, int64_t i) {
    return of.tie(random, i);
  };
  return {scaled(real_data, real), scaled("ties", tie), unscaled("edges", edge_values),
          unscaled("any bits", random_bits)};
}

}  // namespace assay::reference
