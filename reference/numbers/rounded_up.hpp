// A size or an error bound in half the room of a double, for tables with an entry per element.
#pragma once

#include <bit>
#include <cstdint>

namespace assay::reference {

/// The upper half of a double that is not negative. It keeps the range, and grows a normal number
/// by at most 2^-20 of itself, so what was a bound stays one.
class RoundedUp {
 public:
  RoundedUp() = default;
  explicit RoundedUp(double size)
      : upper_(static_cast<uint32_t>((std::bit_cast<uint64_t>(size) + UINT32_MAX) >> 32)) {}
  explicit operator double() const { return std::bit_cast<double>(uint64_t{upper_} << 32); }

 private:
  uint32_t upper_ = 0;
};

}  // namespace assay::reference
