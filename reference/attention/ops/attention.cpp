// attention and attention_backward.
#include "reference/attention/data.hpp"
#include "reference/attention/expect.hpp"

namespace assay::reference {
namespace {

/// An op with nothing to write does not run, so it reads no length either.
Expect unless_outputs_are_empty(Expect expect) {
  return [expect = std::move(expect)](const Problem& problem, const Inputs& inputs, DataKind kind) {
    std::vector<Expected> empty;
    for (const Tensor& output : problem.outputs) {
      if (output.element_count() > 0) return expect(problem, inputs, kind);
      empty.push_back({Array(output.dtype, 0), Store(output)});
    }
    return empty;
  };
}

}  // namespace

void define_attention(OracleRegistry& registry) {
  registry["attention"] = {attention::data_sets,
                           unless_outputs_are_empty(attention::expect_forward),
                           attention::forward_bytes};
  registry["attention_backward"] = {attention::data_sets,
                                    unless_outputs_are_empty(attention::expect_backward),
                                    attention::backward_bytes};
}

}  // namespace assay::reference
