// Loops over all cores, for work that repays starting threads.
#pragma once

#include <cstdint>
#include <functional>

namespace assay::reference {

/// As many cheap elements as are worth a thread.
inline constexpr int64_t element_grain = 1 << 16;

/// Calls `work(begin, end)` on pieces of [0, count) that are `grain` long, whatever the number of
/// cores. A single piece runs on the calling thread.
void parallel_for(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& work);

template <class Visit>
void parallel_each(int64_t count, const Visit& visit) {
  parallel_for(count, element_grain, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) visit(index);
  });
}

/// The grain for tasks of so many multiply-adds each.
int64_t grain_for(int64_t task_work);

}  // namespace assay::reference
