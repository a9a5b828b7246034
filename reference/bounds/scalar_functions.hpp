// The elementwise functions by name, for their own oracles and for fused expressions.
#pragma once

#include <string_view>
#include <vector>

#include "reference/bounds/bounded.hpp"

namespace assay::reference {

struct ScalarFunction {
  /// Arguments past the arity are not read.
  template <class Float>
  using OnFloats = Bounded<Float> (*)(const Arithmetic<Float>&, const Bounded<Float>&,
                                      const Bounded<Float>&, const Bounded<Float>&);
  /// On sign-extended values; `wrap_to` the result's type afterwards.
  using OnIntegers = int64_t (*)(const int64_t* arguments);

  std::string_view name;
  int arity;
  OnFloats<double> on_doubles;
  OnFloats<Real> on_long_doubles;
  OnIntegers on_integers;  ///< Null for a function of floats only.

  template <class Float>
  Bounded<Float> operator()(const Arithmetic<Float>& arithmetic, const Bounded<Float>& a,
                            const Bounded<Float>& b, const Bounded<Float>& c = {}) const {
    if constexpr (std::is_same_v<Float, double>) {
      return on_doubles(arithmetic, a, b, c);
    } else {
      return on_long_doubles(arithmetic, a, b, c);
    }
  }
};

const std::vector<ScalarFunction>& scalar_functions();
/// Null if there is none.
const ScalarFunction* find_scalar_function(std::string_view name);

/// The value of an integer type that has the same low bits.
int64_t wrap_to(DType dtype, int64_t value);

}  // namespace assay::reference
