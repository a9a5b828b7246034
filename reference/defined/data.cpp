#include "reference/defined/data.hpp"

#include "reference/defined/analysis.hpp"
#include "reference/defined/disagreeing_logits.hpp"
#include "reference/defined/distant_keys.hpp"
#include "reference/defined/draws.hpp"
#include "reference/defined/expect.hpp"
#include "reference/defined/lowering.hpp"
#include "reference/defined/spikes.hpp"

namespace assay::reference::defined {
namespace {

/// Where many elements are alike, so are their roundings, and a mean of errors shows nothing.
enum class Judged { as_a_whole, by_element };

/// Makes a float input.
using MakeFloats =
    std::function<Array(const Tensor& input, const Draws& draws, const Random& trial)>;

/// From `value_at(draws, index)`.
template <class ValueAt>
MakeFloats each_float(ValueAt value_at) {
  return [=](const Tensor& input, const Draws& draws, const Random& /*trial*/) {
    return generate(input, [&](int64_t index) { return value_at(draws, index); });
  };
}

MakeFloats activations_times(double scale) {
  return each_float([=](const Draws& draws, int64_t index) {
    return draws.ordinary(index) * (draws.role().is_activation ? scale : 1);
  });
}

/// Ties and zeros; and one row of padding, which is all zeros.
double whole_number(const Draws& draws, int64_t index) {
  const Random& random = draws.of_elements();
  const bool is_padding = draws.role().is_activation && draws.row(index) == 2;
  const double whole =
      is_padding ? 0 : random.sign(index) * static_cast<double>(random.below(index, 4));
  return binade_of(draws.role().scale) * (draws.role().is_positive ? std::abs(whole) + 1 : whole);
}

double of_one_sign(const Draws& draws, int64_t index) {
  return draws.role().coherent_scale * std::abs(draws.noise(index));
}

double far_from_zero(const Draws& draws, int64_t index) {
  const Role& role = draws.role();
  if (role.is_positive || role.far_mean == 0) return draws.ordinary(index);
  return role.scale * (draws.row_sign(index) * role.far_mean + draws.noise(index) / 2);
}

double masked_logit(const Draws& draws, int64_t index) {
  return draws.role().is_free_logit() && draws.is_masked(index) ? -infinity : draws.ordinary(index);
}

/// A row's leader is at the end that Draws::is_masked spares.
double distant_logit(const Draws& draws, int64_t index) {
  if (!draws.role().is_free_logit()) return draws.ordinary(index);
  const DistantScores scores{.leads_from_the_start = draws.row(index) % 2 == 1};
  return DistantScores::size * scores.score(draws.position(index), draws.row_length()) *
         (1 + draws.noise(index) / 64) / draws.role().logit_gain;
}

MakeFloats disagreeing(const DisagreeingLogits& logits, const Problem& problem, double size) {
  return [=, &problem](const Tensor& input, const Draws& draws, const Random& trial) {
    return logits.make(static_cast<int>(problem.index_of(input.name)), input, draws, trial, size);
  };
}

/// From row to row, the mean is from a few times the spread up to 2^most_bits times.
MakeFloats large_means(int most_bits) {
  return each_float([=](const Draws& draws, int64_t index) {
    if (!draws.role().is_activation) return draws.ordinary(index);
    const int64_t row = draws.row(index);
    const int64_t bits = std::max<int64_t>(most_bits - (row / 2 + 2) % 7, 2);
    const double mean =
        draws.row_sign(index) * power_of_two(bits) * (1 + draws.of_rows().unit(~row)) / 2;
    // This keeps the squares within f16.
    return (mean + draws.noise(index)) * power_of_two(std::min<int64_t>(7 - bits, 0));
  });
}

/// Each matrix is nearly a column times a row, and axes of one extent share theirs. The terms of a
/// sum then agree, so that its roundings average out, and a wrong scale does not.
Array low_rank(const Tensor& input, const Draws& draws, const Random& trial) {
  if (input.rank() < 2 || draws.role().is_positive)
    return activations_times(1)(input, draws, trial);
  const auto factor_along = [&](int axis) {
    return [at = axis_index(input.shape, axis),
            random = trial.fork(concat(input.shape[axis]))](int64_t index) {
      return random.sign(at(index)) * (0.5 + 0.8 * random.unit(at(index)));
    };
  };
  const auto down = factor_along(input.rank() - 2), across = factor_along(input.rank() - 1);
  return generate(input, [&](int64_t index) {
    return draws.role().coherent_scale * (down(index) * across(index) + draws.noise(index) / 4);
  });
}

/// Few, so that most rows stay finite, and show a NaN that spreads.
Array with_nans(const Tensor& input, const Draws& draws, const Random& trial) {
  Array array = activations_times(1)(input, draws, trial);
  const Random places = draws.of_elements().fork("places");
  const int64_t count =
      draws.role().is_activation ? std::min<int64_t>(ceil_div(array.size(), 64), 3) : 0;
  for (int64_t at = 0; at < count; ++at)
    array.set_real(places.below(at, array.size()), not_a_number);
  return array;
}

Expect expect_by_element(const std::shared_ptr<const Graph>& graph) {
  return [graph](const Problem& problem, const Inputs& inputs, DataKind kind) {
    std::vector<Expected> all = expect_outputs(problem, graph, inputs, kind);
    for (Expected& expected : all) {
      expected.overall_fault = nullptr;
      expected.overall_resolution = nullptr;
    }
    return all;
  };
}

class TrialMaker {
 public:
  TrialMaker(const Problem& problem, const std::shared_ptr<const Graph>& graph)
      : problem_(problem),
        graph_(graph),
        roles_(std::make_shared<const std::vector<Role>>(roles_of(*graph, problem))) {}

