// cast: multiplies by alpha, then rounds to a float or truncates to an integer.
#include "reference/bounds/scaled_sum.hpp"
#include "reference/data/generate.hpp"
#include "reference/data/scaled_data.hpp"

namespace assay::reference {
namespace {

Expected expect_cast(const Problem& problem, const Inputs& inputs) {
  const Operand x(problem, inputs, "x");
  const Tensor& y = problem["y"];
  const double alpha = problem.attribute<double>("alpha");
  const bool overflows = is_fp8(y.dtype) && !problem.attribute<bool>("saturate");
  const Store::Mode mode = overflows ? Store::Mode::overflow : Store::Mode::truncate;
  Expected expected =
      expect_scaled_sum(problem, y, mode, [x, alpha](int64_t index, double output_scale) {
        return std::array{term_of(x, index, alpha, output_scale)};
      });
  if (alpha != 1 && overflows && !format_of(y.dtype).has_infinity) {
    // No interval reaches NaN, which the rounding of the product may tip a result into.
    expected.estimate = [plain = expected.estimate, store = expected.store](
                            int64_t index, const Contract& contract) {
      Estimate estimate = plain(index, contract);
      if (std::isnan(store(index, std::abs(estimate.value) + estimate.bound))) {
        estimate.also_accepts = std::max(estimate.also_accepts, AlsoAccepts::nan);
      }
      return estimate;
    };
  }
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

/// Each number of an 8-bit float, the tie above it, and both sides of that tie. Those lie so near
/// that a cast by way of a 16-bit float rounds them twice. The last tie is where it overflows.
Array around_fp8_ties(const Tensor& input, DType output, double alpha, const Random& random) {
  const Array codes = random_bits({.dtype = output, .shape = input.shape}, random.fork("codes"));
  const Random tops = random.fork("tops");
  return generate(input, [&](int64_t index) {
    const bool is_top = tops.below(index, 8) == 0 || !std::isfinite(codes.real(index));
    const double below = is_top ? format_of(output).max : std::abs(codes.real(index));
    constexpr std::array parts{0.0, 0.5, 0.5 - 0x1p-14, 0.5 + 0x1p-14, 0.4375, 0.5625};
    const double part = parts[random.below(index, std::ssize(parts))];
    return tops.sign(index) * (below + part * gap_beside(output, below, true)) / alpha;
  });
}

std::vector<DataSet> cast_data(const Problem& problem) {
  const double alpha = problem.attribute<double>("alpha");
  std::vector<DataSet> sets = scaled_data_sets(problem, alpha);
  if (const DType output = problem["y"].dtype; is_fp8(output) && alpha != 0) {
    sets.push_back({"whole range", DataKind::arbitrary, [=](const Tensor& x, const Random& random) {
                      return around_fp8_ties(x, output, alpha, random.fork("whole range"));
                    }});
  }
  return sets;
}

}  // namespace

void define_cast(OracleRegistry& registry) {
  registry["cast"] = {cast_data,
                      [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
                        return only(expect_cast(problem, inputs));
                      }};
}

}  // namespace assay::reference
