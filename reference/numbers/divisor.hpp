// Division by a number that stays the same, as a multiplication.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace assay::reference {

/// Exact for every dividend that is not negative (Granlund and Montgomery). 0 divides as 1 does.
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(int64_t value)
      : value_(std::max<int64_t>(value, 1)),
        shift_(static_cast<int>(std::bit_width(static_cast<uint64_t>(value_ - 1)))),
        multiplier_(static_cast<uint64_t>(((Wide{1} << (63 + shift_)) + value_ - 1) / value_)) {}

  friend int64_t operator/(int64_t dividend, const Divisor& by) {
    const Wide product = Wide{static_cast<uint64_t>(dividend) << 1} * by.multiplier_;
    return static_cast<int64_t>(static_cast<uint64_t>(product >> 64) >> by.shift_);
  }
  friend int64_t operator%(int64_t dividend, const Divisor& by) {
    return dividend - dividend / by * by.value_;
  }

 private:
  __extension__ using Wide = unsigned __int128;

  int64_t value_ = 1;
  int shift_ = 0;
  uint64_t multiplier_ = uint64_t{1} << 63;
};

}  // namespace assay::reference
