#include "harness/checks/timing/search.hpp"

#include <algorithm>
#include <limits>

#include "harness/checks/timing/case_timer.hpp"
#include "harness/checks/timing/samples.hpp"

namespace assay::harness {
namespace {

/// A rival whose first sample is this many times the best so far gets no more.
constexpr double hopeless_factor = 1.5;
constexpr int64_t further_survey_samples = 4;

/// Sorts the field: first those that are out already, then the rest from the fastest.
void survey(CaseTimer& timer, Candidates& field) {
  double best = std::numeric_limits<double>::infinity();
  timer.each(field, [&](Candidate& rival, const Sampler& sample) {
    std::vector<Sample> samples = sample(1);
    if (samples.front().device < hopeless_factor * best) {
      const auto further = sample(further_survey_samples);
      samples.insert(samples.end(), further.begin(), further.end());
    }
    rival.result.timing = summarize_samples(samples);
    best = std::min(best, *rival.result.timing.time_us / 1e6);
  });
  std::ranges::stable_sort(field, {},
                           [](const Candidate& rival) { return rival.result.timing.time_us; });
  for (Candidate& rival : field) rival.result.timing = {};
}

}  // namespace

Candidates find_fastest_passing(const OpCheck& run, std::vector<Candidates> fields) {
  CaseTimer timer(run);
  for (Candidates& field : fields) {
    if (field.size() > 1) survey(timer, field);
  }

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
    run.check(round);
    for (size_t index = 0; index < round.size(); ++index) {
      tried[origins[index]].push_back(std::move(round[index]));
    }
  }
  Candidates candidates;
  for (Candidates& field : tried) std::ranges::move(field, std::back_inserter(candidates));
  return candidates;
}

}  // namespace assay::harness
