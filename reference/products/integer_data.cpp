// Real and hard data for sums of i8 and u8 products.
#include "reference/products/data.hpp"

namespace assay::reference {
namespace {

/// Addends that move the output by up to `steps` either way.
SumCase::Make addends_within(double steps) {
  return [steps](const SumCase& self, const Tensor& input, const Random& random) {
    return self.addend(input, [&](int64_t index) { return steps * random.real(index); });
  };
}

/// Factors as large as they can be while the output rarely saturates.
DataSet unsaturated_data(const SumCase& sum_case) {
  const Headroom a = headroom_of(*sum_case.a);
  const Headroom b = headroom_of(*sum_case.b);
  const auto terms = static_cast<double>(std::max<int64_t>(sum_case.form.terms, 1));
  const bool signs = a.is_two_sided() || b.is_two_sided();
  // The output's typical size is a third of this, for factors of magnitudes up to 1.
  const double growth = signs ? std::sqrt(terms) : terms;
  const double largest_sum = std::min(a.usable() * b.usable() * growth, 0x1p30);
  const double greatest = sum_case.step_range().second;
  const double room =
      sum_case.is_requantized() ? 0.75 * headroom_of(*sum_case.y).usable() : largest_sum * greatest;

  const double product = std::min(room / greatest, largest_sum) / growth;
  const double a_most =
      std::clamp(std::max(std::sqrt(product), product / std::max(b.usable(), 1.0)), 1.0,
                 std::max(a.usable(), 1.0));
  const auto make_a = each_element([a, a_most](const Random& random, int64_t index) {
    return a.fit(random.sign(index) * random.unit(index) * a_most);
  });
  const auto make_b = [=](const SumCase& self, const Tensor& input, const Random& random) {
    const auto most_at = [&](int64_t index) {
      const double sum = std::min(room / self.steps_per_unit(index), largest_sum);
      return std::min(sum / (growth * a_most), b.usable());
    };
    return generate(input, [&, first_most = most_at(0)](int64_t index) {
      const double most = self.b_channel.extent() == 1 ? first_most : most_at(index);
      if (most >= 1) return b.fit(random.sign(index) * random.unit(index) * most);
      // Nothing lies between 0 and 1, so the weights thin out instead.
      const double density = (signs ? most * most : most) / 3;
      return random.unit(index) < density ? b.fit(random.sign(index)) : 0.0;
    });
  };
  return sum_case.data_set(std::string(real_data), DataKind::random, make_a, make_b,
                           addends_within(std::min(room, largest_sum * greatest) / 4));
}

/// One term per output, of a whole number of half steps where the scales allow it.
DataSet tie_data(const SumCase& sum_case) {
  const Headroom a = headroom_of(*sum_case.a);
  const Headroom b = headroom_of(*sum_case.b);
  const double b_most = power_of_two_below(std::max(b.usable(), 1.0));
  const double a_unit = std::clamp(power_of_two_below(0.5 / (sum_case.step_range().first * b_most)),
                                   1.0, power_of_two_below(std::max(a.usable(), 1.0)));
  const auto multiples = static_cast<int64_t>(std::max(a.usable() / a_unit, 1.0));
  const auto make_a = each_element([=](const Random& random, int64_t index) {
    return a.fit(a_unit * random.whole(index, multiples));
  });
  const auto make_b = [=](const SumCase& self, const Tensor& /*b*/, const Random& random) {
    return self.one_per_column(random, [&](int64_t index) {
      const double half_step = 0.5 / (a_unit * self.steps_per_unit(index));
      return b.fit(random.sign(index) * std::clamp(half_step, 1.0, b_most));
    });
  };
  const auto make_addend = [](const SumCase& self, const Tensor& input, const Random& random) {
    return self.addend(input, [&](int64_t index) { return random.whole(index, 8); });
  };
  return sum_case.data_set("ties", DataKind::random, make_a, make_b, make_addend);
}

/// Both ends of each type: pairs of products outgrow i16, and outputs saturate.
DataSet extreme_data(const SumCase& sum_case) {
  const auto ends = each_element(
      [](const Random& random, int64_t index) { return random.sign(index) * infinity; });
  const auto make_addend = [](const SumCase& self, const Tensor& input, const Random& random) {
    const bool wraps = self.y->dtype == DType::i32 && !self.y->quantization;
    return wraps ? edge_values(input, random)
                 : addends_within(2 * self.room())(self, input, random);
  };
  return sum_case.data_set("extremes", DataKind::random, ends, ends, make_addend);
}

/// Sums past 2^24, which lose their last bits on a way through f32.
DataSet long_sum_data(const SumCase& sum_case) {
  const auto terms = static_cast<double>(std::max<int64_t>(sum_case.form.terms, 1));
  const auto upper_half = [terms](const SumCase& /*self*/, const Tensor& input,
                                  const Random& random) {
    const Headroom headroom = headroom_of(input);
    const double most = std::min(headroom.usable(), std::sqrt(0x1p30 / terms));
    return generate(
        input, [&](int64_t index) { return headroom.fit(most * (1 - random.unit(index) / 2)); });
  };
  return sum_case.data_set("same sign", DataKind::random, upper_half, upper_half,
                           addends_within(100));
}

}  // namespace

std::vector<DataSet> integer_sum_data(const SumCase& sum_case) {
  std::vector sets{unsaturated_data(sum_case), extreme_data(sum_case)};
  if (sum_case.is_requantized()) sets.push_back(tie_data(sum_case));
  if (!is_byte_integer(sum_case.y->dtype)) sets.push_back(long_sum_data(sum_case));
  return sets;
}

}  // namespace assay::reference
