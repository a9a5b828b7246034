// How wrong an output could have been without failing: what a pass is worth.
#pragma once

#include <optional>

#include "harness/verdict/series.hpp"

namespace assay::harness {

/// Of one output, over the trials so far. It comes from a sample of the elements, so the true one
/// may be finer, but never coarser.
class Resolution {
 public:
  /// Coarser than this, a check would pass a plainly wrong result.
  static constexpr double coarsest_conclusive = 0.05;

  void add_trial(const reference::Expected& expected, const Contract& contract);
  void add_to_series(const reference::ScaleError& error, DType dtype);
  const Series& series() const { return series_; }

  /// The least relative error in every element that a trial would have failed. 0 if none of them
  /// allows any error. A blank output has only absolute errors; see add_blank_element.
  double value() const;
  /// A type with few values cannot show less than one step, however much that is of a value.
  bool is_conclusive() const { return value() <= coarsest_conclusive || is_within_a_step_; }
  /// Whether each element was zero, infinite or NaN, which no relative error changes.
  bool is_blank() const { return is_blank_; }

 private:
  void add_sample(const reference::Expected& expected, const Contract& contract, int64_t count);
  void add_element(const reference::Expected& expected, const Contract& contract, int64_t index);
  void add_blank_element(const reference::Expected& expected, const Contract& contract,
                         int64_t index);

  Series series_;
  double least_ = reference::infinity;
  std::optional<double> least_of_blanks_;
  bool allows_error_ = false;
  bool is_within_a_step_ = false;
  bool is_blank_ = true;
};

}  // namespace assay::harness