  std::vector<DataSet> run() && {
    using enum Judged;
    add("whole numbers", by_element, each_float(whole_number), Integers::repeated);
    add(std::string(real_data), as_a_whole, activations_times(1));
    for (size_t input = 0; input < roles_->size(); ++input) {
      if (!may_be_large(problem_.inputs[input], (*roles_)[input])) continue;
      add("large integers", by_element, activations_times(1), Integers::large);
      break;
    }
    if (!any_role(&Role::is_activation)) return std::move(sets_);

    const bool has_sums = has_kind(Kind::sum) || has_kind(Kind::scan);
    add_spikes();
    if (has_sums || has_kind(Kind::product) || has_kind(Kind::scatter))
      add("same sign", as_a_whole, each_float(of_one_sign), Integers::repeated);
    if (has_kind(Kind::product)) add("low rank", as_a_whole, low_rank);
    add_sizes();
    if (has_sums) add(std::string(large_mean_data), as_a_whole, large_means(mean_bits()));
    if (any_role([](const Role& role) { return role.far_mean > 0; }))
      add("far from zero", by_element, each_float(far_from_zero));
    if (any_role(&Role::is_logit) ||
        std::ranges::count(problem_.inputs, DType::boolean, &Tensor::dtype) > 0) {
      add("masked", by_element, each_float(masked_logit), Integers::masks);
    }
    add_series();
    add_distant_scores();
    add("NaN", by_element, with_nans);
    return std::move(sets_);
  }

 private:
  template <class Test>
  bool any_role(const Test& test) const {
    return std::ranges::any_of(*roles_, test);
  }
  template <class Test>
  bool any_node(const Test& test) const {
    return std::ranges::any_of(graph_->nodes, test);
  }
  bool has_kind(Kind kind) const {
    return std::ranges::count(graph_->nodes, kind, &Node::kind) > 0;
  }

  void add(const std::string& name, Judged judged, const MakeFloats& floats,
           Integers style = Integers::ordinary) {
    const bool gives_floats =
        std::ranges::any_of(problem_.outputs, [](const Tensor& y) { return is_float(y.dtype); });
    DataSet& set = sets_.emplace_back(DataSet{name});
    // The roles point into the graph.
    set.make = [=, &problem = problem_, graph = graph_, roles = roles_](const Tensor& input,
                                                                        const Random& random) {
      const Role& role = (*roles)[problem.index_of(input.name)];
      const Random trial = random.fork(name);
      if (role.reader != nullptr) {
        const std::vector<DataSet> own = oracle_for(role.reader->op).data_sets(*role.reader);
        return std::ranges::find(own, real_data, &DataSet::name)
            ->make(role.reader->inputs[role.operand], trial);
      }
      const Draws draws(input, role, trial);
      return is_float(input.dtype) ? floats(input, draws, trial)
                                   : draw_integers(input, draws, style, gives_floats);
    };
    if (judged == Judged::by_element) set.expect = expect_by_element(graph_);
  }

  /// In bf16, a result with few rows behind it is too rough for one trial to show a wrong scale.
  int series_length() const {
    constexpr double enough_draws = 8;
    constexpr int64_t affordable_elements = 1 << 22;
    const auto rounds_to_bf16 = [](const Node& node) {
      return node.roundings > 0 && node.narrow == DType::bf16 && node.function != "copy";
    };
    const auto is_large = [](const Node& node) { return node.size > affordable_elements; };
    if (!any_node(rounds_to_bf16) || any_node(is_large)) return 1;
    double draws = enough_draws;
    for (const Output& output : graph_->outputs)
      draws = std::min(draws, draws_behind(*graph_, output.node).shared);
    return static_cast<int>(std::ceil(enough_draws / draws));
  }

