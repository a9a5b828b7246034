// How long each model takes, from the times and counts of its layers, and where that time goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/record/run.hpp"

namespace assay::harness {

/// One model on one backend. It points into the run.
struct ModelTotal {
  std::string model;
  std::string backend;
  /// Each layer's default algorithm, or if one is not timed, each layer's fastest.
  /// The costliest comes first.
  std::vector<const Result*> layers;
  bool is_of_defaults = true;
  double saving_us = 0;  ///< By taking each layer's fastest algorithm.
  int64_t untimed_layers = 0;

  static double cost_us(const Result& layer) {
    return *layer.timing.time_us * static_cast<double>(*layer.count);
  }
  double total_us() const;
  /// As in "48 layers take 1.20 ms by default, and 1.05 ms on the fastest algorithms".
  std::string summary() const;
};

/// Of a `bench` run. A model is the cases with a `count` whose ids agree up to the last slash, and
/// in their swept values.
std::vector<ModelTotal> model_totals(const RunRecord& run);

}  // namespace assay::harness
