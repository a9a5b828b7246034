// The errors that a node adds to those it is given. Nothing here branches, so that loops over it
// become vector code.
#pragma once

#include "reference/defined/rules.hpp"

// The rules join conditions with & and |, which unlike && and || make no branches.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#pragma clang diagnostic ignored "-Wbitwise-conditional-parentheses"
#endif

namespace assay::reference::defined {

/// Of one rounding to nearest, relative to the value's square. It is that of a value just above a
/// power of two, since a kernel that rearranges may round any multiple of the value.
inline double rounding_variance(DType type) { return std::pow(format_of(type).roundoff, 2) / 3; }

/// The same for a rounding to the node's narrow type; 0 if it has none.
inline double narrow_variance(const Node& node) {
  return is_float(node.type) && node.narrow != node.type ? rounding_variance(node.narrow) : 0;
}

template <class Float>
bool is_open(Float variance) {
  return variance == Float{infinity};
}

/// Two shared errors as one. Their sources may differ, so they never cancel.
template <class Float>
Float join_shared(Float a, Float b) {
  return std::copysign(std::abs(a) + std::abs(b), a + b);
}

template <class Float>
Float signed_root(Float shared) {
  return std::copysign(std::sqrt(std::abs(shared)), shared);
}

/// An element before its node's own rounding.
template <class Float>
struct Unrounded {
  Float value;
  Float variance = 0;
  Float shared = 0;
  bool is_open = false;
};

template <class Float>
class Rounding {
 public:
  Rounding(const Node& node, const Contract& contract) {
    if (!is_float(node.type)) return;
    const FloatFormat working = format_of(node.type);
    const FloatFormat narrow = format_of(node.narrow);
    const bool is_narrowed = node.roundings > 0 && node.is_named;
    above_ = is_narrowed ? std::min(narrow.max, working.max) : working.max;
    below_ = node.only_feeds_exp ? infinity : above_;
    if (contract.flushes_subnormals) lost_ = working.min_normal;
    if (node.roundings == 0 && node.is_named) return;  // It only picks among its operands.
    relative_ = rounding_variance(node.type) + node.roundings * narrow_variance(node);
    lost_ = std::max<Float>(
        {lost_, working.min_subnormal, node.roundings > 0 ? narrow.min_subnormal / 2 : 0});
  }

  [[gnu::always_inline]] void store(const Unrounded<Float>& x, const Planes<Float>& to,
                                    int64_t at) const {
    const Float size = std::abs(x.value);
    // Underflow takes from every small value alike, so it is no error of an element's own.
    const Float underflow = size < lost_ ? size : lost_;
    const Float variance = capped(x.variance + relative_ * size * size);
    const Float shared = capped(std::abs(x.shared) + underflow * underflow / 2);
    const Float way = x.shared + std::copysign(underflow * underflow, x.value);
    // Within a factor of two, no error is so wide that it alone could admit an infinity.
    const Float room = (x.value < 0 ? below_ : above_) - size;
    const bool overflows =
        (room < 0) | ((room < size) & (room * room < margin * margin * (variance + shared)));
    const bool is_finite = size < Float{infinity};
    to.value[at] = x.value;
    to.variance[at] = x.is_open | (is_finite & overflows) ? infinity : is_finite ? variance : 0;
    to.shared[at] = is_finite ? std::copysign(shared, way) : 0;
  }

 private:
  /// Far above any number's square, yet its products stay finite: only `is_open` makes infinities.
  static Float capped(Float variance) {
    constexpr Float most = std::is_same_v<Float, double> ? 1e100L : 1e1000L;
    return variance < most ? variance : most;
  }

  Float above_ = infinity, below_ = infinity;  ///< The magnitudes at which it overflows.
  Float relative_ = 0;
  Float lost_ = 0;  ///< The most that underflow takes from a value.
};

/// What a contract and the data allow the additions of a sum of so many terms. Each member
/// gives a variance when it multiplies the square of the sum, the sum of the terms' squares, or
/// the square of the sum of their magnitudes.
struct Accumulation {
  Accumulation(const Node& node, const Contract& contract, DataKind kind, double terms) {
    // Where intermediates must stay in f32, so must partial sums.
    const bool is_declared = narrow_variance(node) > 0 && contract.accumulator &&
                             is_float(*contract.accumulator) &&
                             size_of(*contract.accumulator) < size_of(node.type);
    roundoff = format_of(is_declared ? *contract.accumulator : node.type).roundoff;
    // From left to right, the partial sums wander as far as the first two reach. Their errors have
    // longer tails than a normal law, so a whole roundoff counts for each.
    const double wander = (terms + 4) * roundoff * roundoff;
    own_by_sum = own_by_squares = wander;
    // The worst case needs no margin.
    if (kind == DataKind::arbitrary) own_by_magnitudes = std::pow(terms * roundoff / margin, 2);
    // Tensor cores truncate, and beside 16-bit roundings that is too little to ask about.
    if (contract.truncates || (node.kind == Kind::product && narrow_variance(node) > 0)) {
      shared_by_sum = std::pow(terms * roundoff / 2, 2);
      own_by_squares += shared_by_sum;
    }
    if (contract.fast_math) {
      // About eight partial sums in 16 bits, as from a split sum or a warp's shuffles.
      own_by_sum += 3 * narrow_variance(node);
      own_by_squares += 8 * narrow_variance(node);
    }
    if (contract.operand_bits > 0) {
      // Cutting a factor takes up to this much of it, always toward zero.
      const double cut = std::ldexp(2.0, -contract.operand_bits);
      cut_by_squares = cut_by_sum = cut * cut;
    }
  }

  double roundoff;
  double own_by_sum, own_by_squares;
  double own_by_magnitudes = 0;
  double shared_by_sum = 0;
  double cut_by_squares = 0, cut_by_sum = 0;  ///< Only where the terms are products.
};

}  // namespace assay::reference::defined
