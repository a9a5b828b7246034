// Loops over all cores, for work that repays starting threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

namespace assay::reference {

/// As many cheap elements as are worth a thread.
inline constexpr int64_t element_grain = 1 << 16;

int64_t usable_cores();

/// Calls `work(begin, end)` on pieces of [0, count) that are `grain` long, whatever the number of
/// cores. A single piece runs on the calling thread.
void parallel_for(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& work);

template <class Visit>
void parallel_each(int64_t count, const Visit& visit) {
  parallel_for(count, element_grain, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) visit(index);
  });
}

/// As many elements as a loop takes at once, so that a few arrays of them stay in the first cache.
inline constexpr int64_t block_length = 256;
using Block = std::array<double, block_length>;

/// Calls `visit(first, length)` on blocks of [0, count).
template <class Visit>
void parallel_blocks(int64_t count, const Visit& visit) {
  parallel_for(count, element_grain, [&](int64_t begin, int64_t end) {
    for (; begin < end; begin += block_length) visit(begin, std::min(block_length, end - begin));
  });
}

/// The grain for tasks of so many multiply-adds each.
int64_t grain_for(int64_t task_work);

}  // namespace assay::reference
