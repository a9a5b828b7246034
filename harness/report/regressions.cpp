#include "harness/report/regressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "assay/algorithm.hpp"
#include "assay/error.hpp"
#include "harness/record/printable.hpp"
#include "harness/record/units.hpp"
#include "harness/report/time_change.hpp"

namespace assay::harness {
namespace {

/// The results of one case on one backend.
using CaseGroup = std::vector<const Result*>;

std::map<std::pair<std::string, std::string>, CaseGroup> case_groups(const RunRecord& run) {
  std::map<std::pair<std::string, std::string>, CaseGroup> groups;
  for (const Result& result : run.results) {
    if (result.status == ResultStatus::not_run) continue;
    groups[{result.case_id, result.backend}].push_back(&result);
  }
  return groups;
}

bool was_right(const Result* result) {
  return result->status == ResultStatus::pass || result->status == ResultStatus::xpass;
}

bool was_wrong(const Result* result) { return result->ran() && !was_right(result); }

size_t count_of_algorithm(const CaseGroup& group, const Result& like) {
  return std::ranges::count(group, like.algorithm, &Result::algorithm);
}

/// Knobs matter only where an algorithm ran with several: a best guess or a search may change them.
/// So may the one algorithm that `tune` or `--algorithm default` leaves.
const Result* counterpart(const Result& result, const CaseGroup& own, const CaseGroup& others) {
  if (own.size() == 1 && others.size() == 1) return others.front();
  const bool is_alone =
      count_of_algorithm(own, result) == 1 && count_of_algorithm(others, result) == 1;
  const auto found = std::ranges::find_if(others, [&](const Result* other) {
    return other->algorithm == result.algorithm && (is_alone || other->knobs == result.knobs);
  });
  return found == others.end() ? nullptr : *found;
}

bool is_edited(const Result& before, const Result& after) {
  return before.problem_hash != after.problem_hash ||
         (before.case_hash != after.case_hash && !before.case_hash.empty() &&
          !after.case_hash.empty());
}

class ChangeFinder {
 public:
  ChangeFinder(const RunRecord& before, const RunRecord& after, const CompareOptions& options)
      : before_(before),
        after_(after),
        options_(options),
        host_wait_(std::max(typical_host_wait(before), typical_host_wait(after))) {}

  Changes find() {
    const auto earlier = case_groups(before_);
    const auto later = case_groups(after_);
    std::set<std::string> common;
    for (const auto& [key, group] : earlier) {
      const auto now = later.find(key);
      if (now == later.end() && key.first == shutdown_id) {
        note_case(Change::Kind::fixed, *group.front(), "");  // It has a result only when it fails.
      } else if (now == later.end()) {
        note_case(Change::Kind::missing, *group.front(), "");
      } else {
        common.insert(key.first);
        compare_case(group, now->second);
      }
    }
    for (const auto& [key, group] : later) {
      if (earlier.contains(key)) continue;
      note_case(Change::Kind::added, *group.front(), "");
      note_failures({}, group);
    }
    found_.cases_in_common = common.size();
    std::ranges::stable_sort(found_.changes, {}, &Change::kind);
    return found_;
  }

 private:
  void note_case(Change::Kind kind, const Result& result, std::string detail) {
    found_.changes.push_back({kind, result.backend, "", result.case_id, std::move(detail)});
  }
  void note(Change::Kind kind, const Result& result, std::string detail) {
    const std::string knobs = result.knobs.empty() ? "" : "  (" + describe(result.knobs) + ")";
    found_.changes.push_back({kind, result.backend, result.algorithm.value_or(""),
                              result.case_id + knobs, std::move(detail)});
  }

  void compare_case(const CaseGroup& before, const CaseGroup& after) {
    note_failures(before, after);
    if (is_edited(*before.front(), *after.front())) {
      const bool same_problem = before.front()->problem_hash == after.front()->problem_hash;
      note_case(Change::Kind::edited, *after.front(),
                same_problem ? "its data or what it expects differs" : "its problem differs");
      return;
    }
    note_lost_support(before, after);
    if (!options_.no_times) note_times(before, after);
  }

