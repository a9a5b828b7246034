// The form of the results file, stated once for its writer and its reader.
// Fields may be added, never changed.
//
// `io(key, member)` is a field that is always written, and that a reader can do without;
// `io.required` one that it cannot; `io.if_set` one that is left out when empty.
#pragma once

#include "harness/record/run.hpp"

namespace assay::harness {

inline constexpr int64_t results_format_version = 1;

template <class Io>
void fields(Io& io, ContractRecord& contract) {
  io("operand_bits", contract.operand_bits);
  io("accumulator", contract.accumulator);
  io("transform", contract.transform);
  io("truncates", contract.truncates);
  io("flushes_subnormals", contract.flushes_subnormals);
  io("fixed_point", contract.fixed_point);
  io("deterministic", contract.deterministic);
  io("spreads_non_finite", contract.spreads_non_finite);
  io("partial_sum_bits", contract.partial_sum_bits);
  io("partial_sum_terms", contract.partial_sum_terms);
  io("summary", contract.summary);
}

template <class Io>
void fields(Io& io, StepRecord& step) {
  io("op", step.op);
  io("algorithm", step.algorithm);
  io("knobs", step.knobs);
  io("contract", step.contract);
  io("vendor", step.vendor);
}

template <class Io>
void fields(Io& io, TracedStep& step) {
  io("name", step.name);
  io("op", step.op);
  io("algorithm", step.algorithm);
  io("knobs", step.knobs);
  io("flops", step.flops);
  io("bytes", step.bytes);
  io("time_us", step.time_us);
}

template <class Io>
void fields(Io& io, ErrorMap& map) {
  io("output", map.output);
  io("shape", map.shape);
  io("row_axis", map.row_axis);
  io("column_axis", map.column_axis);
  io("density", map.density);
}

template <class Io>
void fields(Io& io, KnownFailureRecord& known) {
  io.required("status", known.status);
  io("reason", known.reason);
}

template <class Io>
void fields(Io& io, Timing& timing) {
  io("time_us", timing.time_us);
  io("noise", timing.noise);
  io("fastest_share", timing.fastest_share);
  io("host_wait", timing.host_wait);
  io("wall_time_us", timing.wall_time_us);
  io("samples", timing.samples);
  io("flops_per_second", timing.flops_per_second);
  io("bytes_per_second", timing.bytes_per_second);
  io("limit_share", timing.limit_share);
  io("baseline_ratio", timing.baseline_ratio);
  io.if_set("peer_left_out", timing.peer_left_out);
  io.if_set("unchecked_time_us", timing.unchecked_time_us);
  io.if_set("failed_peer", timing.failed_peer);
}

template <class Io>
void fields(Io& io, Result& result) {
  io.required("case", result.case_id);
  io.if_set("case_index", result.case_index);
  io("op", result.op);
  io("dtype", result.dtype);
  io("quantized", result.quantized);
  io("trivial", result.is_trivial);
  io.if_set("shapes", result.shapes);
  io.if_set("count", result.count);
  io.required("backend", result.backend);
  io("device", result.device);
  io("driver", result.driver);
  io("algorithm", result.algorithm);
  io("knobs", result.knobs);
  io("contract", result.contract);
  io("vendor", result.vendor);
  io("library", result.library);
  io("default", result.is_default);
  io("own_default", result.is_own_default);
  io("workspace_bytes", result.workspace_bytes);
  io("estimated_time_us", result.estimated_time_us);
  io("seed", result.seed);
  io("problem_hash", result.problem_hash);
  io("case_hash", result.case_hash);
  io.required("status", result.status);
  io("message", result.message);
  io("error_ratio", result.error_ratio);
  io("resolution", result.resolution);
  io("trials", result.trials);
  io("repro", result.repro);
  io.if_set("steps", result.steps);
  io.if_set("trace", result.trace);
  io.if_set("replay", result.replay);
  io.if_set("error_map", result.error_map);
  io.if_set("known_failure", result.known_failure);
  if (io.has_timing()) fields(io, result.timing);
}

template <class Io>
void fields(Io& io, ArithmeticLimitRecord& limit) {
  io("dtype", limit.dtype);
  io("math", limit.math);
  io("flops_per_second", limit.flops_per_second);
}

template <class Io>
void fields(Io& io, BackendRecord& backend) {
  io.required("name", backend.name);
  io("version", backend.version);
  io("plugin_hash", backend.plugin_hash);
  io("device", backend.device);
  io("device_index", backend.device_index);
  io("driver", backend.driver);
  io("named", backend.named);
  io("baseline", backend.baseline);
  if (!io.has_timing()) return;
  io("bandwidth", backend.bandwidth);
  io("arithmetic", backend.arithmetic);
}

template <class Io>
void fields(Io& io, LeftOutRecord& backend) {
  io("name", backend.name);
  io("reason", backend.reason);
}

template <class Io>
void fields(Io& io, ShardRecord& shard) {
  io.required("index", shard.index);
  io.required("count", shard.count);
}

template <class Io>
void fields(Io& io, SelectionRecord& selection) {
  io("paths", selection.paths);
  io("filters", selection.filters);
  io("ops", selection.ops);
  io("tags", selection.tags);
  io.if_set("dtypes", selection.dtypes);
  io("algorithm", selection.algorithm);
  io("knobs", selection.knobs);
  io("all_knobs", selection.all_knobs);
  io("no_vendor", selection.no_vendor);
  io("deterministic", selection.deterministic);
  io("workspace_limit", selection.workspace_limit);
  io("baseline", selection.baseline);
  io("cases_hash", selection.cases_hash);
}

template <class Io>
void fields(Io& io, EnvironmentRecord& environment) {
  io("assay_version", environment.assay_version);
  io("command", environment.command);
  io("arguments", environment.arguments);
  io("date", environment.date);
  io("seconds", environment.seconds);
  io("system", environment.system);
  io("seed", environment.seed);
  io("strict", environment.strict);
  io.if_set("warm", environment.warm);
  io("jobs", environment.jobs);
  io("shard", environment.shard);
  io("selection", environment.selection);
  io("cases", environment.cases);
  io.if_set("tuned_earlier", environment.tuned_earlier);
  io("backends", environment.backends);
  io("backends_left_out", environment.backends_left_out);
  io("large_cases_left_out", environment.large_cases_left_out);
}

template <class Io>
void fields(Io& io, RunRecord& run) {
  io.required("environment", run.environment);
  io.required("results", run.results);
}

}  // namespace assay::harness
