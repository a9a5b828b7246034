// cross_entropy and its gradient.
#include "reference/data/generate.hpp"
#include "reference/data/positions.hpp"
#include "reference/defined/built_in.hpp"
#include "reference/products/repeated_rows.hpp"

namespace assay::reference {
namespace {

/// Often at a row's ends, where kernels lose elements. Timed rows are never ignored, since a
/// kernel may skip those.
std::optional<Array> make_labels(const Problem& problem, const Tensor& input,
                                 std::string_view trial, const Random& of_trial) {
  if (input.name != "labels") return std::nullopt;
  const int64_t classes = problem["logits"].shape[1];
  const int64_t ignored = problem.attribute<int64_t>("ignore_index");
  const bool can_ignore = input.dtype == DType::i64 || std::in_range<int32_t>(ignored);
  const Random random = of_trial.fork(input.name), kinds = random.fork("kinds");
  Array labels(input.dtype, input.element_count());
  labels.set_each_bits([&](int64_t row) {
    const int64_t kind = trial == real_data ? -1 : kinds.below(row, 5);
    if (kind == 0 && can_ignore) return ignored;
    const int64_t label = random.below(row, classes);
    return kind == 1 ? label % 3 : kind == 2 ? classes - 1 - label % 3 : label;
  });
  return labels;
}

void check_labels(const Problem& problem, const Inputs& inputs) {
  const Array& labels = inputs[problem.index_of("labels")];
  const int64_t ignored = problem.attribute<int64_t>("ignore_index");
  for (int64_t row = 0; row < labels.size(); ++row) {
    if (labels.integer(row) == ignored) continue;
    check_position(labels.integer(row), problem["logits"].shape[1]);
  }
}

/// A reference for this many logits takes a second of one core.
constexpr int64_t affordable_logits = 1 << 24;

bool has_many_logits(const Problem& problem) {
  return problem["logits"].element_count() >= 4 * affordable_logits &&
         problem["logits"].shape[0] >= 32;
}

/// `expect`, once for each distinct row with its label and dy.
Expect once_for_each_row(const Expect& expect) {
  return [expect](const Problem& problem, const Inputs& inputs, DataKind kind) {
    if (!has_many_logits(problem)) return expect(problem, inputs, kind);
    const int64_t rows = problem["logits"].shape[0];
    RowGroups equal;
    for (const Array& input : inputs) equal = group_rows(input, rows, equal.group_of);
    if (std::ssize(equal.firsts) == rows) return expect(problem, inputs, kind);

    const auto of_firsts = [&](Problem& small, Inputs& few) {
      for (size_t input = 0; input < few.size(); ++input) {
        if (small.inputs[input].name == "logits") continue;
        small.inputs[input].shape.front() = std::ssize(equal.firsts);
        few[input] = rows_of(inputs[input], rows, equal.firsts);
      }
      return std::move(expect(small, few, kind).front());
    };
    return only(expect_by_groups(problem, inputs, "logits", equal, of_firsts));
  };
}

/// Has a large problem draw its rows from a few.
Oracle with_repeated_rows(Oracle oracle) {
  oracle.expect = once_for_each_row(oracle.expect);
  oracle.data_sets = [data_sets = oracle.data_sets](const Problem& problem) {
    if (!has_many_logits(problem)) return data_sets(problem);
    const int64_t distinct = std::max<int64_t>(affordable_logits / problem["logits"].shape[1], 16);
    const auto small = std::make_shared<Problem>(problem);
    for (auto* tensors : {&small->inputs, &small->outputs}) {
      for (Tensor& tensor : *tensors) tensor.shape.front() = distinct;
    }
    std::vector<DataSet> sets = data_sets(*small);
    for (DataSet& set : sets) {
      // The data refer to the problem that they are for.
      set.make = [small, make = set.make](const Tensor& input, const Random& random) {
        return make(input, random);
      };
      if (set.expect) set.expect = once_for_each_row(set.expect);
    }
    repeat_rows(sets, {"logits", "labels", "dy"}, distinct);
    return sets;
  };
  return oracle;
}

}  // namespace

void define_cross_entropy(OracleRegistry& registry) {
  const auto add = [](defined::Builder& builder, const Problem& problem,
                      const std::vector<defined::Value>& inputs) {
    return std::vector{add_cross_entropy(builder, problem, inputs)};
  };
  registry["cross_entropy"] = registry["cross_entropy_backward"] = with_repeated_rows(
      defined::oracle_of({.add = add, .make = make_labels, .check = check_labels}));
}

}  // namespace assay::reference
