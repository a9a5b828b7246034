#include "reference/attention/data.hpp"

#include "assay/fault.hpp"
#include "reference/attention/expect.hpp"
#include "reference/attention/mask_data.hpp"
#include "reference/data/distant_scores.hpp"
#include "reference/data/generate.hpp"

namespace assay::reference::attention {
namespace {

enum class Form {
  plain,
  counting,   ///< Equal weights, and one element in each row of the rest, so that one key shows.
  far,        ///< A common part in the first column of q and k moves the scores to about +-150.
  distant,    ///< The same, to DistantScores.
  same_sign,  ///< No sum of the gradient cancels.
  with_nan,
};

struct TrialPlan {
  std::string name;
  Form form = Form::plain;
  double deviation = 1.5;  ///< Of the scores.
  LengthPattern lengths = LengthPattern::over_half;
  MaskStyle mask;
  bool poisons = true;  ///< Whether the keys past a length are NaN.
  DistantScores scores{};
};

/// A large trial draws its heads from a few distinct ones, which the reference works out once.
struct Repeats {
  int64_t key_heads = 0;  ///< 0 for no repeats.
  int64_t readers = 0;    ///< Distinct query heads for each of those.
};

Repeats repeats_for(const Problem& problem) {
  constexpr double affordable_terms = 0x1p32;
  const AttentionGeometry g = attention_geometry(problem);
  const double terms = g.kept_pairs() * static_cast<double>(g.head_size + g.value_size + 32) *
                       (problem.find("dy") != nullptr ? 4 : 1);
  if (terms <= 2 * affordable_terms || g.is_paged) return {};
  const int64_t readers = std::min<int64_t>(g.group(), 2);
  const double heads = static_cast<double>(g.batches * g.heads) * affordable_terms / terms;
  return {std::max<int64_t>(static_cast<int64_t>(heads) / readers, 2), readers};
}

/// Makes the rows of q, k, v and dy.
class RowMaker {
 public:
  RowMaker(const Problem& problem, const TrialPlan& plan, Repeats repeats, const Tensor& input,
           const Random& of_trial)
      : g_(attention_geometry(problem)),
        plan_(plan),
        repeats_(repeats),
        input_(input),
        scale_(problem.attribute<double>("scale")),
        is_of_keys_(input.name == "k" || input.name == "v"),
        picks_(of_trial.fork("heads")),
        members_(of_trial.fork("members")),
        random_(of_trial.fork(input.name)),
        of_rows_(random_.fork("rows")) {}

  Array make() const {
    Array array(input_.dtype, input_.element_count());
    const int64_t height = input_.shape[2], width = input_.shape[3];
    if (array.size() == 0) return array;
    parallel_for(array.size() / width, element_grain / width, [&](int64_t row, int64_t end) {
      std::array<double, largest_head_size> values;
      for (; row < end; ++row) {
        const int64_t source = source_of(row / height);
        fill(source, source * height + row % height, std::span(values).first(width));
        array.write(row * width, width, values.data());
      }
    });
    return array;
  }

 private:
  /// Heads with the same source are equal.
  int64_t source_of(int64_t head) const {
    if (repeats_.key_heads == 0) return head;
    const int64_t key_head = is_of_keys_ ? head : head / g_.group();
    const bool picks = g_.batches * g_.key_heads > repeats_.key_heads;
    const int64_t source = picks ? picks_.below(key_head, repeats_.key_heads) : key_head;
    if (is_of_keys_) return source;
    const int64_t member = source * g_.group() + head % g_.group();
    return source * g_.group() + (g_.group() > repeats_.readers
                                      ? members_.below(member, repeats_.readers)
                                      : head % g_.group());
  }

  /// What q is multiplied by so that a product of this size gives such a score. Its elements stay
  /// normal in f16.
  double gain(double score, double product) const {
    return scale_ == 0 ? 1 : std::clamp(score / (product * std::abs(scale_)), 0x1p-7, 0x1p14);
  }

  void fill(int64_t head, int64_t row, std::span<double> values) const {
    const int64_t width = std::ssize(values);
    const bool is_q = input_.name == "q";
    if (plan_.form == Form::counting) {
      std::ranges::fill(values, 0);
      if (!is_q) values[of_rows_.below(row, width)] = of_rows_.sign(row);
      return;
    }
    const bool is_positive =
        plan_.form == Form::same_sign || (plan_.form == Form::far && input_.name == "v");
    // Two draws have a mean product of 0.56 if they are positive, and else a deviation of 0.34.
    double factor = !is_q         ? 1
                    : is_positive ? gain(plan_.deviation, 0.56 * static_cast<double>(width))
                                  : gain(plan_.deviation, 0.34 * std::sqrt(width));
    if (plan_.form == Form::same_sign && is_of_keys_ && row % 2 == 1) factor = -1;
    for (int64_t at = 0; at < width; ++at) {
      const int64_t index = row * width + at;
      values[at] = factor * (is_positive ? (1 + random_.unit(index)) / 2 : random_.real(index));
    }
    if (plan_.form == Form::far && input_.name == "k") values[0] = 8;
    if (plan_.form == Form::far && is_q) {
      values[0] = std::copysign(gain(150, 8), of_rows_.below(row, 3) == 0 ? scale_ : -scale_);
    }
    if (plan_.form == Form::distant) move_away(row % input_.shape[2], values);
    // A NaN among the keys may spread through its head, so half of the heads have none.
    const int64_t rarity = is_q ? 16 : 2 * input_.shape[2];
    if (plan_.form == Form::with_nan && (is_q || head % 2 == 0) &&
        of_rows_.below(row, rarity) == 0) {
      values[random_.below(row, width)] = not_a_number;
    }
  }

