#include "harness/checks/program/choice.hpp"

#include <algorithm>
#include <set>

#include "harness/checks/capacity.hpp"
#include "harness/checks/listing.hpp"

namespace assay::harness {
namespace {

/// What the steps promise together: the loosest of each term.
Algorithm combined(const std::vector<Algorithm>& steps) {
  Algorithm all;
  std::set<std::string> libraries;
  std::set<std::string> left_out;
  for (const Algorithm& step : steps) {
    if (step.is_vendor()) libraries.insert(step.library);
    if (!step.left_out.empty()) left_out.insert(step.left_out);
    all.workspace_bytes = std::max(all.workspace_bytes, step.workspace_bytes);
    all.estimated_seconds += step.estimated_seconds;
    Contract& contract = all.contract;
    const int bits = step.contract.operand_bits;
    if (bits != 0 && (contract.operand_bits == 0 || bits < contract.operand_bits)) {
      contract.operand_bits = bits;
    }
    if (step.contract.partial_sum_bits != 0) {
      contract.partial_sum_bits = step.contract.partial_sum_bits;
      contract.partial_sum_terms = step.contract.partial_sum_terms;
    }
    contract.transform = std::max(contract.transform, step.contract.transform);
    contract.truncates |= step.contract.truncates;
    contract.flushes_subnormals |= step.contract.flushes_subnormals;
    contract.fixed_point |= step.contract.fixed_point;
    contract.deterministic &= step.contract.deterministic;
    contract.spreads_non_finite |= step.contract.spreads_non_finite;
  }
  all.name = libraries.empty() ? "own_steps" : "vendor_steps";
  all.library = join(libraries);
  all.left_out = join(left_out, "; ");
  return all;
}

void skip_if_arena_is_too_large(Candidate& candidate) {
  const host::Program& program = candidate.spec_case->program();
  std::vector<uint64_t> workspaces;
  for (const Algorithm& step : candidate.step_algorithms)
    workspaces.push_back(step.workspace_bytes);
  const uint64_t arena = host::lay_out_arena(program, workspaces).bytes;
  // The harness holds the arena and its two images, and up to three sets of all tensors.
  double bytes = 3 * static_cast<double>(arena);
  for (const auto& [whole, role] : program.variables) {
    bytes += 3 * static_cast<double>(whole.end_byte());
  }
  skip_if_too_large(candidate, {{"the arena", arena}}, 0,
                    static_cast<uint64_t>(std::min(bytes, 0x1p63)));
}

/// --algorithm and --knobs apply to the steps that have such an algorithm.
Candidate choose_steps(const Case& program, Backend& backend, const RunOptions& options,
                       bool prefers_vendors = false) {
  const std::string& glob =
      backend.is_baseline ? options.baseline.value().algorithm : options.algorithm;
  const Knobs knobs = backend.is_baseline ? Knobs() : options.knobs;
  const bool is_first_choice =
      !prefers_vendors && knobs.empty() && (glob == "*" || glob == "default");
  RunOptions unnamed = options;
  unnamed.algorithm = "default";
  unnamed.knobs = {};
  if (unnamed.baseline) unnamed.baseline->algorithm = "default";
  Candidate candidate{.spec_case = &program, .backend = &backend};
  bool matched = false;
  for (const Case& step : program.operations()) {
    const Candidates offered = list_candidates(step, backend, options, false);
    const auto vendor = std::ranges::find(offered, true, &Candidate::is_vendor);
    Candidate part = prefers_vendors && vendor != offered.end() ? *vendor : offered.front();
    if (part.result.status == ResultStatus::unsupported) {
      part = list_candidates(step, backend, unnamed, false).front();
    } else {
      matched = true;
    }
    absorb_step(candidate, candidate.step_algorithms.size(), part);
    if (!candidate.passed()) return candidate;
    candidate.step_algorithms.push_back(part.algorithm.value());
  }
  if (!matched) {
    candidate.conclude(ResultStatus::unsupported,
                       concat("no step has an algorithm that matches '", glob, "'",
                              knobs.empty() ? "" : " with ", describe(knobs)));
    return candidate;
  }
  candidate.algorithm = combined(candidate.step_algorithms);
  candidate.result.is_own_default = !candidate.is_vendor() && is_first_choice;
  attempt(candidate, [&] { skip_if_arena_is_too_large(candidate); });
  return candidate;
}

}  // namespace

Candidates program_candidates(const Case& program, Backend& backend, const RunOptions& options) {
  if (backend.is_baseline) return {choose_steps(program, backend, options)};
  Candidates candidates{choose_steps(program, backend, options)};
  candidates.front().result.is_default =
      candidates.front().algorithm && options.knobs.empty() &&
      (options.algorithm == "*" || options.algorithm == "default");
  if (candidates.front().is_vendor() && options.algorithm != "default") {
    RunOptions own_kernels = options;
    own_kernels.no_vendor = true;
    Candidate own = choose_steps(program, backend, own_kernels);
    if (own.result.status != ResultStatus::unsupported) candidates.push_back(std::move(own));
  } else if (candidates.front().algorithm && options.algorithm != "default" && !options.no_vendor) {
    Candidate vendors = choose_steps(program, backend, options, true);
    if (vendors.is_vendor()) candidates.push_back(std::move(vendors));
  }
  return candidates;
}

void absorb_step(Candidate& program, size_t step, const Candidate& part, std::string_view context) {
  if (!program.passed()) return;
  if (part.result.error_ratio) {
    program.result.error_ratio =
        std::max(program.result.error_ratio.value_or(0), *part.result.error_ratio);
  }
  for (const std::string& trial : part.result.trials) {
    if (std::ranges::count(program.result.trials, trial) == 0)
      program.result.trials.push_back(trial);
  }
  program.result.resolution = std::max(program.result.resolution, part.result.resolution);
  if (part.passed()) return;
  std::string label = program.spec_case->program().describe_step(step);
  if (part.algorithm) {
    label += concat(" by ", part.algorithm->name);
    if (!part.algorithm->knobs.empty()) label += concat(" (", describe(part.algorithm->knobs), ")");
  }
  program.ran_out_of_memory = part.ran_out_of_memory;
  program.conclude(part.result.status, concat(label, context, ": ", part.result.message));
  program.result.error_map = part.result.error_map;
  if (part.result.replay) program.result.replay = part.result.replay;
}

}  // namespace assay::harness
