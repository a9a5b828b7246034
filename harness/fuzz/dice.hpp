// Random choices, one after another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reference/data/random.hpp"

namespace assay::harness {

/// Compilers evaluate arguments in different orders, so no call may take two throws as arguments.
/// The entries of a braced list are evaluated in order.
class Dice {
 public:
  explicit Dice(std::string_view key) : random_(stable_hash(key)) {}

  int64_t below(int64_t count) { return random_.below(throws_++, count); }
  bool chance(int64_t one_in) { return below(one_in) == 0; }
  template <class Choice = std::string>
  Choice one_of(const std::vector<Choice>& choices) {
    return choices[below(std::ssize(choices))];
  }
  /// An element to change, or one too large to copy.
  template <class List>
  auto& among(List& list) {
    return list[below(std::ssize(list))];
  }

 private:
  reference::Random random_;
  int64_t throws_ = 0;
};

}  // namespace assay::harness
