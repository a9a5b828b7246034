// What an output should hold, and how far a right kernel may be from that.
#pragma once

#include <functional>
#include <span>

#include "assay/algorithm.hpp"
#include "reference/arrays/array.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::reference {

/// The last steps of an op: activation, the one rounding, the zero point and saturation.
/// It never decreases, so it maps an interval of real results to an interval of stored ones.
class Store {
 public:
  /// An 8-bit float saturates, but with `overflow` it becomes infinite, or NaN if it cannot.
  enum class Mode { nearest, relu, truncate, overflow };

  Store() = default;
  explicit Store(const Tensor& output, Mode mode = Mode::nearest)
      : output_(&output), mode_(mode), channel_(quantization_index(output)) {}

  /// The real value of one stored step; 1 unless the output is quantized.
  double scale(int64_t index) const {
    return output_->quantization ? output_->scale(channel_(index)) : 1;
  }
  /// What the element holds when the real result is `steps` times its scale.
  Real operator()(int64_t index, Real steps) const {
    return round_to(output_->dtype, before_conversion(index, steps));
  }
  /// The same, but for a rounding and saturation that Array::set_value does.
  Real before_conversion(int64_t index, Real steps) const;
  /// How far `steps` is from the nearest real result that is stored as `stored`.
  Real distance(int64_t index, Real steps, Real stored) const;
  bool is_relu() const { return mode_ == Mode::relu; }

 private:
  const Tensor* output_ = nullptr;
  Mode mode_ = Mode::nearest;
  AxisIndex channel_;
};

/// What passes beside the bound, where right kernels differ. Each includes the one before.
enum class AlsoAccepts { none, nan, nan_or_infinity, anything };

struct Estimate {
  Real value = 0;  ///< What goes into the Store.
  Real bound = 0;  ///< On a right kernel's error in `value`.
  AlsoAccepts also_accepts = AlsoAccepts::none;
  double largest_term = 0;  ///< Of a sum of products, to describe a failure.
};

/// A quick stand-in for the Estimate of a float element, which never flatters a kernel. It can
/// show that an element passes and is not the worst; any other gets its Estimate.
struct FastEstimate {
  double value = 0;
  double uncertainty = 0;  ///< How far the Estimate's value may be from this one.
  double bound = 0;        ///< At most the Estimate's. 0 or NaN shows nothing.

  static FastEstimate of(const Estimate& estimate) {
    return {static_cast<double>(estimate.value), 0, static_cast<double>(estimate.bound)};
  }
};
/// At most `block_length` elements.
using Indices = std::span<const int64_t>;

/// What one trial of a series shows of a result's scale. The result is wrong if the sum of
/// `factor / limit` over the series is beyond 1.
struct ScaleError {
  double factor = 0;  ///< The relative error that fits its elements best.
  double limit = infinity;
};

/// Refers to the problem and the inputs that it came from.
struct Expected {
  Array ideal;
  Store store;
  /// Asked only where a result differs from `ideal`. If empty, the bits must be equal.
  std::function<Estimate(int64_t index, const Contract&)> estimate;
  /// Optional, where right results lie apart: whether one within the bound is among them.
  std::function<bool(int64_t index, const Contract&, Real stored)> confirms;
  /// Optional: what is wrong with a whole result of which every element passes, or nothing.
  std::function<std::string(const Array& got, const Contract&)> overall_fault;
  /// Optional: the least relative error, made in every element, that `overall_fault` would find.
  std::function<double(const Contract&)> overall_resolution;
  /// Optional: a FastEstimate of each element, faster than `estimate`.
  std::function<void(Indices, const Contract&, FastEstimate*)> fast_estimate;
  /// Optional, in a series.
  std::function<ScaleError(const Array& got, const Contract&)> scale_error;
};

struct ElementCheck {
  bool passed;
  double error_ratio;  ///< The error beyond the Store's one rounding, over the bound.
};

/// `got` passes if store(value - bound) <= got <= store(value + bound).
ElementCheck check_element(const Expected& expected, const Array& got, int64_t index,
                           const Contract& contract);

}  // namespace assay::reference
