// cast: multiplies by alpha, then rounds to a float or truncates to an integer.
#include "reference/bounds/scaled_sum.hpp"
#include "reference/data/scaled_data.hpp"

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

  expected.estimate = [x, dtype = y.dtype](int64_t index, const Contract& contract) {
    Estimate estimate = estimate_conversion(x.centred(index), dtype);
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
