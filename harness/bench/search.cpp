#include "harness/bench/search.hpp"

#include <algorithm>
#include <limits>

#include "harness/bench/case_timer.hpp"
#include "harness/bench/statistics.hpp"

namespace assay::harness {
namespace {

/// A rival whose first sample is this many times the best so far gets no more.
constexpr double hopeless_factor = 1.5;
constexpr int64_t further_survey_samples = 4;

/// Sorts the field: first those that are out already, then the rest from the fastest.
void survey(CaseTimer& timer, Results& field) {
  double best = std::numeric_limits<double>::infinity();
  timer.each(field, [&](Result& rival, const BenchmarkDriver::Sampler& sample) {
    std::vector<Sample> samples = sample(1);
    if (samples.front().device < hopeless_factor * best) {
      const auto further = sample(further_survey_samples);
      samples.insert(samples.end(), further.begin(), further.end());
    }
    rival.timing = summarize_samples(samples);
    best = std::min(best, rival.timing->seconds);
  });
  std::ranges::stable_sort(
      field, {}, [](const Result& rival) { return rival.timing.value_or(Timing{}).seconds; });
  for (Result& rival : field) rival.timing.reset();
}

}  // namespace

Results find_fastest_passing(const CaseRun& run, std::vector<Results> fields, bool warm) {
  CaseTimer timer(run, warm);
  for (Results& field : fields) {
    if (field.size() > 1) survey(timer, field);
  }

  // The next rival of every undecided field is checked in one round, to share the reference.
  std::vector<Results> tried(fields.size());
  while (true) {
    Results round;
    std::vector<size_t> origins;
    for (size_t index = 0; index < fields.size(); ++index) {
      const Results& past = tried[index];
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
  Results results;
  for (Results& field : tried) std::ranges::move(field, std::back_inserter(results));
  return results;
}

}  // namespace assay::harness
