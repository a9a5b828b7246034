// The trials of scaled_matmul.
#include "reference/products/data.hpp"
#include "reference/products/scaled/scaled.hpp"

namespace assay::reference {
namespace {

using MakeInput = std::function<Array(const Tensor&, const Random&)>;

/// From `value_at(random, index)`.
template <class ValueAt>
MakeInput drawn_by(ValueAt value_at) {
  return [value_at](const Tensor& input, const Random& random) {
    return generate(input, [&](int64_t index) { return value_at(random, index); });
  };
}
MakeInput all_equal_to(double value) {
  return drawn_by([value](const Random& /*random*/, int64_t /*index*/) { return value; });
}
MakeInput reals_up_to(double most) {
  return drawn_by(
      [most](const Random& random, int64_t index) { return most * random.real(index); });
}
MakeInput wholes_from(int64_t lowest, int64_t highest) {
  return drawn_by([=](const Random& random, int64_t index) {
    return static_cast<double>(lowest + random.below(index, highest - lowest + 1));
  });
}
MakeInput signed_wholes(int64_t most) {
  return drawn_by(
      [most](const Random& random, int64_t index) { return random.whole(index, most); });
}
/// Around `unit`, with full mantissas.
MakeInput real_scales(double unit) {
  return drawn_by(
      [unit](const Random& random, int64_t index) { return unit * (0.5 + random.unit(index)); });
}
/// 1, 2 or 4 units, which round nothing.
MakeInput exact_scales(double unit, bool has_signs) {
  return drawn_by([=](const Random& random, int64_t index) {
    return unit * power_of_two(random.below(index, 3)) * (has_signs ? random.sign(index) : 1);
  });
}

/// `make`, but for NaN, infinity and its negative in a few places. A type may saturate the last
/// two.
MakeInput with_non_finite(const MakeInput& make, int64_t count) {
  return [=](const Tensor& input, const Random& random) {
    constexpr std::array specials = {not_a_number, infinity, -infinity};
    Array array = make(input, random);
    const Random place = random.fork("place");
    for (int64_t draw = 0; draw < count && array.size() > 0 && is_float(input.dtype); ++draw) {
      array.set_real(place.below(draw, array.size()), specials.at(draw % 3));
    }
    return array;
  };
}

/// A maker for each input. Those that the problem lacks are never called.
struct ScaledInputs {
  MakeInput a, b;
  MakeInput a_scale = all_equal_to(1), b_scale = all_equal_to(1), b_zero = all_equal_to(0);
  MakeInput bias = reals_up_to(1);

  DataSet named(std::string_view name, DataKind kind) const {
    return {std::string(name), kind,
            [self = *this, label = std::string(name)](const Tensor& input, const Random& random) {
              return self.maker_of(input.name)(input, random.fork(label).fork(input.name));
            }};
  }
  const MakeInput& maker_of(const std::string& name) const {
    if (name.ends_with("scale")) return name == "a_scale" ? a_scale : b_scale;
    return name == "a" ? a : name == "b" ? b : name == "bias" ? bias : b_zero;
  }
};

class ScaledTrials {
 public:
  explicit ScaledTrials(const Problem& problem)
      : problem_(problem),
        geometry_(scaled_matmul_geometry(problem)),
        a_format_(format_of(problem["a"].dtype)),
        b_type_(problem["b"].dtype),
        terms_(static_cast<double>(std::max<int64_t>(geometry_.k, 1))) {
    if (!has_codes()) return;
    codes_ = integer_range(b_type_);
    b_size_ = std::ldexp(0.5, bits_of(b_type_));
  }

  std::vector<DataSet> all() const {
    std::vector<DataSet> sets = exact_passes();
    sets.push_back(exact_with_scales().named("exact, scaled", DataKind::exact));
    sets.push_back(ordinary().named(real_data, DataKind::random));
    sets.push_back(probe().named("probe", DataKind::random));
    sets.push_back(same_sign().named("same sign", DataKind::random));
    if (!has_codes()) sets.push_back(dominant().named("dominant term", DataKind::arbitrary));
    sets.push_back(non_finite().named("non-finite", DataKind::random));
    sets.push_back(subnormal().named("subnormal", DataKind::random));
    sets.push_back(huge().named("huge", DataKind::random));
    return sets;
  }

