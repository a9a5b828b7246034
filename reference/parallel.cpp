#include "reference/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "assay/tensor.hpp"

namespace assay::reference {
namespace {

int64_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

void parallel_for(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& work) {
  if (count <= 0) return;
  if (count <= grain) return work(0, count);
  std::atomic<int64_t> next = 0;
  const auto drain = [&] {
    for (int64_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
      work(begin, std::min(count, begin + grain));
    }
  };
  std::vector<std::future<void>> helpers(std::min(usable_cores(), ceil_div(count, grain)) - 1);
  for (auto& helper : helpers) helper = std::async(std::launch::async, drain);
  drain();
  for (auto& helper : helpers) helper.get();
}

int64_t grain_for(int64_t task_work) {
  return std::max<int64_t>(1, (1 << 22) / std::max<int64_t>(task_work, 1));
}

}  // namespace assay::reference
