// Real and hard data for sums of float products.
#include "reference/products/data.hpp"

namespace assay::reference {
namespace {

SumCase::Make reals_times(double scale) {
  return each_element(
      [scale](const Random& random, int64_t index) { return scale * random.real(index); });
}

/// One full-mantissa term per output shows lost operand precision, however long the sum.
DataSet probe_data(const SumCase& sum_case) {
  const auto make_b = [](const SumCase& self, const Tensor& /*b*/, const Random& random) {
    return self.one_per_column(random, [&](int64_t index) { return random.real(index); });
  };
  return sum_case.data_set("probe", DataKind::random, reals_times(1), make_b, reals_times(0x1p-6));
}

/// Partial sums grow to the size of the result, which a narrow accumulator cannot follow.
DataSet same_sign_data(const SumCase& sum_case, double headroom) {
  const double excess = static_cast<double>(sum_case.form.terms) / headroom;
  const double scale = excess > 1 ? power_of_two_below(1 / std::sqrt(excess)) : 1;
  const auto positive = each_element([scale](const Random& random, int64_t index) {
    return scale * std::abs(random.real(index));
  });
  return sum_case.data_set("same sign", DataKind::random, positive, positive, reals_times(1));
}

/// Few enough that most outputs stay finite, where the shapes allow it.
DataSet non_finite_data(const SumCase& sum_case) {
  const auto sprinkled = [](int64_t most, int64_t spacing) {
    return [most, spacing](const SumCase& self, const Tensor& input, const Random& random) {
      constexpr std::array specials = {not_a_number, infinity, -infinity};
      Array array = reals_times(1)(self, input, random);
      const Random place = random.fork("place");
      const int64_t first = place.below(-1, 3);
      for (int64_t draw = 0; draw < std::min(most, ceil_div(array.size(), spacing)); ++draw) {
        array.set_real(place.below(draw, array.size()), specials.at((first + draw) % 3));
      }
      return array;
    };
  };
  const int64_t terms = std::max<int64_t>(sum_case.form.terms, 1);
  const int64_t columns = sum_case.form.columns;
  return sum_case.data_set("non-finite", DataKind::random, sprinkled(6, 4 * terms),
                           sprinkled(std::min<int64_t>(columns / 4, 3), 1),
                           sprinkled(std::min<int64_t>(columns / 4, 3), 8));
}

/// Every term is a subnormal times a large number, with the factors taking turns.
DataSet subnormal_data(const SumCase& sum_case) {
  const FloatFormat format = format_of(sum_case.b->dtype);
  const double large = power_of_two_below(1 / (64 * format.min_normal));
  const auto in_turn = [&](AxisIndex depth, int64_t turn) {
    return each_element([=](const Random& random, int64_t index) {
      return random.real(index) * (depth(index) % 2 == turn ? format.min_normal : large);
    });
  };
  return sum_case.data_set("subnormal", DataKind::random, in_turn(sum_case.form.a_depth, 0),
                           in_turn(sum_case.form.b_depth, 1), reals_times(0x1p-8));
}

/// Results near the top of the output's range, from partial sums that cannot overflow f32.
DataSet huge_data(const SumCase& sum_case, double headroom) {
  const auto terms = static_cast<double>(std::max<int64_t>(sum_case.form.terms, 1));
  const double accumulator =
      format_of(sum_case.b->dtype == DType::f64 ? DType::f64 : DType::f32).max;
  const double factor = format_of(sum_case.b->dtype).max;
  const double alpha = std::max(sum_case.steps_per_unit(0), 1.0);
  const double product = std::min(headroom / std::sqrt(terms), accumulator / (2 * terms * alpha));
  const double a_scale = power_of_two_below(std::min(product, factor));
  const double b_scale = power_of_two_below(std::min(product / a_scale, factor));
  return sum_case.data_set("huge", DataKind::random, reals_times(a_scale), reals_times(b_scale),
                           reals_times(1));
}

}  // namespace

std::vector<DataSet> float_sum_data(const SumCase& sum_case) {
  // The largest sum that the output holds, with a margin.
  const double headroom =
      format_of(sum_case.y->dtype).max / (2 * std::max(sum_case.steps_per_unit(0), 1.0));
  return {sum_case.data_set(std::string(real_data), DataKind::random, reals_times(1),
                            reals_times(1), reals_times(1)),
          probe_data(sum_case),
          same_sign_data(sum_case, headroom),
          non_finite_data(sum_case),
          subnormal_data(sum_case),
          huge_data(sum_case, headroom)};
}

}  // namespace assay::reference
