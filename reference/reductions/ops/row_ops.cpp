// The norms, cross-entropy and cumsum: chains of steps, in f32 but for the roundings that they
// name.
#include "reference/data/generate.hpp"
#include "reference/data/positions.hpp"
#include "reference/defined/built_in.hpp"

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

}  // namespace

void define_row_ops(OracleRegistry& registry) {
  using defined::Builder;
  using Values = std::vector<defined::Value>;
  for (const char* op : {"rms_norm", "layer_norm", "rms_norm_backward", "layer_norm_backward"}) {
    registry[op] =
        defined::oracle_of({[](Builder& builder, const Problem& problem, const Values& inputs) {
          return add_norm(builder, problem, inputs, true);
        }});
  }
  registry["cross_entropy"] = registry["cross_entropy_backward"] =
      defined::oracle_of({.add =
                              [](Builder& builder, const Problem& problem, const Values& inputs) {
                                return Values{add_cross_entropy(builder, problem, inputs)};
                              },
                          .make = make_labels,
                          .check = check_labels});
  registry["cumsum"] =
      defined::oracle_of({[](Builder& builder, const Problem& problem, const Values& inputs) {
        return Values{add_scan(builder, problem, inputs.front())};
      }});
}

}  // namespace assay::reference