  void move_away(int64_t position, std::span<double> values) const {
    constexpr double of_keys = 256;
    const int64_t height = input_.shape[2];
    if (input_.name == "q") values[0] = std::copysign(gain(DistantScores::size, of_keys), scale_);
    if (input_.name == "k") values[0] = of_keys * plan_.scores.score(position, height);
    for (int64_t at = 0; input_.name == "v" && at < std::ssize(values); ++at) {
      if (plan_.scores.has_no_value(position, height, at)) values[at] = 0;
    }
  }

  AttentionGeometry g_;
  const TrialPlan& plan_;
  Repeats repeats_;
  const Tensor& input_;
  double scale_;
  bool is_of_keys_;
  Random picks_, members_, random_, of_rows_;
};

Array make_input(const Problem& problem, const TrialPlan& plan, Repeats repeats,
                 const Tensor& input, const Random& random) {
  const AttentionGeometry g = attention_geometry(problem);
  const Random of_trial = random.fork(plan.name);
  const Random own = of_trial.fork(input.name);
  if (input.name == "mask") return generate_mask(input, plan.mask, own);
  if (input.name == "kv_lengths") return generate_lengths(input, g, plan.lengths, own);
  if (input.name == "block_table") return generate_block_table(input, g, own);
  if (input.name != "lse") return RowMaker(problem, plan, repeats, input, of_trial).make();
  // Where it cannot be derived, it at least keeps the weights small.
  Array lse(input.dtype, input.element_count());
  const double usual = plan.form == Form::far ? 150 : 4 * plan.deviation;
  lse.set_each_real([&](int64_t at) { return usual + std::log1p(g.keys) + own.unit(at); });
  return lse;
}

/// The gradient's y and lse are those of its other inputs.
void derive_forward_results(const Problem& problem, Inputs& inputs, const MayChange& may_change) {
  Problem forward = problem;
  forward.inputs.clear();
  forward.outputs = {problem["y"], problem["lse"]};
  Inputs borrowed;
  for (size_t input = 0; input < inputs.size(); ++input) {
    if (is_among(problem.inputs[input].name, {"y", "lse", "dy"})) continue;
    forward.inputs.push_back(problem.inputs[input]);
    borrowed.push_back(
        Array::borrowed(inputs[input].dtype(), inputs[input].size(), inputs[input].data()));
  }
  try {
    std::vector<Expected> results = expect_forward(forward, borrowed, DataKind::exact);
    for (size_t output = 0; output < results.size(); ++output) {
      const size_t input = problem.index_of(forward.outputs[output].name);
      if (may_change(input)) inputs[input] = std::move(results[output].ideal);
    }
  } catch (const Error& error) {
    // A stated length is bad, and the kernel is to say so.
    if (!is_data_fault(error.status())) throw;
  }
}

std::vector<TrialPlan> trial_plans(const Problem& problem) {
  const bool is_backward = problem.find("dy") != nullptr;
  const MaskStyle keeps_all = {MaskPattern::none};
  std::vector<TrialPlan> plans = {
      {.name = "counting", .form = Form::counting, .mask = {.has_biases = false}, .poisons = false},
      {.name = std::string(real_data), .poisons = false},
      {.name = "far from zero", .form = Form::far, .mask = keeps_all}};
  if (is_backward) {
    plans.push_back({.name = "same sign",
                     .form = Form::same_sign,
                     .deviation = 0.5,
                     .lengths = LengthPattern::full,
                     .mask = {MaskPattern::none, false}});
  }
  // The gradient has no maximum to get wrong.
  if (!is_backward || problem.attribute<double>("softcap") != 0) {
    plans.push_back({.name = "peaked", .deviation = 30});
  }
  if (problem.find("mask") != nullptr || problem.find("kv_lengths") != nullptr) {
    plans.push_back({.name = "masked",
                     .lengths = LengthPattern::edges,
                     .mask = {.pattern = MaskPattern::stretches, .may_be_finite = !is_backward}});
  }
  if (is_backward) return plans;
  for (const int pass : {1, 2}) {
    plans.push_back({.name = concat("distant, pass ", pass),
                     .form = Form::distant,
                     .poisons = false,
                     .scores = {.leads_from_the_start = pass == 1}});
  }
  plans.push_back({.name = "NaN", .form = Form::with_nan});
  return plans;
}

}  // namespace

std::vector<DataSet> data_sets(const Problem& problem) {
  const auto maker = [&problem](const TrialPlan& plan, Repeats repeats) {
    return [&problem, plan, repeats](const Tensor& input, const Random& random) {
      return make_input(problem, plan, repeats, input, random);
    };
  };
  std::vector<DataSet> sets;
  for (const TrialPlan& plan : trial_plans(problem)) {
    DataSet& set =
        sets.emplace_back(DataSet{plan.name, DataKind::random, maker(plan, repeats_for(problem))});
    // A case's FLOPs and bytes are those of full sequences.
    set.make_for_timing = maker({.name = plan.name, .lengths = LengthPattern::full}, {});
    set.derive = [&problem, poisons = plan.poisons](Inputs& inputs, const MayChange& may_change) {
      for (const char* name : {"k", "v"}) {
        if (poisons && problem.find("kv_lengths") != nullptr &&
            may_change(problem.index_of(name))) {
          poison_unused_keys(problem, inputs, name);
        }
      }
      if (problem.find("dy") != nullptr) derive_forward_results(problem, inputs, may_change);
    };
  }
  return sets;
}

}  // namespace assay::reference::attention
