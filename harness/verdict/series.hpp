// The scale of one output over a series of trials, each of which has too few elements to judge it.
#pragma once

#include <cmath>

#include "reference/bounds/expected.hpp"

namespace assay::harness {

class Series {
 public:
  void add(const reference::ScaleError& error) {
    weights_ += 1 / error.limit;
    score_ += error.factor / error.limit;
  }
  bool passes() const { return std::abs(score_) <= 1; }
  /// The relative error that fits the trials so far.
  double factor() const { return score_ / weights_; }
  /// The greatest such error that passes; infinite with no trial.
  double limit() const { return 1 / weights_; }

 private:
  double weights_ = 0, score_ = 0;
};

}  // namespace assay::harness
