#include "harness/checks/recording.hpp"

#include <algorithm>
#include <utility>

#include "harness/cases/case_hash.hpp"
#include "harness/cases/data_type.hpp"
#include "harness/checks/repro.hpp"

namespace assay::harness {
namespace {

ContractRecord record_contract(const Contract& contract) {
  ContractRecord record{.transform = to_string(contract.transform),
                        .truncates = contract.truncates,
                        .flushes_subnormals = contract.flushes_subnormals,
                        .fixed_point = contract.fixed_point,
                        .deterministic = contract.deterministic,
                        .spreads_non_finite = contract.spreads_non_finite,
                        .partial_sum_bits = contract.partial_sum_bits,
                        .partial_sum_terms = contract.partial_sum_terms,
                        .summary = describe(contract)};
  if (contract.operand_bits != 0) record.operand_bits = contract.operand_bits;
  if (contract.accumulator) record.accumulator = to_string(*contract.accumulator);
  return record;
}

std::vector<StepRecord> record_steps(const Candidate& candidate) {
  std::vector<StepRecord> steps;
  for (const Algorithm& algorithm : candidate.step_algorithms) {
    steps.push_back({candidate.spec_case->operations()[steps.size()].problem.op, algorithm.name,
                     algorithm.knobs, record_contract(algorithm.contract), algorithm.is_vendor()});
  }
  return steps;
}

/// As in "a[8,64] b[64,32] -> y[8,32]". Of a program, the first inputs and the last output.
std::string shapes_text(const Problem& problem) {
  constexpr size_t most_inputs = 6;
  std::vector<std::string> words;
  const auto add = [&](const Tensor& tensor) {
    words.push_back(concat(tensor.name, "[", join(tensor.shape, ","), "]"));
  };
  std::ranges::for_each_n(problem.inputs.begin(), std::min(problem.inputs.size(), most_inputs),
                          add);
  if (problem.inputs.size() > most_inputs) words.emplace_back("...");
  words.emplace_back("->");
  const bool is_program = problem.is(program_op) && !problem.outputs.empty();
  std::for_each(is_program ? problem.outputs.end() - 1 : problem.outputs.begin(),
                problem.outputs.end(), add);
  return join(words, " ");
}

/// A kernel that computes nothing can pass these.
bool is_trivial(const Case& spec_case) {
  const Problem& problem = spec_case.problem;
  const auto is_empty = [](const Tensor& tensor) { return tensor.element_count() == 0; };
  return (spec_case.has_tag(abi_tag) && spec_case.id.starts_with(concat(abi_tag, "/"))) ||
         spec_case.expected_fault != Status::ok || std::ranges::any_of(problem.inputs, is_empty) ||
         std::ranges::all_of(problem.outputs, is_empty);
}

Result result_of(const Candidate& candidate, const RunOptions& options) {
  Result result = candidate.result;
  const Case& spec_case = *candidate.spec_case;
  const Tensor& data = data_operand(spec_case.problem);
  result.case_id = spec_case.id;
  result.op = spec_case.problem.op;
  result.dtype = to_string(data.dtype);
  result.quantized = data.quantization.has_value();
  result.shapes = shapes_text(spec_case.problem);
  result.count = spec_case.count;
  result.is_trivial = is_trivial(spec_case);
  result.backend = candidate.backend->label;
  result.device = candidate.backend->device.name;
  result.driver = candidate.backend->device.driver;
  if (const std::optional<Algorithm>& algorithm = candidate.algorithm) {
    result.algorithm = algorithm->name;
    result.knobs = algorithm->knobs;
    result.contract = record_contract(algorithm->contract);
    if (algorithm->is_vendor()) result.library = algorithm->library;
    result.workspace_bytes = algorithm->workspace_bytes;
    result.estimated_time_us = algorithm->estimated_seconds * 1e6;
  }
  if (!candidate.passed() && result.status != ResultStatus::inconclusive) result.resolution.reset();
  result.vendor = candidate.is_vendor();
  result.seed = options.seed;
  result.repro = repro_command(candidate, options);
  if (spec_case.problem.is(program_op)) result.steps = record_steps(candidate);
  return result;
}

BackendRecord record_backend(const Backend& backend, uint32_t device_index,
                             const RunOptions& options) {
  const DeviceInfo& device = backend.worker->plugin().devices.at(device_index);
  BackendRecord record{.name = backend.label,
                       .version = backend.worker->plugin().version,
                       .plugin_hash = backend.plugin_hash,
                       .device = device.name,
                       .device_index = device_index,
                       .driver = device.driver,
                       .named = backend.is_baseline || !options.backends.empty(),
                       .baseline = backend.is_baseline};
  for (const auto& [probe, rate] : backend.limits->of(device_index)) {
    if (probe.limit == Limit::bandwidth) {
      record.bandwidth = rate;
    } else {
      record.arithmetic.push_back({to_string(probe.dtype), to_string(probe.math), rate});
    }
  }
  return record;
}

}  // namespace

std::vector<Result> results_of(const Candidates& candidates, const RunOptions& options) {
  std::vector<Result> results;
  const Case* hashed = nullptr;
  for (const Candidate& candidate : candidates) {
    Result result = result_of(candidate, options);
    const bool is_new = std::exchange(hashed, candidate.spec_case) != candidate.spec_case;
    result.problem_hash = is_new ? problem_hash(hashed->problem) : results.back().problem_hash;
    result.case_hash = is_new ? case_hash(*hashed) : results.back().case_hash;
    results.push_back(std::move(result));
  }
  return results;
}

void record_backends(const Backends& backends, const RunOptions& options,
                     EnvironmentRecord& environment) {
  environment.backends.clear();
  for (const Backend& backend : backends.open) {
    for (const uint32_t device_index : backend.device_indices) {
      environment.backends.push_back(record_backend(backend, device_index, options));
    }
  }
  environment.backends_left_out = backends.left_out;
}

TracedStep traced_step(std::string name, const Case& op, const Algorithm& algorithm,
                       double seconds) {
  const Cost cost = op.cost();
  return {std::move(name), op.problem.op, algorithm.name, algorithm.knobs,
          cost.flops,      cost.bytes,    seconds * 1e6};
}

void trace_op(Candidate& candidate, double seconds) {
  const Case& op = *candidate.spec_case;
  candidate.result.trace = {traced_step(op.problem.op, op, candidate.algorithm.value(), seconds)};
}

}  // namespace assay::harness
