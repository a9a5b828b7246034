// add: floats round once, plain integers wrap, and quantized operands are rescaled.
#include "reference/scaled_data.hpp"
#include "reference/scaled_sum.hpp"

namespace assay::reference {
namespace {

struct Addends {
  Operand a, b;
  BroadcastIndex a_index, b_index;

  std::array<Term, 2> operator()(int64_t index, double output_scale) const {
    return {term_of(a, a_index(index), 1, output_scale),
            term_of(b, b_index(index), 1, output_scale)};
  }
};

Expected add_integers(const Addends& addends, const Tensor& y) {
  Array ideal(y.dtype, y.element_count());
  parallel_each(ideal.size(), [&](int64_t index) {
    ideal.set_bits(index, addends.a.array().bits(addends.a_index(index)) +
                              addends.b.array().bits(addends.b_index(index)));
  });
  return {std::move(ideal)};
}

/// A sum that is rounded to at least 2p + 2 bits and then to p is correctly rounded. That holds of
/// double for every shorter type and of f32 for the 16-bit ones, so no kernel needs a bound.
Expected add_floats(const Addends& addends, const Tensor& y) {
  const auto sum_at = [addends](int64_t index) {
    return addends.a.array().real(addends.a_index(index)) +
           addends.b.array().real(addends.b_index(index));
  };
  Array ideal(y.dtype, y.element_count());
  parallel_each(ideal.size(), [&](int64_t index) { ideal.set_real(index, sum_at(index)); });
  return {std::move(ideal), Store(y), [addends, sum_at](int64_t index, const Contract& contract) {
            Estimate estimate{.value = sum_at(index)};
            for (const Term& term : addends(index, 1)) {
              if (term.may_be_flushed && contract.flushes_subnormals) {
                estimate.bound += std::abs(term.value);
              }
            }
            return estimate;
          }};
}

Expected expect_add(const Problem& problem, const Inputs& inputs) {
  const Tensor& y = problem["y"];
  const Addends addends{{problem, inputs, "a"},
                        {problem, inputs, "b"},
                        {problem["a"].shape, y.shape},
                        {problem["b"].shape, y.shape}};
  const bool plain = std::ranges::all_of(problem.inputs, [&](const Tensor& input) {
    return input.dtype == y.dtype && !input.quantization && !y.quantization;
  });
  if (!plain) return expect_scaled_sum(problem, y, Store::Mode::nearest, addends);
  return is_float(y.dtype) ? add_floats(addends, y) : add_integers(addends, y);
}

}  // namespace

void define_add(OracleRegistry& registry) {
  registry["add"] = {[](const Problem& problem) { return scaled_data_sets(problem, 1); },
                     [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
                       return only(expect_add(problem, inputs));
                     }};
}

}  // namespace assay::reference
