#include "harness/checks/timing/search.hpp"

#include <algorithm>
#include <limits>

#include "harness/checks/timing/samples.hpp"

namespace assay::harness {
namespace {

/// A rival whose first sample is this many times the best so far gets no more.
constexpr double hopeless_factor = 1.5;
constexpr int64_t further_survey_samples = 4;

}  // namespace

void rank_rivals(Timer& timer, Candidates& field) {
  if (field.size() < 2) return;
  for (Candidate& rival : field) attempt(rival, [&] { timer.get_ready(rival); });
  // Waiting for other jobs to leave a device takes longer than most samples.
  const Gate::Permit turn = field.front().backend->worker->take_turn();
  double best = std::numeric_limits<double>::infinity();
  for (Candidate& rival : field) {
    attempt(rival, [&] {
      std::vector<Sample> samples = timer.survey(rival, 1);
      if (samples.front().seconds < hopeless_factor * best) {
        std::ranges::copy(timer.survey(rival, further_survey_samples), std::back_inserter(samples));
      }
      rival.result.timing = summarize_samples(samples);
      best = std::min(best, typical_seconds(samples));
    });
  }
  std::ranges::stable_sort(field, {},
                           [](const Candidate& rival) { return rival.result.timing.time_us; });
  for (Candidate& rival : field) rival.result.timing = {};
}

Candidates first_passing(std::vector<Candidates> fields,
                         const std::function<void(Candidates&)>& examine) {
  // The next rival of every undecided field is checked in one round, to share the reference.
  std::vector<Candidates> tried(fields.size());
  while (true) {
    Candidates round;
    std::vector<size_t> origins;
    for (size_t index = 0; index < fields.size(); ++index) {
      const Candidates& past = tried[index];
      if (past.size() == fields[index].size() || (!past.empty() && past.back().passed())) continue;
      round.push_back(fields[index][past.size()]);
      origins.push_back(index);
    }
    if (round.empty()) break;
    examine(round);
    for (size_t index = 0; index < round.size(); ++index) {
      tried[origins[index]].push_back(std::move(round[index]));
    }
  }
  Candidates candidates;
  for (Candidates& field : tried) std::ranges::move(field, std::back_inserter(candidates));
  return candidates;
}

}  // namespace assay::harness
