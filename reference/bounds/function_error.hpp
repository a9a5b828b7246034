// How far a kernel's elementary functions may be from the real ones.
#pragma once

#include <cmath>
#include <string_view>

namespace assay::reference {

/// The parts add up. Those that grow with the argument are for each unit of its magnitude.
struct FunctionError {
  double ulps = 0;
  double ulps_by_argument = 0;
  double absolute = 0;
  double absolute_by_argument = 0;

  /// `ulp` is relative: twice the roundoff.
  template <class Float>
  Float at(Float argument, Float result, Float ulp) const {
    const Float size = std::abs(argument) < 0x1p100 ? std::abs(argument) : 0;
    return (ulps + ulps_by_argument * size) * ulp * std::abs(result) + absolute +
           absolute_by_argument * size;
  }
};

/// What OpenCL's full profile allows, which also covers CUDA's library. With `is_fast`, also what
/// CUDA documents for its f32 intrinsics, and for the usual ways to build one from another.
constexpr FunctionError function_error(std::string_view name, bool is_fast = false) {
  const double fast = is_fast ? 1 : 0;
  // __expf multiplies by log2(e) first: 2 + 1.173 |x| ulps.
  const double by_exponent = fast * 1.173;
  // tanh.approx has a relative error of 2^-11; 2 / (1 + exp(-2x)) - 1 has an absolute one.
  const double tanh_ulps = fast * 0x1p12;
  if (name == "div" || name == "reciprocal") return {2.5};
  if (name == "sqrt" || name == "exp2") return {3};
  if (name == "rsqrt") return {2 + fast * 2};
  if (name == "exp") return {3, by_exponent};
  if (name == "log" || name == "log2" || name == "safelog") return {3, 0, fast * 0x1p-21};
  // Only fast math may take them as log(1 + x) and exp(x) - 1, which lose a small x.
  if (name == "log1p") return {3, 0, fast * 0x1p-21};
  if (name == "expm1") return {3 + fast * 3, 2 * by_exponent, fast * 0x1p-21};
  // 2^-21.19 up to pi, and beyond that the error of reducing the argument in f32.
  if (name == "sin" || name == "cos") return {4, 0, fast * 0x1p-21, fast * 0x1p-22};
  if (name == "tanh") return {5 + tanh_ulps, 0, fast * 0x1p-21};
  // The constant and the product each round, and tanh does not magnify a relative error.
  if (name == "tanh2") return {6 + tanh_ulps, 0, fast * 0x1p-21};
  // An exponential, a sum and a quotient; or (1 + tanh(x / 2)) / 2.
  if (name == "sigmoid" || name == "sigmoid2") return {6, by_exponent, fast * 0x1p-12};
  if (name == "erf") return {16, 0, fast * 0x1p-21};
  if (name == "pow") return {16};
  return {};
}

/// __powf is exp2(y * log2(x)), with the errors of both.
template <class Float>
double power_ulps(Float x, Float y, bool is_fast) {
  const Float exponent = is_fast ? std::abs(y) * (2 + 2 * std::abs(std::log2(std::abs(x)))) : 0;
  return function_error("pow").ulps + (std::isfinite(exponent) ? static_cast<double>(exponent) : 0);
}

}  // namespace assay::reference
