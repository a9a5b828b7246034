// Rows of scores on which a large finite number cannot stand in for -infinity.
#pragma once

#include <cstdint>

namespace assay::reference {

/// Most scores are about -size. One end of the row, the *leader*, is well above them, so that it
/// takes all the weight however the scores are rounded. The other end is higher still, by more than
/// 12,000. Where that one is masked and the leader is not, a finite mask changes who wins.
struct DistantScores {
  /// f16 holds every score and every difference, so that its least number still masks.
  static constexpr double size = 32000;

  bool leads_from_the_start;

  int64_t leader(int64_t length) const { return leads_from_the_start ? 0 : length - 1; }
  /// In units of `size`. One of the two kinds of row stays below -10,000, for a maximum that starts
  /// there.
  double score(int64_t position, int64_t length) const {
    if (position == leader(length)) return -0.8;
    if (position != 0 && position != length - 1) return -1;
    return leads_from_the_start ? 0.8 : -0.4;
  }
  /// Whether an element of a key's value is zero. No error in the winner's weight then moves the
  /// result, while a wrong winner does. The other end may be either, so it has both kinds.
  bool has_no_value(int64_t position, int64_t length, int64_t column) const {
    return position == leader(length) ||
           ((position == 0 || position == length - 1) && column % 2 == 1);
  }
};

}  // namespace assay::reference
