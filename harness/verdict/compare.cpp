#include "harness/verdict/compare.hpp"

#include <array>
#include <atomic>
#include <cstring>
#include <mutex>

#include "reference/arrays/parallel.hpp"
#include "reference/data/random.hpp"

namespace assay::harness {
namespace {

void merge_into(Comparison& all, const Comparison& part) {
  const bool worse = part.error_ratio > all.error_ratio ||
                     (part.error_ratio == all.error_ratio && part.worst < all.worst);
  if (part.wrong > 0 && (all.wrong == 0 || worse)) all.worst = part.worst;
  all.wrong += part.wrong;
  all.error_ratio = std::max(all.error_ratio, part.error_ratio);
}

/// Sorts out the elements of a block that need a full check.
class Sieve {
 public:
  Sieve(const reference::Expected& expected, const reference::Array& got, const Contract& contract)
      : expected_(expected), got_(got), contract_(contract) {}

  /// Calls `check_element(index)` for each element but those that pass with an error ratio of at
  /// most `worst`, which `check_element` may raise.
  template <class Check>
  void sift(int64_t first, int64_t count, const double& worst, const Check& check_element) {
    const int64_t size = size_of(got_.dtype());
    const int64_t start = first * size;
    if (std::memcmp(got_.data() + start, expected_.ideal.data() + start, count * size) == 0) return;
    // A FastEstimate is in double, which is too short to tell a last place of f64.
    if (!is_float(got_.dtype()) || size == 8 || !expected_.estimate || expected_.confirms) {
      for (int64_t index = first; index < first + count; ++index) {
        if (got_.bits(index) != expected_.ideal.bits(index)) check_element(index);
      }
      return;
    }
    const reference::Indices differing = estimate_differing(first, count);
    const reference::FloatFormat format = reference::format_of(got_.dtype());
    const double lowest = expected_.store.is_relu() ? 0 : -format.max;
    for (size_t at = 0; at < differing.size(); ++at) {
      const double stored = stored_[differing[at] - first];
      const auto [value, uncertainty, bound] = fast_estimates_[at];
      // Half the gap to the nearer neighbour of what is stored. The margins cover double's errors.
      const double reach = reference::binade_of(stored * (1 - 0x1p-30)) * format.roundoff;
      const double excess =
          std::abs(stored - value) + uncertainty + std::abs(value) * 0x1p-50 - reach;
      const double allowed = bound * (1 - 0x1p-30) * std::min(worst, 1.0);
      if (!(stored >= lowest && bound > 0 && bound < format.max && excess <= allowed)) {
        check_element(differing[at]);
      }
    }
  }

 private:
  reference::Indices estimate_differing(int64_t first, int64_t count) {
    reference::Block ideal;
    got_.read(first, count, stored_.data());
    expected_.ideal.read(first, count, ideal.data());
    size_t found = 0;
    for (int64_t at = 0; at < count; ++at) {
      indices_[found] = first + at;
      const int numbers = (std::isnan(stored_[at]) ? 0 : 1) | (std::isnan(ideal[at]) ? 0 : 1);
      found += numbers & (stored_[at] != ideal[at] ? 1 : 0);
    }
    const reference::Indices differing(indices_.data(), found);
    if (expected_.fast_estimate) {
      expected_.fast_estimate(differing, contract_, fast_estimates_.data());
      return differing;
    }
    for (size_t at = 0; at < found; ++at) {
      fast_estimates_[at] =
          reference::FastEstimate::of(expected_.estimate(differing[at], contract_));
    }
    return differing;
  }

  const reference::Expected& expected_;
  const reference::Array& got_;
  const Contract& contract_;
  reference::Block stored_;
  std::array<int64_t, reference::block_length> indices_;
  std::array<reference::FastEstimate, reference::block_length> fast_estimates_;
};

}  // namespace

Comparison compare(const reference::Expected& expected, const reference::Array& got,
                   const Contract& contract) {
  Comparison all;
  std::mutex merging;
  const auto worst_so_far = [&] {
    const std::scoped_lock lock(merging);
    return all.error_ratio;
  };
  reference::parallel_for(got.size(), reference::element_grain, [&](int64_t begin, int64_t end) {
    Comparison part;
    double worst = worst_so_far();
    Sieve sieve(expected, got, contract);
    for (; begin < end; begin += reference::block_length) {
      sieve.sift(begin, std::min(reference::block_length, end - begin), worst, [&](int64_t index) {
        const auto [passed, ratio] = reference::check_element(expected, got, index, contract);
        merge_into(part, {passed ? 0 : 1, index, ratio});
        worst = std::max(worst, ratio);
      });
    }
    const std::scoped_lock lock(merging);
    merge_into(all, part);
  });
  return all;
}

uint64_t digest_of(const reference::Array& array, uint64_t before) {
  const int64_t bytes = array.size() * size_of(array.dtype());
  std::atomic<uint64_t> digest = reference::mix_bits(before);
  reference::parallel_for(bytes, 1 << 21, [&](int64_t begin, int64_t end) {
    const auto mixed = [&](int64_t offset, int64_t length) {
      uint64_t word = 0;
      std::memcpy(&word, array.data() + offset, length);
      return reference::mix_bits(word + static_cast<uint64_t>(offset + 1) * 0x9e3779b97f4a7c15);
    };
    uint64_t sum = 0;
    for (; begin + 8 <= end; begin += 8) sum += mixed(begin, 8);
    digest += begin < end ? sum + mixed(begin, end - begin) : sum;
  });
  return digest;
}

uint64_t digest_of(const std::vector<reference::Array>& arrays) {
  uint64_t digest = 0;
  for (const reference::Array& array : arrays) digest = digest_of(array, digest);
  return digest;
}

}  // namespace assay::harness