  void add_series() {
    const std::optional<DisagreeingLogits> logits = DisagreeingLogits::of(*graph_, *roles_);
    const int series = series_length();
    if (series == 1 && !logits) return;
    const std::string name = logits ? "disagreeing" : "resized";
    for (int pass = 0; pass < series; ++pass) {
      // These fill a binade, so that like results round differently.
      const double size = std::exp2(static_cast<double>(pass) / series);
      add(series == 1 ? name : concat(name, ", pass ", pass + 1), Judged::as_a_whole,
          logits ? disagreeing(*logits, problem_, size) : activations_times(size));
      sets_.back().expect = [graph = graph_, series](const Problem& problem, const Inputs& inputs,
                                                     DataKind kind) {
        return expect_outputs(problem, graph, inputs, kind, series);
      };
    }
  }

  void add_distant_scores() {
    // Where the definition itself masks with such a number, -infinity serves as well.
    const auto is_finite_mask = [](const Node& node) {
      return node.kind == Kind::constant && node.constant <= -1e3 &&
             node.constant > -2 * DistantScores::size;
    };
    if (any_node(is_finite_mask)) return;
    const auto add_pass = [&](const std::string& name, const MakeFloats& floats, Integers style) {
      add(name, Judged::by_element, floats, style);
      sets_.back().expect =
          expect_by_element(std::make_shared<const Graph>(for_distant_scores(*graph_)));
    };
    const std::optional<DistantKeys> keys = DistantKeys::of(*graph_);
    if (!keys) {
      if (any_role(&Role::is_free_logit))
        add_pass("distant", each_float(distant_logit), Integers::masks);
      return;
    }
    for (const int pass : {1, 2}) {
      const auto make = [keys = *keys, pass, &problem = problem_](
                            const Tensor& input, const Draws& draws, const Random& trial) {
        Array array = activations_times(1)(input, draws, trial);
        keys.shape(static_cast<int>(problem.index_of(input.name)), draws,
                   {.leads_from_the_start = pass == 1}, array);
        return array;
      };
      add_pass(concat("distant, pass ", pass), make, Integers::masks);
    }
  }

  void add_sizes() {
    const bool is_f16 = case_type(problem_) == DType::f16;
    add("small", Judged::by_element, activations_times(0x1p-9));
    // As an epsilon of 1e-12 is. In f16 the squares of such values are 0.
    const auto is_tiny = [](const Node& node) {
      return node.kind == Kind::constant && node.constant > 0 && node.constant < 1e-7;
    };
    if (!is_f16 && any_node(is_tiny)) add("tiny", Judged::by_element, activations_times(0x1p-24));
    const auto saturates = [](const Node& node) {
      return is_among(node.function, {"exp", "exp2", "expm1", "tanh", "sigmoid", "erf", "silu",
                                      "gelu", "gelu_tanh"});
    };
    if (any_node(saturates)) add("wide", Judged::as_a_whole, activations_times(6));
    // Where a kernel may round to f16, the squares stay within it.
    add("large", Judged::by_element, activations_times(is_f16 && is_narrow(*graph_) ? 40 : 128));
  }

  /// As many as leave some of the spread above the allowed rounding.
  int mean_bits() const {
    const int precision = format_of(case_type(problem_)).precision;
    if (is_narrow(*graph_)) return precision - 4;
    return precision < 16 ? precision - 1 : precision * 5 / 8;
  }

  void add_spikes() {
    const std::vector<Spikes> all = Spikes::of(*graph_);
    for (const Spikes& spikes : all) {
      const auto make = [spikes, &problem = problem_, roles = roles_](
                            const Tensor& input, const Draws& draws, const Random& trial) {
        const Role& role = draws.role();
        const auto own = static_cast<int>(problem.index_of(input.name));
        const auto scaled = [&](double value) {
          return role.scale * (role.is_positive ? std::abs(value) : value);
        };
        const std::pair floor = spikes.floor(own);
        Array array = generate(input, [&](int64_t index) {
          return scaled(floor.first * draws.noise(index) + floor.second);
        });
        std::vector<Draws> of_inputs;
        for (const Tensor& other : problem.inputs)
          of_inputs.emplace_back(other, (*roles)[of_inputs.size()], trial);
        spikes.raise(
            own, [&](int other, int64_t index) { return of_inputs[other].noise(index); }, trial,
            [&](int64_t index, double value) { array.set_real(index, scaled(value)); });
        return array;
      };
      add(all.size() == 1 ? "spikes" : concat("spikes, pass ", &spikes - all.data() + 1),
          Judged::by_element, make);
    }
  }

  const Problem& problem_;
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const std::vector<Role>> roles_;
  std::vector<DataSet> sets_;
};

}  // namespace

std::vector<DataSet> data_sets_of(const Problem& problem,
                                  const std::shared_ptr<const Graph>& graph) {
  return TrialMaker(problem, graph).run();
}

}  // namespace assay::reference::defined