  void note_failures(const CaseGroup& before, const CaseGroup& after) {
    for (const Result* now : after) {
      const Result* then = counterpart(*now, after, before);
      const bool failed_then = then != nullptr && was_wrong(then);
      if (failed_then && was_right(now)) note(Change::Kind::fixed, *now, "");
      // Listing a failure does not make it old, but a new case may come with one that is known.
      const bool is_excused =
          now->status == ResultStatus::xfail && (then == nullptr || !was_right(then));
      const bool is_worse =
          then != nullptr && then->outcome() != now->outcome() &&
          now->status != ResultStatus::xfail &&
          (now->outcome() == ResultStatus::crash || now->outcome() == ResultStatus::timeout);
      if (!was_wrong(now) || is_excused || (failed_then && !is_worse)) continue;
      note(Change::Kind::new_failure, *now,
           concat(now->status, ": ", now->message, "\nrepro: ", now->repro));
    }
  }

  void note_lost_support(const CaseGroup& before, const CaseGroup& after) {
    if (std::ranges::none_of(before, was_right)) return;
    if (std::ranges::none_of(after, &Result::ran)) {
      const Result& refusal = *after.front();
      note_case(Change::Kind::lost_support, refusal,
                concat(refusal.outcome(), ": ", refusal.message));
      return;
    }
    std::set<std::optional<std::string>> reported;
    for (const Result* then : before) {
      const Result* now = counterpart(*then, before, after);
      const bool is_lost = now == nullptr ? count_of_algorithm(after, *then) == 0 : !now->ran();
      if (!was_right(then) || !is_lost || !reported.insert(then->algorithm).second) continue;
      note(Change::Kind::lost_support, *then,
           now == nullptr ? "the algorithm is no longer offered"
                          : concat(now->outcome(), ": ", now->message));
    }
  }

  void note_times(const CaseGroup& before, const CaseGroup& after) {
    const auto old_default = std::ranges::find_if(before, &Result::is_default);
    for (const Result* now : after) {
      const Result* then = counterpart(*now, after, before);
      if (then != nullptr) compare_times(*then, *now);
      // What a host gets can be slower, though no algorithm is.
      if (now->is_default && old_default != before.end() && *old_default != then) {
        compare_times(**old_default, *now);
      }
    }
  }

  void check_comparable(const Result& then, const Result& now) const {
    if (then.device != now.device && !options_.across_devices) {
      fail(Status::invalid_argument, "the times are from different devices, '",
           printable(then.device), "' and '", printable(now.device),
           "'; add --across-devices to compare them all the same, or --no-times");
    }
    if (before_.environment.warm.value_or(false) != after_.environment.warm.value_or(false)) {
      fail(Status::invalid_argument,
           "only one of the runs was timed with --warm; add --no-times to compare the rest");
    }
  }

  void compare_times(const Result& then, const Result& now) {
    const double earlier = then.timing.time_us.value_or(0);
    const double later = now.timing.time_us.value_or(0);
    if (earlier <= 0 || later <= 0) return;
    check_comparable(then, now);
    found_.time_ratios.push_back(later / earlier);
    const std::optional<Change::Kind> kind =
        time_change(then.timing, now.timing, options_.max_slowdown, host_wait_);
    if (!kind) return;
    const std::string other =
        then.algorithm == now.algorithm ? "" : " by " + then.algorithm.value_or("");
    const double noise = then.timing.noise.value_or(0) + now.timing.noise.value_or(0);
    note(
        *kind, now,
        fmt::format(
            "{:.2f}x: from {}{} to {}, noise {:.1f}%{}", std::max(later / earlier, earlier / later),
            format_seconds(earlier / 1e6), other, format_seconds(later / 1e6), noise * 100,
            kind == Change::Kind::inconclusive
                ? "; noise or a busy machine could explain that, so time it again on a quiet one"
                : ""));
  }

  const RunRecord& before_;
  const RunRecord& after_;
  const CompareOptions& options_;
  double host_wait_;
  Changes found_;
};

}  // namespace

Changes find_changes(const RunRecord& before, const RunRecord& after,
                     const CompareOptions& options) {
  return ChangeFinder(before, after, options).find();
}

}  // namespace assay::harness
