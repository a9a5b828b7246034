#include "harness/schedule/case_dealer.hpp"

#include <algorithm>

namespace assay::harness {

CaseDealer::CaseDealer(const std::vector<Case>& cases, size_t job_count) : hands_(job_count) {
  for (size_t index = 0; index < cases.size(); ++index) {
    if (index == 0 || *cases[index].position.file != *cases[index - 1].position.file) {
      undealt_.push_back({index, index});
    }
    ++undealt_.back().end;
  }
}

std::optional<size_t> CaseDealer::next(size_t job) {
  const std::lock_guard lock(mutex_);
  Stretch& hand = hands_[job];
  if (hand.size() == 0 && !undealt_.empty()) {
    hand = undealt_.front();
    undealt_.pop_front();
  } else if (hand.size() == 0) {
    Stretch& longest = *std::ranges::max_element(hands_, {}, &Stretch::size);
    if (longest.size() == 0) return std::nullopt;
    hand = {longest.begin + longest.size() / 2, longest.end};
    longest.end = hand.begin;
  }
  return hand.begin++;
}

}  // namespace assay::harness
