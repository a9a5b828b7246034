// A counter-based generator: a draw depends on its key and index alone, on every platform.
#pragma once

#include <cstdint>
#include <string_view>

#include "assay/text.hpp"

namespace assay::reference {

/// SplitMix64's finalizer.
constexpr uint64_t mix_bits(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// The draws at one index come from the same bits. For independent ones, fork.
class Random {
 public:
  explicit Random(uint64_t key) : key_(mix_bits(key)) {}
  Random fork(std::string_view label) const { return Random(key_ ^ stable_hash(label)); }

  uint64_t bits(int64_t index) const {
    return mix_bits(key_ + (static_cast<uint64_t>(index) + 1) * 0x9e3779b97f4a7c15);
  }
  /// In [0, 1).
  double unit(int64_t index) const {
    return static_cast<double>(static_cast<int64_t>(bits(index) >> 11)) * 0x1p-53;
  }
  /// In [0, count).
  int64_t below(int64_t index, int64_t count) const {
    return static_cast<int64_t>(unit(index) * static_cast<double>(count));
  }
  /// 1 or -1, independent of `unit` and `below`.
  double sign(int64_t index) const { return static_cast<double>(bits(index) & 1) * 2 - 1; }
  /// A magnitude in [2^-6, 1), which is normal in every float type, with a random sign.
  double real(int64_t index) const { return sign(index) * (0x1p-6 + unit(index) * (1 - 0x1p-6)); }
  /// A magnitude from 1 to `most`, with a random sign.
  double whole(int64_t index, int64_t most) const {
    return sign(index) * static_cast<double>(1 + below(index, most));
  }

 private:
  uint64_t key_;
};

}  // namespace assay::reference
