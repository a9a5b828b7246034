// Evaluates a Graph a few rows at a time, so that memory holds no large intermediate whole.
#pragma once

#include "reference/defined/rules.hpp"

namespace assay::reference::defined {

/// Nodes that are computed together, slice by slice. Each is cut into `rows` equal parts, and a
/// part needs only the same part of the others, and nodes that earlier stages have stored.
struct Stage {
  std::vector<int> nodes;  ///< Ascending. The last is the result.
  int64_t rows = 1;
  int64_t rows_in_slice = 1;
};

class Schedule {
 public:
  /// `results` are the nodes that `run` hands out; no node reads them.
  Schedule(const Graph& graph, const std::vector<int>& results);

  /// Calls `take(node, planes, count)`, on any thread, with each slice of each result.
  template <class Float>
  void run(const Inputs& inputs, const Contract& contract, DataKind kind,
           const std::function<void(int, const Planes<Float>&, int64_t)>& take) const;

  /// The most numbers that `run` holds.
  double numbers_held() const;

 private:
  Stage plan_stage(int result);
  int64_t rows_in_slice(const Stage& stage) const;

  const Graph& graph_;
  int64_t largest_node_ = 1;
  int64_t most_stored_;  ///< Elements of one node.
  std::vector<bool> is_stored_;
  std::vector<Stage> stages_;
};

}  // namespace assay::reference::defined
