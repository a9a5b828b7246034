#include "plugin_api/author/selector.hpp"

#include <algorithm>
#include <set>

namespace assay::author {
namespace {

bool is_asked_for(const Algorithm& algorithm, const Query& query) {
  return query.allows(algorithm.name) && (query.knobs.empty() || query.knobs == algorithm.knobs);
}

}  // namespace

Selector::Selector(Device& device, const std::string& backend, const ContextOptions& options)
    : device_(device), options_(options) {
  const DeviceInfo info = device.info();
  if (info.max_allocation_bytes > 0) workspace_limit_ = info.max_allocation_bytes;
  workspace_limit_ = std::min(workspace_limit_, options.workspace_limit.value_or(UINT64_MAX));
  if (options.tuning_file.empty()) return;

  std::map<std::string, std::string> other_drivers;
  for (TuningEntry& entry : read_tuning_file(options.tuning_file)) {
    if (entry.backend != backend || entry.device != info.name) continue;
    if (entry.driver == info.driver) {
      tuning_[entry.problem] = entry;
    } else {
      other_drivers[entry.problem] = entry.driver;
    }
  }
  std::erase_if(other_drivers, [&](const auto& entry) { return tuning_.contains(entry.first); });
  if (!other_drivers.empty()) {
    options.warn(concat("the tuning file ", options.tuning_file,
                        " is stale: ", other_drivers.size(), " of its entries for ", info.name,
                        " are for the driver ", other_drivers.begin()->second, ", not ",
                        info.driver, ", and go unused"));
  }
}

std::optional<std::string> Selector::objection(const Algorithm& algorithm,
                                               const Query& query) const {
  if (query.no_vendor && algorithm.is_vendor()) return "is a vendor's";
  if (query.deterministic && !algorithm.contract.deterministic) return "is not deterministic";
  if (algorithm.workspace_bytes > workspace_limit_) {
    return concat("needs ", algorithm.workspace_bytes, " bytes of workspace, over the limit of ",
                  workspace_limit_);
  }
  return std::nullopt;
}

bool Selector::must_start_with_own(const Query& query) const {
  return device_.prefers_own_kernels() && query.algorithm.empty() && query.knobs.empty();
}

std::vector<Candidate> Selector::rank(const Problem& problem, const Query& query) const {
  std::vector<Candidate> kept;
  std::set<std::string> reasons;
  for (Candidate& candidate : device_.candidates(problem, query)) {
    const Algorithm& algorithm = candidate.algorithm;
    if (!is_asked_for(algorithm, query)) continue;
    if (const auto why = objection(algorithm, query)) {
      reasons.insert(concat(algorithm.name, " ", *why));
    } else {
      kept.push_back(std::move(candidate));
    }
  }
  const auto is_vendor = [](const Candidate& candidate) { return candidate.algorithm.is_vendor(); };
  if (kept.empty() || (must_start_with_own(query) && std::ranges::all_of(kept, is_vendor))) {
    for (const Candidate& vendor : kept)
      reasons.insert(vendor.algorithm.name + " runs only by name");
    const std::string name = query.algorithm.empty() ? "" : concat(" '", query.algorithm, "'");
    const std::string knobs = query.knobs.empty() ? "" : " with " + describe(query.knobs);
    fail(Status::unsupported, "no algorithm", name, knobs, " applies to this ", problem.op,
         reasons.empty() ? "" : ": " + join(reasons, "; "));
  }
  std::stable_sort(kept.begin(), kept.end(), [](const Candidate& a, const Candidate& b) {
    return a.algorithm.estimated_seconds < b.algorithm.estimated_seconds;
  });
  if (device_.prefers_own_kernels()) std::ranges::stable_sort(kept, {}, is_vendor);
  return kept;
}

std::optional<Candidate> Selector::tuned(const Problem& problem, const Query& query) const {
  if (tuning_.empty() || !query.knobs.empty()) return std::nullopt;
  const auto found = tuning_.find(canonical_text(problem));
  if (found == tuning_.end()) return std::nullopt;
  const TuningEntry& entry = found->second;
  if (!query.allows(entry.algorithm) || (query.no_vendor && !entry.library.empty())) {
    return std::nullopt;
  }
  const Query stored{.algorithm = entry.algorithm, .knobs = entry.knobs};
  for (Candidate& candidate : device_.candidates(problem, stored)) {
    if (!is_asked_for(candidate.algorithm, stored) ||
        candidate.algorithm.library != entry.library) {
      continue;
    }
    if (objection(candidate.algorithm, query)) return std::nullopt;
    candidate.algorithm.estimated_seconds = entry.time_us * 1e-6;
    return std::move(candidate);
  }
  options_.warn(concat("the tuning file ", options_.tuning_file, " is stale: ", entry.algorithm,
                       " [", describe(entry.knobs), "]", entry.library.empty() ? "" : " of ",
                       entry.library, " is not offered for ", entry.problem));
  return std::nullopt;
}

Candidate Selector::first(const Problem& problem, const Query& query) const {
  if (auto stored = tuned(problem, query)) return std::move(*stored);
  Query narrowed = query;
  narrowed.no_vendor |= must_start_with_own(query);
  return std::move(rank(problem, narrowed).front());
}

std::vector<Candidate> Selector::select(const Problem& problem, const Query& query) const {
  std::vector<Candidate> ranked = rank(problem, query);
  if (auto stored = tuned(problem, query)) ranked.insert(ranked.begin(), std::move(*stored));
  std::vector<Candidate> selected;
  std::set<std::pair<std::string, Knobs>> seen;
  for (Candidate& candidate : ranked) {
    const Algorithm& algorithm = candidate.algorithm;
    if (seen.emplace(algorithm.name, query.all_knobs ? algorithm.knobs : Knobs{}).second) {
      selected.push_back(std::move(candidate));
    }
  }
  return selected;
}

}  // namespace assay::author
