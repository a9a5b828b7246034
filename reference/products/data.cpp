#include "reference/products/data.hpp"

namespace assay::reference {
namespace {

double magnitude_or_one(double factor) {
  return factor == 0 || !std::isfinite(factor) ? 1 : std::abs(factor);
}

}  // namespace

SumCase::SumCase(const Problem& problem, Bilinear bilinear)
    : form(std::move(bilinear)),
      epilogue(problem),
      a(&problem[form.a]),
      b(&problem[form.b]),
      y(&problem[form.y]),
      b_channel(quantization_index(*b)) {}

double SumCase::steps_per_unit(int64_t b_index) const {
  if (b->element_count() == 0 || y->element_count() == 0) return 1;
  return magnitude_or_one(epilogue.alpha) * a->scale() * b->scale(b_channel(b_index)) / y->scale();
}

std::pair<double, double> SumCase::step_range() const {
  std::pair range(steps_per_unit(0), steps_per_unit(0));
  for (int64_t channel = 1; channel < b_channel.extent(); ++channel) {
    const double steps = steps_per_unit(channel * b_channel.inner());
    range = {std::min(range.first, steps), std::max(range.second, steps)};
  }
  return range;
}

double SumCase::room() const {
  constexpr double f32_epilogue = 0x1p18;  // Its rounding errors stay well under one step.
  if (is_float(y->dtype)) return std::min(1 / format_of(y->dtype).roundoff, f32_epilogue);
  return std::min(headroom_of(*y).usable(), f32_epilogue);
}

bool SumCase::is_requantized() const { return is_byte_integer(y->dtype) || y->quantization; }

Array SumCase::addend(const Tensor& input, const std::function<double(int64_t)>& steps_at) const {
  const double factor = input.name == "side" ? magnitude_or_one(epilogue.side_scale) : 1;
  const AxisIndex channel = quantization_index(input);
  const Headroom headroom = headroom_of(input);
  return generate(input, [&](int64_t index) {
    return headroom.fit(steps_at(index) * y->scale() / (factor * input.scale(channel(index))));
  });
}

Array SumCase::one_per_column(const Random& random,
                              const std::function<double(int64_t)>& value_at) const {
  Array array = b->quantization ? generate(*b, [](int64_t /*index*/) { return 0.0; })
                                : Array(b->dtype, b->element_count());
  const Random place = random.fork("place");
  parallel_each(form.terms == 0 ? 0 : form.columns, [&](int64_t column) {
    const int64_t index = form.b_index(column, place.below(column, form.terms));
    array.set_real(index, array.real(index) + value_at(index));
  });
  return array;
}

DataSet SumCase::data_set(std::string name, DataKind kind, Make make_a, Make make_b,
                          Make make_addend, std::string_view stream) const {
  std::string label(stream.empty() ? name : stream);
  return {std::move(name), kind,
          [self = *this, label, make_a = std::move(make_a), make_b = std::move(make_b),
           make_addend = std::move(make_addend)](const Tensor& input, const Random& random) {
            const Make& make = input.name == self.form.a   ? make_a
                               : input.name == self.form.b ? make_b
                                                           : make_addend;
            return make(self, input, random.fork(label).fork(input.name));
          }};
}

}  // namespace assay::reference
