#include "harness/verdict/compare.hpp"

#include <atomic>
#include <mutex>

#include "reference/parallel.hpp"
#include "reference/random.hpp"

namespace assay::harness {
namespace {

void merge_into(Comparison& all, const Comparison& part) {
  const bool worse = part.error_ratio > all.error_ratio ||
                     (part.error_ratio == all.error_ratio && part.worst < all.worst);
  if (part.wrong > 0 && (all.wrong == 0 || worse)) all.worst = part.worst;
  all.wrong += part.wrong;
  all.error_ratio = std::max(all.error_ratio, part.error_ratio);
}

}  // namespace

Comparison compare(const reference::Expected& expected, const reference::Array& got,
                   const Contract& contract) {
  Comparison all;
  std::mutex merging;
  reference::parallel_for(got.size(), reference::element_grain, [&](int64_t begin, int64_t end) {
    Comparison part;
    for (int64_t index = begin; index < end; ++index) {
      if (got.bits(index) == expected.ideal.bits(index)) continue;
      const auto [passed, ratio] = reference::assess(expected, got, index, contract);
      merge_into(part, {passed ? 0 : 1, index, ratio});
    }
    const std::scoped_lock lock(merging);
    merge_into(all, part);
  });
  return all;
}

bool is_weak(const reference::Expected& expected, const Contract& contract) {
  const int64_t count = expected.ideal.size();
  if (!expected.estimate || count == 0) return false;
  const int64_t samples = std::min<int64_t>(count, 64);
  const reference::Random random(0);
  // An error of one step is no weakness of an integer output, however small its values.
  const reference::Real least = is_float(expected.ideal.dtype()) ? 0 : 1;
  int64_t loose = 0;
  for (int64_t sample = 0; sample < samples; ++sample) {
    const int64_t index = samples == count ? sample : random.below(sample, count);
    const reference::Estimate estimate = expected.estimate(index, contract);
    const reference::Real size = std::abs(estimate.value);
    // A bound that is only the allowance for underflow changes no ordinary value.
    if (!(estimate.bound > std::max({size / 8, least, 0x1p-100L}))) continue;
    // Nor is a bound loose that only spans a few right results.
    const auto inside =
        reference::round_to(expected.ideal.dtype(), estimate.value + estimate.bound / 3);
    if (!expected.confirms || expected.confirms(index, contract, inside)) ++loose;
  }
  return 2 * loose > samples;
}

uint64_t digest_of(const reference::Array& array) {
  const int64_t bytes = array.size() * size_of(array.dtype());
  std::atomic<uint64_t> digest = 0;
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

}  // namespace assay::harness
