// The worker's side of the protocol: each request, as calls through the plugin ABI.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "assay/host.hpp"
#include "harness/executor/device_memory.hpp"
#include "harness/executor/protocol.hpp"
#include "harness/executor/shared_images.hpp"

namespace assay::harness {

/// Loads what a request names, and describes it.
using PluginLoader = std::function<std::pair<host::Plugin, PluginInfo>(const std::string& file)>;

class Session {
 public:
  Session(Descriptor before, Descriptor after, PluginLoader load);

  PluginInfo answer(const request::LoadPlugin& load);
  request::Done answer(const request::OpenDevice& open);
  request::Done answer(const request::SetProblem& set);
  request::Done answer(const request::CleanUp& clean_up);
  std::vector<Algorithm> answer(const request::ListAlgorithms& list);
  request::Done answer(const request::BuildPlan& build);
  request::Done answer(const request::Upload& upload);
  request::Execute::Reply answer(const request::Execute& execute);
  std::vector<Sample> answer(const request::Time& time);
  host::ArenaLayout answer(const request::PlanProgram& plan);
  request::Execute::Reply answer(const request::ExecuteSteps& execute);
  std::optional<MeasuredRate> answer(const request::MeasureLimit& measure);
  std::vector<std::string> answer(const request::ProbeAbi& probe);

  std::vector<std::string> take_warnings();

 private:
  struct BuiltPlan {
    host::Plan plan;
    bool has_run = false;
  };
  BuiltPlan& plan_for(const Algorithm& algorithm);
  void check_built_as_listed(const Algorithm& built, const Algorithm& listed) const;
  const host::ProgramPlan& program() const;
  void enqueue_steps(request::StepRange steps) const;
  /// Waits for the work, and copies the buffers back.
  request::Execute::Reply execute_once(const std::function<void()>& enqueue,
                                       const MemoryMap& memory);
  /// Enqueues one execution of what is to be timed, which has run once by then.
  std::function<void()> warmed_up(const request::Time& time);

  std::mutex warnings_mutex_;  ///< A plugin may warn from any thread.
  std::vector<std::string> warnings_;
  SharedImages before_;
  SharedImages after_;
  PluginLoader load_;
  host::Plugin plugin_;
  PluginInfo info_;
  host::Context context_;
  host::Stream stream_;
  std::unique_ptr<DeviceMemory> memory_;
  Problem problem_;
  std::map<std::pair<std::string, Knobs>, BuiltPlan> plans_;
  std::optional<host::ProgramPlan> program_;
  bool program_has_run_ = false;
  int64_t stripes_wandered_ = 0;  ///< Since the last upload.
  int64_t batches_timed_ = 0;
};

}  // namespace assay::harness
