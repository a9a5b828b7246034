// A plugin in another process. A lost process is replaced, and brought up to date, at the next
// call.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "harness/executor/gate.hpp"
#include "harness/executor/process.hpp"
#include "harness/executor/protocol.hpp"

namespace assay::harness {

/// Methods throw the plugin's Error, WorkerCrashed, WorkerTimedOut or Interrupted.
class Worker {
 public:
  /// `images` must outlive the worker. Loading and opening each get `start_timeout` seconds.
  Worker(WorkerCommand command, const std::string& plugin_file, const ImagePair& images,
         double start_timeout);

  const PluginInfo& plugin() const { return plugin_; }
  /// From here on, each request passes through `gate`, which must outlive the worker.
  void open(const request::OpenDevice& device, Gate& gate);
  void set_problem(const Problem& problem);
  /// The algorithms that have been built since the last clean-up.
  const std::vector<Algorithm>& planned() const { return planned_; }
  /// Destroys the plans and releases the buffers. What it throws names the call that went wrong.
  void clean_up(double timeout);
  /// The same, then destroys the context and ends the process.
  void shut_down();
  /// Ends the process, whatever the plugin makes of that. The next call starts another.
  void stop();

  std::vector<Algorithm> algorithms(const Query& query, double timeout);
  request::Execute::Reply execute(const request::Execute& execute, double timeout);
  /// Does what `time` would start with, while other jobs may still use the device.
  void prepare_timing(const Algorithm& algorithm, const MemoryMap& memory, double timeout);
  /// Keeps other jobs off the device for several requests. The device must be open.
  Gate::Permit take_turn() { return pass_gate(Gate::Use::exclusive); }
  /// Uploads the first `before` images, unless the device still has them.
  std::vector<Sample> time(const request::Time& timing, double timeout);
  /// The `before` images have changed.
  void forget_upload() { has_timing_data_ = false; }
  std::optional<MeasuredRate> measure_limit(const request::MeasureLimit& limit, double timeout);
  std::vector<std::string> probe_abi(const request::ProbeAbi& probe, double timeout);

  /// A program is not brought up to date: it is lost with the process.
  host::ArenaLayout plan_program(const request::PlanProgram& plan, double timeout);
  request::Execute::Reply execute(const request::ExecuteSteps& steps, double timeout);

 private:
  template <class Request>
  typename Request::Reply call(const Request& request, double timeout);
  Gate::Permit pass_gate(Gate::Use use) const;
  void start();
  void catch_up(double timeout);
  /// True if it is new.
  bool note_plan(const Algorithm& algorithm);
  void clean_up(request::CleanUp::Stage stage, const char* entry, double timeout);
  void upload_timing_data(const MemoryMap& memory, double timeout);

  WorkerCommand command_;
  const ImagePair* images_;
  request::LoadPlugin load_;
  double start_timeout_;
  PluginInfo plugin_;
  std::optional<request::OpenDevice> device_;
  std::optional<Problem> problem_;
  Gate* gate_ = nullptr;
  DevicePlace place_;

  std::unique_ptr<WorkerProcess> process_;
  std::vector<Algorithm> planned_;
  bool holds_nothing_ = true;
  bool knows_problem_ = false;
  bool has_timing_data_ = false;
};

}  // namespace assay::harness
