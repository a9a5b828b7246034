// The members of each message, for wire::put and wire::take, which find them by their namespace.
#pragma once

#include "harness/executor/protocol.hpp"
#include "harness/executor/wire.hpp"

namespace assay::harness {

auto fields(wire::Is<PluginInfo> auto& plugin) {
  return std::tie(plugin.name, plugin.version, plugin.devices, plugin.is_python);
}

auto fields(wire::Is<TimedMemory> auto& memory) {
  auto& [map, blended, replaced, restored, poisoned] = memory;
  return std::tie(map, blended, replaced, restored, poisoned);
}

namespace request {

auto fields(wire::Is<LoadPlugin> auto& load) { return std::tie(load.file); }
auto fields(wire::Is<OpenDevice> auto& open) {
  return std::tie(open.index, open.cache_directory, open.tuning_file, open.workspace_limit);
}
auto fields(wire::Is<SetProblem> auto& set) { return std::tie(set.problem); }
auto fields(wire::Is<ListAlgorithms> auto& list) { return std::tie(list.query); }
auto fields(wire::Is<BuildPlan> auto& build) { return std::tie(build.algorithm); }
auto fields(wire::Is<Upload> auto& upload) { return std::tie(upload.memory); }
auto fields(wire::Is<Execute> auto& execute) {
  return std::tie(execute.algorithm, execute.memory, execute.reads_back);
}
auto fields(wire::Is<Time> auto& time) {
  return std::tie(time.algorithm, time.steps, time.memory, time.samples, time.data_sets, time.warm,
                  time.placements);
}
auto fields(wire::Is<PlanProgram> auto& plan) { return std::tie(plan.program, plan.algorithms); }
auto fields(wire::Is<ExecuteSteps> auto& execute) {
  return std::tie(execute.steps, execute.memory);
}
auto fields(wire::Is<ProbeAbi> auto& probe) {
  return std::tie(probe.check, probe.algorithm, probe.runs);
}
auto fields(wire::Is<Outcome> auto& outcome) {
  return std::tie(outcome.status, outcome.message, outcome.warnings);
}

}  // namespace request
}  // namespace assay::harness
