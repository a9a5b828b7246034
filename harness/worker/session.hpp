// The worker's side of the protocol: each request, as calls through the plugin ABI.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "assay/host.hpp"
#include "harness/worker/device_memory.hpp"
#include "harness/worker/protocol.hpp"
#include "harness/worker/shared_images.hpp"

namespace assay::harness {

class Session {
 public:
  Session(Descriptor before, Descriptor after);

  PluginInfo answer(const request::LoadPlugin& load);
  request::Done answer(const request::OpenDevice& open);
  request::Done answer(const request::SetProblem& set);
  std::vector<Algorithm> answer(const request::ListAlgorithms& list);
  request::Done answer(const request::Upload& upload);
  request::Execute::Reply answer(const request::Execute& execute);
  std::vector<Sample> answer(const request::Time& time);
  std::optional<double> answer(const request::MeasureLimit& measure);

  std::vector<std::string> take_warnings();

 private:
  struct BuiltPlan {
    host::Plan plan;
    bool has_run = false;
  };
  BuiltPlan& plan_for(const Algorithm& algorithm);
  Sample take_sample(const host::Plan& plan, Binding workspace, bool warm) const;

  std::mutex warnings_mutex_;  ///< A plugin may warn from any thread.
  std::vector<std::string> warnings_;
  SharedImages before_;
  SharedImages after_;
  host::Plugin plugin_;
  host::Context context_;
  host::Stream stream_;
  std::unique_ptr<DeviceMemory> memory_;
  Problem problem_;
  std::map<std::pair<std::string, Knobs>, BuiltPlan> plans_;
};

}  // namespace assay::harness