 private:
  bool has_codes() const { return !is_float(b_type_); }

  /// Powers of two for `a_scale` and `b_scale` that keep a sum of this size within y, if they can.
  std::pair<double, double> fitting_scales(double sum, double b_most = 1) const {
    double rest = power_of_two_below(format_of(problem_["y"].dtype).max / sum);
    const auto take = [&](const char* name, double most) {
      const Tensor* scale = problem_.find(name);
      if (scale == nullptr) return 1.0;
      const bool is_short = scale->dtype == DType::f16 || problem_["a"].dtype == DType::f16;
      const double part = std::clamp(rest, is_short ? 0x1p-12 : 0x1p-40, most);
      rest /= part;
      return part;
    };
    const double of_b = take("b_scale", b_most);
    return {take("a_scale", 1), of_b};
  }

  /// Those of matmul, in which one lost term shows. Scales are 1.
  std::vector<DataSet> exact_passes() const {
    const int64_t k = geometry_.k;
    std::vector<DataSet> sets = exact_sum_data({problem_,
                                                {.a = "a",
                                                 .b = "b",
                                                 .y = "y",
                                                 .terms = k,
                                                 .a_depth = {1, k},
                                                 .b_depth = {geometry_.n, k}}});
    for (DataSet& set : sets) {
      set.make = [make = set.make](const Tensor& input, const Random& random) {
        const bool is_scale = input.name.find('_') != std::string::npos;
        return is_scale ? ScaledInputs().maker_of(input.name)(input, random) : make(input, random);
      };
    }
    return sets;
  }

  /// Every code, and neighbouring blocks that differ in scale and zero.
  ScaledInputs exact_with_scales() const {
    const auto [of_a, of_b] = fitting_scales(128 * std::max(b_size_, 2.0) * std::sqrt(terms_));
    const MakeInput codes = wholes_from(codes_.lowest, codes_.highest);
    return {.a = signed_wholes(4),
            .b = has_codes() ? codes : signed_wholes(4),
            .a_scale = exact_scales(of_a, true),
            .b_scale = exact_scales(of_b, true),
            .b_zero = has_codes() ? codes : wholes_from(-2, 2),
            .bias = signed_wholes(3)};
  }

  /// Scaled factors are about 1, and zeros lie around the middle of the codes.
  ScaledInputs ordinary() const {
    const double middle = static_cast<double>(codes_.lowest + codes_.highest + 1) / 2;
    return {.a = reals_up_to(1),
            .b = has_codes() ? wholes_from(codes_.lowest, codes_.highest) : reals_up_to(1),
            .a_scale = real_scales(1),
            .b_scale = real_scales(1 / b_size_),
            .b_zero = drawn_by([middle, reach = b_size_ / 4](const Random& random, int64_t index) {
              return middle + reach * random.real(index);
            })};
  }

  /// One term in each sum shows the precision of the scales, however long the sum.
  ScaledInputs probe() const {
    ScaledInputs inputs = ordinary();
    inputs.a = [](const Tensor& a, const Random& random) {
      Array array(a.dtype, a.element_count());
      const int64_t k = a.shape[1];
      for (int64_t row = 0; row < a.shape[0] && k > 0; ++row) {
        array.set_real(row * k + random.fork("place").below(row, k), random.real(row));
      }
      return array;
    };
    inputs.bias = reals_up_to(0x1p-6);
    return inputs;
  }

