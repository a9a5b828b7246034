#include "harness/cli/ledger.hpp"

#include <algorithm>

namespace assay::cli {

void Ledger::resume(std::vector<harness::Result> earlier) {
  for (harness::Result& result : earlier) {
    if (result.status == harness::ResultStatus::not_run) continue;
    if (!result.case_index) {
      add_shutdown(std::move(result));
      continue;
    }
    Entry& entry = cases_[*result.case_index / shard_.count];
    entry.is_done = true;
    entry.results.push_back(std::move(result));
  }
}

void Ledger::put(size_t number, Entry entry) {
  for (harness::Result& result : entry.results)
    result.case_index = number * shard_.count + shard_.index - 1;
  cases_[number] = std::move(entry);
}

void Ledger::expect(size_t number, std::vector<harness::Result> waiting) {
  put(number, {std::move(waiting), false});
}

void Ledger::finish(size_t number, std::vector<harness::Result> results) {
  put(number, {std::move(results), true});
}

void Ledger::add_shutdown(harness::Result failure) {
  if (std::ranges::count(shutdowns_, failure.backend, &harness::Result::backend) == 0)
    shutdowns_.push_back(std::move(failure));
}

std::vector<harness::Result> Ledger::take_news(bool is_end) {
  std::vector<harness::Result> news;
  for (auto next = cases_.lower_bound(cases_given_);
       next != cases_.end() && (is_end || is_done(cases_given_)); ++next) {
    if (next->second.is_done) std::ranges::copy(next->second.results, std::back_inserter(news));
    cases_given_ = next->first + 1;
  }
  if (is_end) std::ranges::copy(shutdowns_, std::back_inserter(news));
  return news;
}

std::vector<harness::Result> Ledger::all() const {
  std::vector<harness::Result> results;
  for (const auto& [number, entry] : cases_)
    std::ranges::copy(entry.results, std::back_inserter(results));
  std::ranges::copy(shutdowns_, std::back_inserter(results));
  return results;
}

}  // namespace assay::cli
