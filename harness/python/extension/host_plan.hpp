// A plan that runs on DLPack arrays, for hosts in Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "assay/host.hpp"

namespace assay::python {

using Array = nanobind::ndarray<nanobind::ro>;
using NamedArrays = std::vector<std::pair<std::string, Array>>;

/// A plugin's context on the device of an array.
class HostContext {
 public:
  HostContext(const std::string& plugin_file, int device_type, int device_index,
              const std::string& tuning_file);

  /// The caller's stream, by its handle. Each keeps its own record of bad indices.
  const host::Stream& stream(uintptr_t handle);
  const host::Context& context() const { return context_; }
  void check_device(const std::string& name, const Array& array) const;

 private:
  int device_type_;
  int device_index_;
  host::Context context_;
  std::map<uintptr_t, host::Stream> streams_;
};

class HostPlan {
 public:
  /// The arrays only describe the operands. `context` must outlive the plan.
  HostPlan(HostContext& context, Problem problem, const NamedArrays& inputs,
           const NamedArrays& outputs, const Query& query);

  const Algorithm& algorithm() const { return plan_.algorithm(); }
  /// With a `workspace` of 0, the plan keeps one for each stream.
  void execute(const nanobind::tuple& operands, uintptr_t stream, uintptr_t workspace);

 private:
  HostContext& context_;
  Problem problem_;
  host::Plan plan_;
  std::map<uintptr_t, host::Buffer> workspaces_;
};

}  // namespace assay::python
