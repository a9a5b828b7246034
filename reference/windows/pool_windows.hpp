// Which elements of x each window of a pool holds, and the other way round.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "assay/problem.hpp"

namespace assay::reference {

/// All indices are flat and logical. The tables come from trying every tap of every window.
class PoolWindows {
 public:
  explicit PoolWindows(const Problem& problem);
  /// What the tables of one would take.
  static double bytes_for(const Problem& problem);

  /// Calls `visit(element of x, the window's divisor)`, lowest element first.
  template <class Visit>
  void each_tap(int64_t window, const Visit& visit) const {
    const Coordinates at = locate(taps_, window);
    const int64_t divisor = divisors_[0][at[1]] * divisors_[1][at[2]] * divisors_[2][at[3]];
    walk(taps_, covers_, at, [&](int64_t element, const Coordinates&) { visit(element, divisor); });
  }

  /// Calls `visit(window, its divisor)` for each that holds the element.
  template <class Visit>
  void each_window(int64_t element, const Visit& visit) const {
    walk(covers_, taps_, locate(covers_, element), [&](int64_t window, const Coordinates& at) {
      visit(window, divisors_[0][at[1]] * divisors_[1][at[2]] * divisors_[2][at[3]]);
    });
  }

  /// The first NaN, or else the first of the greatest.
  template <class ValueAt>
  int64_t winner(int64_t window, const ValueAt& value_at) const {
    int64_t best = -1;
    decltype(value_at(0)) greatest{};
    each_tap(window, [&](int64_t element, int64_t /*divisor*/) {
      const auto value = value_at(element);
      if (best < 0 || value > greatest || (std::isnan(value) && !std::isnan(greatest))) {
        best = element;
        greatest = value;
      }
    });
    return best;
  }

 private:
  /// Evenly spaced coordinates.
  struct Members {
    int64_t first = 0;
    int64_t step = 0;
    int64_t count = 0;

    void add(int64_t member);
    int64_t operator[](int64_t index) const { return first + index * step; }
  };
  /// For each coordinate of three axes, the coordinates that it meets in the other tensor.
  using Links = std::array<std::vector<Members>, 3>;
  using Coordinates = std::array<int64_t, 4>;  ///< The plane, then the axes.

  static Coordinates locate(const Links& links, int64_t index);

  template <class Visit>
  static void walk(const Links& from, const Links& to, const Coordinates& at, const Visit& visit) {
    const Members& depths = from[0][at[1]];
    const Members& rows = from[1][at[2]];
    const Members& columns = from[2][at[3]];
    for (int64_t d = 0; d < depths.count; ++d) {
      for (int64_t r = 0; r < rows.count; ++r) {
        const int64_t line = (at[0] * std::ssize(to[0]) + depths[d]) * std::ssize(to[1]) + rows[r];
        for (int64_t c = 0; c < columns.count; ++c) {
          visit(line * std::ssize(to[2]) + columns[c], {at[0], depths[d], rows[r], columns[c]});
        }
      }
    }
  }

  Links taps_;
  Links covers_;
  std::array<Dims, 3> divisors_;  ///< 1 for max pooling.
};

}  // namespace assay::reference
