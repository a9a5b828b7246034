// Exact data: non-zero whole numbers, arranged so that one lost term changes the stored output.
//
// A long sum would outgrow the range in which the output shows a single term. So most slices along
// the depth axis are paired with a copy of opposite sign, and only the free ones add up. Where even
// those are too long, they are thinned, in several passes that together cover every term.
#include <memory>
#include <numeric>

#include "reference/products/data.hpp"

namespace assay::reference {
namespace {

/// Where signs cancel, a sum grows so slowly that fewer, fuller passes still leave most outputs
/// small enough to show one term.
constexpr int64_t most_passes_with_signs = 16;

struct ExactPlan {
  double a_unit = 1;      ///< The least magnitude in `a`.
  int64_t multiples = 1;  ///< Magnitudes go up to so many units.
  int64_t free_slices = 0;
  int64_t passes = 1;
  bool negates_b = true;  ///< Which factor has the opposite sign in a pair.
  /// For each slice: itself if it is free or leads a pair, else the slice that it copies.
  Dims source;
  std::vector<bool> is_free;
};

/// The least magnitude in `b` for which a term is at least one step of the output.
double b_unit(const SumCase& sum_case, double a_unit, double b_most, int64_t b_index) {
  if (!sum_case.is_requantized()) return 1;
  return std::clamp(std::ceil(1 / (a_unit * sum_case.steps_per_unit(b_index))), 1.0, b_most);
}

void pair_slices(ExactPlan& plan, int64_t depth) {
  if (plan.free_slices == depth) return;
  Dims order(depth);
  std::iota(order.begin(), order.end(), 0);
  plan.source = order;
  const Random random(depth);
  for (int64_t last = depth - 1; last > 0; --last) {
    std::swap(order[last], order[random.below(last, last + 1)]);
  }
  plan.is_free.assign(depth, false);
  for (int64_t rank = 0; rank < plan.free_slices; ++rank) plan.is_free[order[rank]] = true;
  for (int64_t rank = plan.free_slices; rank < depth; rank += 2) {
    plan.source[order[rank + 1]] = order[rank];
  }
}

ExactPlan plan_exact(const SumCase& sum_case) {
  const Headroom a = headroom_of(*sum_case.a);
  const Headroom b = headroom_of(*sum_case.b);
  const double b_most = std::max(b.usable(), 1.0);
  ExactPlan plan{.negates_b = b.is_two_sided()};
  double room = sum_case.room();  // In terms.
  double most_multiples = std::min({3.0, a.usable(), b_most});
  if (sum_case.is_requantized()) {
    const auto [least, greatest] = sum_case.step_range();
    const double product = 1 / least;
    const double balanced = std::max(power_of_two_below(std::sqrt(product)), product / b_most);
    plan.a_unit = std::clamp(std::ceil(balanced), 1.0, std::max(a.usable(), 1.0));
    room /= std::max(2.0, plan.a_unit * greatest);
    most_multiples = std::min(a.usable() / plan.a_unit, b_most / std::ceil(product / plan.a_unit));
  }

  // Sums of random signs stay within four deviations, and sums of one sign grow with their length.
  const bool signs = a.is_two_sided() || b.is_two_sided();
  const auto budget = [&](double term) {
    return std::max(1.0, signs ? room * room / (16 * term * term) : room / (2 * term));
  };
  const auto terms = static_cast<double>(sum_case.form.terms);
  const int64_t depth = sum_case.form.b_depth.extent();
  plan.free_slices = depth;
  if (most_multiples >= 3 && terms <= budget(5)) plan.multiples = 3;  // Terms of about 5, then.
  if (terms <= budget(1)) return plan;

  const double per_slice = terms / static_cast<double>(depth);
  if (signs) {
    const auto fitting = std::max<int64_t>(static_cast<int64_t>(budget(1) / per_slice), 2);
    plan.free_slices = std::min(depth, fitting - (depth + fitting) % 2);
  }
  plan.passes = static_cast<int64_t>(
      std::ceil(static_cast<double>(plan.free_slices) * per_slice / budget(1)));
  if (signs) plan.passes = std::min(plan.passes, most_passes_with_signs);
  pair_slices(plan, depth);
  return plan;
}

/// Where an element draws its value, and whether it is the second of a pair.
struct Draw {
  int64_t index;
  bool is_copy = false;
  bool is_free = true;
};

Draw draw_for(const ExactPlan& plan, const AxisIndex& depth, int64_t index) {
  if (plan.source.empty()) return {index};
  const int64_t slice = depth(index);
  const int64_t source = plan.source[slice];
  return {index + (source - slice) * depth.inner(), source != slice, plan.is_free[slice]};
}

DataSet exact_pass(const SumCase& sum_case, const std::shared_ptr<const ExactPlan>& plan,
                   int64_t pass, double sign, std::string name) {
  const auto make_a = [plan, sign](const SumCase& self, const Tensor& a, const Random& random) {
    const Headroom headroom = headroom_of(a);
    return generate(a, [&](int64_t index) {
      const Draw draw = draw_for(*plan, self.form.a_depth, index);
      const double flip = plan->negates_b ? 1 : draw.is_copy ? -sign : sign;
      return headroom.fit(flip * plan->a_unit * random.whole(draw.index, plan->multiples));
    });
  };
  const auto make_b = [plan, pass, sign](const SumCase& self, const Tensor& b,
                                         const Random& random) {
    const Headroom headroom = headroom_of(b);
    const double most = std::max(headroom.usable(), 1.0);
    const Random thinning = random.fork("pass");
    const bool has_one_unit = self.b_channel.extent() == 1;
    const double first_unit = b_unit(self, plan->a_unit, most, 0);
    return generate(b, [&](int64_t index) {
      const Draw draw = draw_for(*plan, self.form.b_depth, index);
      if (plan->passes > 1 && draw.is_free && thinning.below(index, plan->passes) != pass)
        return 0.0;
      const double flip = !plan->negates_b ? 1 : draw.is_copy ? -sign : sign;
      const double unit = has_one_unit ? first_unit : b_unit(self, plan->a_unit, most, index);
      return headroom.fit(flip * unit * random.whole(draw.index, plan->multiples));
    });
  };
  const auto make_addend = [sign](const SumCase& self, const Tensor& input, const Random& random) {
    const auto whole = [&](int64_t index) { return sign * random.whole(index, 3); };
    if (self.is_requantized()) return self.addend(input, whole);
    if (!is_float(input.dtype)) {
      return generate(input, whole);
    }
    // About the size of a term, so that it does not push one out of the output's precision.
    const double factor = input.name == "side" ? std::abs(self.epilogue.side_scale) : 1;
    const double unit =
        std::min(1.0, power_of_two_below(self.step_range().first / std::max(factor, 0x1p-20)));
    return generate(input, [&](int64_t index) { return whole(index) * std::max(unit, 0x1p-14); });
  };
  return sum_case.data_set(std::move(name), DataKind::exact, make_a, make_b, make_addend, "exact");
}

}  // namespace

std::vector<DataSet> exact_sum_data(const SumCase& sum_case) {
  const auto plan = std::make_shared<const ExactPlan>(plan_exact(sum_case));
  // What relu or a zero point near the end of the range hides, the negated data shows.
  const bool hides_half = sum_case.epilogue.relu || !headroom_of(*sum_case.y).is_two_sided();
  std::vector<DataSet> sets;
  for (int64_t pass = 0; pass < plan->passes; ++pass) {
    const std::string name = plan->passes == 1 ? "exact" : concat("exact, pass ", pass + 1);
    sets.push_back(exact_pass(sum_case, plan, pass, 1, name));
    if (hides_half) sets.push_back(exact_pass(sum_case, plan, pass, -1, name + ", negated"));
  }
  return sets;
}

}  // namespace assay::reference
