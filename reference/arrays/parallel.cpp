#include "reference/arrays/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "assay/tensor.hpp"

namespace assay::reference {

int64_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

namespace {

/// In all loops together, so that those which run at once share the cores.
std::atomic<int64_t> looping_threads = 0;

/// Ends a thread's part in that count.
struct Departure {
  Departure() = default;
  Departure(const Departure&) = delete;
  Departure& operator=(const Departure&) = delete;
  ~Departure() { --looping_threads; }
};

bool take_free_core(int64_t cores) {
  int64_t threads = looping_threads;
  while (threads < cores) {
    if (looping_threads.compare_exchange_weak(threads, threads + 1)) return true;
  }
  return false;
}

}  // namespace

void parallel_for(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& work) {
  if (count <= 0) return;
  if (count <= grain) return work(0, count);
  const int64_t cores = usable_cores();
  std::atomic<int64_t> next = 0;
  const auto do_piece = [&] {
    const int64_t begin = next.fetch_add(grain);
    if (begin < count) work(begin, std::min(count, begin + grain));
    return begin < count;
  };
  const auto help = [&] {
    const Departure departure;
    while (looping_threads <= cores && do_piece()) {
    }
  };

  std::vector<std::future<void>> helpers;
  {
    ++looping_threads;
    const Departure departure;
    do {
      // Again before each piece, since another loop may have ended.
      for (int64_t spare = ceil_div(count - std::min(next.load(), count), grain) - 1;
           spare > 0 && take_free_core(cores); --spare) {
        helpers.push_back(std::async(std::launch::async, help));
      }
    } while (do_piece());
  }
  for (auto& helper : helpers) helper.get();
}

int64_t grain_for(int64_t task_work) {
  return std::max<int64_t>(1, (1 << 22) / std::max<int64_t>(task_work, 1));
}

}  // namespace assay::reference