  /// Partial sums grow to the size of the result. No weight is rounded, so the bound is fine.
  ScaledInputs same_sign() const {
    const auto [of_a, of_b] = fitting_scales(16 * b_size_ * terms_);
    const MakeInput positive =
        drawn_by([](const Random& random, int64_t index) { return std::abs(random.real(index)); });
    return {.a = positive,
            .b = has_codes() ? wholes_from(codes_.highest / 2, codes_.highest) : positive,
            .a_scale = exact_scales(of_a, false),
            .b_scale = exact_scales(of_b, false),
            .b_zero = wholes_from(0, has_codes() ? 1 : 0)};
  }

  /// One term is 256, first or last, and each other just under the last place of a 14-bit sum that
  /// holds it. So all the terms are lost that share a partial sum with it.
  ScaledInputs dominant() const {
    const double small = 0x1p-5 * (1 - format_of(b_type_).roundoff);
    const AxisIndex row(geometry_.n, geometry_.k), column(1, geometry_.n);
    return {.a = all_equal_to(1),
            .b = drawn_by([=](const Random& /*random*/, int64_t index) {
              return row(index) == column(index) % 2 * (row.extent() - 1) ? 256 : small;
            }),
            .bias = all_equal_to(0)};
  }

  /// Few enough that most outputs stay finite, where the shapes allow it.
  ScaledInputs non_finite() const {
    const auto [m, n, k, a_block, b_block] = geometry_;
    ScaledInputs inputs = ordinary();
    inputs.a = with_non_finite(inputs.a, std::min<int64_t>(ceil_div(m, 4), 6));
    inputs.b = with_non_finite(inputs.b, std::min<int64_t>(n / 4, 3));
    inputs.a_scale = with_non_finite(inputs.a_scale, m / a_block.rows >= 8 ? 1 : 0);
    inputs.b_scale = with_non_finite(inputs.b_scale, n / b_block.columns >= 8 ? 1 : 0);
    inputs.bias = with_non_finite(inputs.bias, n >= 8 ? 1 : 0);
    return inputs;
  }

  /// Every term has a subnormal factor: `a`, or in turn `a` and `b` if both are floats.
  ScaledInputs subnormal() const {
    ScaledInputs inputs = ordinary();
    inputs.bias = reals_up_to(0x1p-8);
    if (has_codes()) {
      inputs.a = reals_up_to(a_format_.min_normal);
      inputs.b_scale = real_scales(256 / b_size_);
      return inputs;
    }
    const auto in_turn = [](AxisIndex depth, int64_t turn, double min_normal) {
      return drawn_by([=](const Random& random, int64_t index) {
        return random.real(index) * (depth(index) % 2 == turn ? min_normal : 64);
      });
    };
    inputs.a = in_turn({1, geometry_.k}, 0, a_format_.min_normal);
    inputs.b = in_turn({geometry_.n, geometry_.k}, 1, format_of(b_type_).min_normal);
    return inputs;
  }

  /// Factors up to the top of their range, which only the scales bring back. An 8-bit y saturates.
  ScaledInputs huge() const {
    const double a_most = std::min(a_format_.max, 0x1p32);
    const double b_most = has_codes() ? b_size_ : format_of(b_type_).max;
    const double margin = is_fp8(problem_["y"].dtype) ? 0.25 : 4;
    const auto [of_a, of_b] =
        fitting_scales(margin * a_most * b_most * std::sqrt(terms_), 1 / b_size_);
    ScaledInputs inputs = ordinary();
    inputs.a = reals_up_to(a_most);
    if (!has_codes()) inputs.b = reals_up_to(b_most);
    inputs.a_scale = real_scales(of_a);
    inputs.b_scale = real_scales(of_b);
    return inputs;
  }

  const Problem& problem_;
  ScaledMatmulGeometry geometry_;
  FloatFormat a_format_;
  DType b_type_;
  double terms_;
  IntegerRange codes_{0, -1};  ///< Of an integer `b`.
  double b_size_ = 1;          ///< Of an ordinary element of `b`, less its zero.
};

}  // namespace

std::vector<DataSet> scaled_product_data(const Problem& problem) {
  return ScaledTrials(problem).all();
}

}  // namespace assay::reference
