// fill: the value, converted as `cast` or `quantize` would convert an f64 or an i64.
#include "reference/bounds/scaled_sum.hpp"

namespace assay::reference {
namespace {

Expected expect_fill(const Problem& problem) {
  const Tensor& y = problem["y"];
  const Real value = is_float(y.dtype) || y.quantization
                         ? static_cast<Real>(problem.attribute<double>("value"))
                         : static_cast<Real>(problem.attribute<int64_t>("value"));
  Expected expected =
      expect_scaled_sum(problem, y, Store::Mode::nearest, [value](int64_t, double output_scale) {
        return std::array{Term{.value = value, .divisor = output_scale}};
      });
  if (!y.quantization) {
    expected.estimate = [estimate = estimate_conversion(value, y.dtype)](int64_t, const Contract&) {
      return estimate;
    };
  }
  return expected;
}

}  // namespace

void define_fill(OracleRegistry& registry) {
  // With no input to make, a second trial only moves y and changes its poison.
  registry["fill"] = {[](const Problem& /*problem*/) {
                        return std::vector<DataSet>{{std::string(real_data)}, {"again"}};
                      },
                      [](const Problem& problem, const Inputs& /*inputs*/, DataKind /*kind*/) {
                        return only(expect_fill(problem));
                      }};
}

}  // namespace assay::reference
