#include "harness/checks/listing.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "harness/cases/selection.hpp"
#include "harness/checks/capacity.hpp"

namespace assay::harness {
namespace {

void mark_defaults(Candidates& candidates) {
  candidates.front().result.is_default = true;
  const auto own = std::ranges::find(candidates, false, &Candidate::is_vendor);
  if (own != candidates.end()) own->result.is_own_default = true;
}

/// A callable has one contract for all problems.
Contract allowed_part(const Contract& declared, const Case& op) {
  Contract kept;
  const auto keep = [&](auto field) {
    Contract wider = kept;
    wider.*field = declared.*field;
    if (!contract_violation(wider, op.problem, op.oracle().combination)) kept = wider;
  };
  std::apply([&](auto... fields) { (keep(fields), ...); },
             std::tuple(&Contract::operand_bits, &Contract::accumulator, &Contract::transform,
                        &Contract::truncates, &Contract::flushes_subnormals, &Contract::fixed_point,
                        &Contract::deterministic, &Contract::spreads_non_finite));
  Contract wider = kept;
  wider.partial_sum_bits = declared.partial_sum_bits;
  wider.partial_sum_terms = declared.partial_sum_terms;
  return contract_violation(wider, op.problem, op.oracle().combination) ? kept : wider;
}

Candidates list_matching(const Case& op, Backend& backend, const RunOptions& options,
                         const Query& query, const std::string& glob) {
  Candidate blank{.spec_case = &op, .backend = &backend};
  Candidates candidates;
  const uint64_t host_bytes = host_bytes_for(op, options);
  skip_if_too_large(blank, host_bytes);
  attempt(blank, [&] {
    backend.worker->set_problem(op.problem);
    for (Algorithm& algorithm : backend.worker->algorithms(query, timeout_for(blank, options))) {
      if (backend.worker->plugin().is_python)
        algorithm.contract = allowed_part(algorithm.contract, op);
      candidates.emplace_back(blank).algorithm = algorithm;
    }
  });
  if (!blank.passed()) return {blank};

  mark_defaults(candidates);
  std::set<std::string> offered;
  for (const Candidate& candidate : candidates) offered.insert(candidate.algorithm->name);
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return glob == "default" ? !candidate.result.is_default
                             : !matches_glob(glob, candidate.algorithm->name);
  });
  if (candidates.empty()) {
    blank.conclude(ResultStatus::unsupported, concat("no algorithm for this case matches '", glob,
                                                     "'; it has: ", join(offered)));
    return {blank};
  }
  for (Candidate& candidate : candidates) {
    skip_if_too_large(candidate, host_bytes);
    if (const auto violation = contract_violation(candidate.algorithm->contract, op.problem,
                                                  op.oracle().combination)) {
      candidate.conclude(ResultStatus::fail, "its contract is not allowed: " + *violation);
    }
  }
  return candidates;
}

}  // namespace

Candidates list_candidates(const Case& op, Backend& backend, const RunOptions& options,
                           bool all_knobs) {
  Query query{.all_knobs = all_knobs, .deterministic = options.deterministic};
  if (backend.is_baseline)
    return list_matching(op, backend, options, query, options.baseline.value().algorithm);
  query.knobs = options.knobs;
  query.no_vendor = options.no_vendor;
  return list_matching(op, backend, options, query, options.algorithm);
}

Candidates knob_settings(const Candidate& candidate, const RunOptions& options) {
  const Algorithm& algorithm = candidate.algorithm.value();
  Candidates settings = list_matching(
      *candidate.spec_case, *candidate.backend, options,
      {.algorithm = algorithm.name, .all_knobs = true, .deterministic = options.deterministic},
      "*");
  for (Candidate& setting : settings) {
    const bool is_same = setting.algorithm && setting.algorithm->knobs == algorithm.knobs;
    setting.result.is_default = is_same && candidate.result.is_default;
    setting.result.is_own_default = is_same && candidate.result.is_own_default;
  }
  return settings;
}

}  // namespace assay::harness
