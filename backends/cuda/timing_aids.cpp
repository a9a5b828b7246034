#include "backends/cuda/timing_aids.hpp"

#include <array>
#include <atomic>

#include "assay_cuda_compiler_kernels.hpp"
#include "backends/cuda/properties.hpp"

namespace assay::cuda {
namespace {

constexpr unsigned eviction_threads = 512;
constexpr int64_t eviction_block_bytes = int64_t{eviction_threads} * 16;
/// L2 does not replace strictly the oldest line, so reading its size once would leave some.
constexpr int64_t eviction_passes = 4;

template <class... Arguments>
void launch_aid(const Kernel& kernel, unsigned blocks, unsigned threads, CUstream stream,
                Arguments... arguments) {
  std::array<void*, sizeof...(Arguments)> pointers{&arguments...};
  check(driver().cuLaunchKernel(kernel.function, blocks, 1, 1, threads, 1, 1, 0, stream,
                                pointers.data(), nullptr),
        "launch a kernel");
}

Owned<uint64_t*> mapped_counter(CUcontext context) {
  void* memory = nullptr;
  check(driver().cuMemHostAlloc(&memory, sizeof(uint64_t), CU_MEMHOSTALLOC_DEVICEMAP),
        "map host memory");
  return own_in(context, new (memory) uint64_t(0), driver().cuMemFreeHost);
}

}  // namespace

TimingAids::TimingAids(Device& device, CUstream stream)
    : stream_(stream),
      wait_(device.compiler().kernel(std::string(kernel_text::timing_aids_cu), "wait_for_release")),
      evict_(device.compiler().kernel(std::string(kernel_text::timing_aids_cu), "evict_cache")),
      eviction_blocks_(ceil_div(
          eviction_passes * attribute_of(device.handle(), CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
          eviction_block_bytes)),
      zeros_(device.own(eviction_blocks_ * eviction_block_bytes)),
      released_(mapped_counter(device.context())) {
  check(driver().cuMemsetD8Async(device_pointer({zeros_.get()}), 0,
                                 eviction_blocks_ * eviction_block_bytes, stream_),
        "fill memory");
}

void TimingAids::hold() {
  constexpr uint64_t timeout_ns = 1'000'000'000;
  launch_aid(wait_, 1, 1, stream_, released_.get(), ++ticket_, timeout_ns);
}

void TimingAids::release() noexcept { std::atomic_ref(*released_).store(ticket_); }

void TimingAids::evict_cache() {
  launch_aid(evict_, eviction_blocks_, eviction_threads, stream_, zeros_.get());
}

}  // namespace assay::cuda
