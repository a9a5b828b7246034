#include "reference/bounds/scalar_functions.hpp"

namespace assay::reference {
namespace {

template <auto method, class Float>
Bounded<Float> call_method(const Arithmetic<Float>& arithmetic, const Bounded<Float>& a,
                           const Bounded<Float>& b, const Bounded<Float>& c) {
  if constexpr (requires { (arithmetic.*method)(a); }) {
    return (arithmetic.*method)(a);
  } else if constexpr (requires { (arithmetic.*method)(a, b); }) {
    return (arithmetic.*method)(a, b);
  } else {
    return (arithmetic.*method)(a, b, c);
  }
}

/// Wide enough that no operation on two i64 overflows.
__extension__ using Whole = __int128;

}  // namespace

const std::vector<ScalarFunction>& scalar_functions() {
#define FUNCTION(name, arity, on_integers)                     \
  ScalarFunction {                                             \
#name, arity, call_method < &Arithmetic < double> ::name>, \
        call_method < &Arithmetic < Real> ::name>, on_integers \
  }
#define EXACT(result) []([[maybe_unused]] const int64_t* x) { return static_cast<int64_t>(result); }
  static const std::vector<ScalarFunction> functions = {
      FUNCTION(add, 2, EXACT(Whole{x[0]} + x[1])),
      FUNCTION(sub, 2, EXACT(Whole{x[0]} - x[1])),
      FUNCTION(mul, 2, EXACT(Whole{x[0]} * x[1])),
      FUNCTION(div, 2, EXACT(x[1] == 0 ? 0 : Whole{x[0]} / x[1])),
      FUNCTION(min, 2, EXACT(std::min(x[0], x[1]))),
      FUNCTION(max, 2, EXACT(std::max(x[0], x[1]))),
      FUNCTION(pow, 2, nullptr),
      FUNCTION(eq, 2, EXACT(x[0] == x[1])),
      FUNCTION(ne, 2, EXACT(x[0] != x[1])),
      FUNCTION(lt, 2, EXACT(x[0] < x[1])),
      FUNCTION(le, 2, EXACT(x[0] <= x[1])),
      FUNCTION(gt, 2, EXACT(x[0] > x[1])),
      FUNCTION(ge, 2, EXACT(x[0] >= x[1])),
      FUNCTION(select, 3, EXACT(x[0] != 0 ? x[1] : x[2])),
      FUNCTION(relu, 1, EXACT(std::max<int64_t>(x[0], 0))),
      FUNCTION(neg, 1, EXACT(-Whole{x[0]})),
      FUNCTION(abs, 1, EXACT(x[0] < 0 ? -Whole{x[0]} : x[0])),
      FUNCTION(sign, 1, EXACT(std::clamp<int64_t>(x[0], -1, 1))),
      FUNCTION(square, 1, EXACT(Whole{x[0]} * x[0])),
      FUNCTION(sqrt, 1, nullptr),
      FUNCTION(rsqrt, 1, nullptr),
      FUNCTION(reciprocal, 1, nullptr),
      FUNCTION(exp, 1, nullptr),
      FUNCTION(exp2, 1, nullptr),
      FUNCTION(log, 1, nullptr),
      FUNCTION(log2, 1, nullptr),
      FUNCTION(sin, 1, nullptr),
      FUNCTION(cos, 1, nullptr),
      FUNCTION(erf, 1, nullptr),
      FUNCTION(sigmoid, 1, nullptr),
      FUNCTION(tanh, 1, nullptr),
      FUNCTION(sigmoid2, 1, nullptr),
      FUNCTION(tanh2, 1, nullptr),
      FUNCTION(safelog, 1, nullptr),
      FUNCTION(log1p, 1, nullptr),
      FUNCTION(expm1, 1, nullptr),
      FUNCTION(floor, 1, EXACT(x[0])),
      FUNCTION(round, 1, EXACT(x[0])),
      FUNCTION(silu, 1, nullptr),
      FUNCTION(gelu, 1, nullptr),
      FUNCTION(gelu_tanh, 1, nullptr),
      FUNCTION(is_finite, 1, EXACT(1)),
  };
#undef FUNCTION
#undef EXACT
  return functions;
}

const ScalarFunction* find_scalar_function(std::string_view name) {
  const auto found = std::ranges::find(scalar_functions(), name, &ScalarFunction::name);
  return found == scalar_functions().end() ? nullptr : &*found;
}

int64_t wrap_to(DType dtype, int64_t value) {
  if (!is_integer(dtype)) return value;
  const int spare = 64 - bits_of(dtype);
  const uint64_t top = static_cast<uint64_t>(value) << spare;
  return is_of_kind(dtype, DTypeKind::signed_integer) ? static_cast<int64_t>(top) >> spare
                                                      : static_cast<int64_t>(top >> spare);
}

}  // namespace assay::reference
