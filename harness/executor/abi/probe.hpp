// The worker's side of the ABI checks: the calls that each makes of a plugin.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "assay/host.hpp"
#include "harness/executor/device_memory.hpp"
#include "harness/executor/protocol.hpp"
#include "harness/executor/shared_images.hpp"

namespace assay::harness {

class AbiProbe {
 public:
  /// The arguments must outlive the probe.
  AbiProbe(const host::Context& context, const Problem& problem, const request::ProbeAbi& request,
           SharedImages& before, SharedImages& after);

  /// What the plugin did against the ABI. The harness judges the runs' `after` images.
  std::vector<std::string> run();

 private:
  // In refusal_probes.cpp.
  void probe_errors();
  void probe_broken_alignment();
  void probe_attribute();
  void probe_short_workspace();
  void expect_refusal(const std::string& what, std::initializer_list<Status> expected,
                      const std::function<void()>& call);
  void expect_no_plan(const std::string& what, std::initializer_list<Status> expected,
                      const Problem& problem, const Query& query = {});
  /// `execute` gets the buffers of the first run, which it must leave as they are.
  void expect_no_execution(const std::string& what, Status expected,
                           const std::function<void(const host::Stream&, DeviceMemory&)>& execute);

  // In execution_probes.cpp.
  void run_controls();
  void probe_spare_workspace();
  void probe_reuse();
  void probe_threads();
  /// Uploads, executes, waits and downloads.
  void run_once(const host::Plan& plan, const host::Stream& stream, DeviceMemory& memory,
                size_t run, uint64_t spare_workspace = 0) const;

  Query own_query() const;
  host::Plan new_plan() const { return context_.plan(problem_, own_query()); }

  const host::Context& context_;
  const Problem& problem_;
  const request::ProbeAbi& request_;
  std::vector<Images> before_;
  std::vector<Images> after_;
  std::vector<std::string> breaches_;
};

bool same_images(const Images& first, const Images& second);

}  // namespace assay::harness
