#include "harness/bench/search.hpp"

#include <algorithm>
#include <limits>

#include "harness/bench/statistics.hpp"

namespace assay::harness {
namespace {

/// A rival whose first sample is this many times the best so far gets no more.
constexpr double hopeless_factor = 1.5;
constexpr int64_t further_survey_samples = 4;

/// Sorts the field: first those that are out already, then the rest from the fastest.
void survey(const CaseRun& run, Results& field, std::optional<MemoryMap>& memory, bool warm) {
  double best = std::numeric_limits<double>::infinity();
  for (Result& rival : field) {
    attempt(rival, [&] {
      if (!memory) memory = run.prepare_timing_data();
      std::vector<Sample> samples = sample_times(run, rival, *memory, 1, warm);
      if (samples.front().device < hopeless_factor * best) {
        const auto further = sample_times(run, rival, *memory, further_survey_samples, warm);
        samples.insert(samples.end(), further.begin(), further.end());
      }
      rival.timing = summarize_samples(samples);
      best = std::min(best, rival.timing->seconds);
    });
  }
  std::ranges::stable_sort(
      field, {}, [](const Result& rival) { return rival.timing.value_or(Timing{}).seconds; });
  for (Result& rival : field) rival.timing.reset();
}

}  // namespace

std::vector<Sample> sample_times(const CaseRun& run, const Result& result, const MemoryMap& memory,
                                 int64_t count, bool warm) {
  // The first request for a plan also runs it once to warm up.
  return result.backend->worker->time({result.algorithm.value(), count, warm}, memory,
                                      timeout_for(result, run.options(), count + 1));
}

Results find_fastest_passing(const CaseRun& run, std::vector<Results> fields, bool warm) {
  std::optional<MemoryMap> memory;
  for (Results& field : fields) {
    const bool can_be_timed = run.spec_case().expected_fault == Status::ok;
    if (field.size() > 1 && can_be_timed) survey(run, field, memory, warm);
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
