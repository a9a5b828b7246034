// cast: multiplies by alpha, then rounds to a float or truncates to an integer.
#include "reference/scaled_data.hpp"
#include "reference/scaled_sum.hpp"

namespace assay::reference {
namespace {

Expected expect_cast(const Problem& problem, const Inputs& inputs) {
  const Operand x(problem, inputs, "x");
  const Tensor& y = problem["y"];
  const double alpha = problem.attribute<double>("alpha");
  Expected expected = expect_scaled_sum(problem, y, Store::Mode::truncate,
                                        [x, alpha](int64_t index, double output_scale) {
                                          return std::array{term_of(x, index, alpha, output_scale)};
                                        });
  if (alpha != 1) return expected;

  // With nothing to multiply, the one extra rounding allowed is through f32 to a 16-bit float.
  const bool may_round_twice = is_float(y.dtype) && size_of(y.dtype) == 2;
  expected.estimate = [x, may_round_twice](int64_t index, const Contract& contract) {
    Estimate estimate{.value = x.centred(index)};
    const Real in_f32 = round_to(DType::f32, estimate.value);
    if (may_round_twice && std::isfinite(in_f32))
      estimate.bound = std::abs(in_f32 - estimate.value);
    if (contract.flushes_subnormals && x.is_subnormal(index)) {
      estimate.bound = std::abs(estimate.value);
    }
    return estimate;
  };
  return expected;
}

}  // namespace

void define_cast(OracleRegistry& registry) {
  registry["cast"] = {[](const Problem& problem) {
                        return scaled_data_sets(problem, problem.attribute<double>("alpha"));
                      },
                      [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
                        return only(expect_cast(problem, inputs));
                      }};
}

}  // namespace assay::reference
