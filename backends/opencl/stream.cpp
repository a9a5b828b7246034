#include "backends/opencl/stream.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "assay_opencl_device_kernels.hpp"
#include "backends/common/runtime/probe_run.hpp"
#include "backends/common/runtime/probes.hpp"

namespace assay::opencl {
namespace {

class Marker final : public author::Event {
 public:
  explicit Marker(const cl::CommandQueue& queue) {
    check(queue.enqueueMarkerWithWaitList(nullptr, &event_), "enqueue a marker");
  }

  double seconds_since(author::Event& start) override {
    const auto elapsed = nanoseconds() - static_cast<Marker&>(start).nanoseconds();
    return 1e-9 * static_cast<double>(elapsed);
  }

 private:
  int64_t nanoseconds() const {
    check(event_.wait(), "wait for a marker");
    cl_ulong time = 0;
    check(event_.getProfilingInfo(CL_PROFILING_COMMAND_END, &time), "read a marker's time");
    return static_cast<int64_t>(time);
  }

  cl::Event event_;
};

uint64_t eviction_bytes(const Device& device) {
  constexpr uint64_t mebibyte = 1 << 20;
  // A GPU's driver may report its first-level caches, so there the figure is only a lower bound.
  const uint64_t least = (device.traits().is_cpu ? 16 : 256) * mebibyte;
  const uint64_t cache = device.handle().getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>();
  const uint64_t most = device.handle().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / 2;
  return std::min(std::max(2 * cache, least), most) / mebibyte * mebibyte;
}

}  // namespace

Stream::Stream(Device& device, cl::CommandQueue queue)
    : device_(device), queue_(std::move(queue)) {}

Stream::~Stream() {
  if (gate_) gate_->setStatus(CL_COMPLETE);
}

void Stream::synchronize() {
  check(queue_.finish(), "finish a queue");
  fault_record_.report(*this);
}

void Stream::write(Binding to, const void* from, uint64_t bytes) {
  if (bytes == 0) return;
  check(clEnqueueWriteBuffer(queue(), memory_of(to), CL_TRUE, to.offset, bytes, from, 0, nullptr,
                             nullptr),
        "write a buffer");
}

void Stream::read(Binding from, void* to, uint64_t bytes) {
  if (bytes == 0) return;
  check(clEnqueueReadBuffer(queue(), memory_of(from), CL_TRUE, from.offset, bytes, to, 0, nullptr,
                            nullptr),
        "read a buffer");
}

void Stream::fill(Binding to, uint8_t value, uint64_t bytes) {
  // NVIDIA's driver reports success for a fill further into a buffer, and leaves it undone.
  if (to.offset + bytes > INT32_MAX) return fill_by_kernel(to, value, bytes);
  // Drivers store one pattern at a time, so the aligned middle gets a wide one.
  std::array<uint8_t, 16> pattern{};
  pattern.fill(value);
  const auto fill_next = [&](uint64_t count, size_t width) {
    if (count == 0) return;
    check(clEnqueueFillBuffer(queue(), memory_of(to), pattern.data(), width, to.offset, count, 0,
                              nullptr, nullptr),
          "fill a buffer");
    to.offset += count;
    bytes -= count;
  };
  constexpr uint64_t worth_splitting = 1 << 14;
  if (bytes >= worth_splitting) {
    fill_next(-to.offset % pattern.size(), 1);
    fill_next(bytes - bytes % pattern.size(), pattern.size());
  }
  fill_next(bytes, 1);
}

void Stream::fill_by_kernel(Binding to, uint8_t value, uint64_t bytes) {
  cl::Kernel kernel =
      device_.compiler().kernel(std::string(kernel_text::fill_bytes_cl), "fill_bytes");
  cl_mem memory = memory_of(to);
  check(kernel.setArg(0, sizeof(cl_mem), &memory), "bind a buffer");
  check(kernel.setArg(1, cl_ulong{to.offset}), "set an argument");
  check(kernel.setArg(2, cl_ulong{to.offset + bytes}), "set an argument");
  check(kernel.setArg(3, cl_uchar{value}), "set an argument");
  const size_t items = size_t{256} * (1 + std::min<uint64_t>(bytes / 4096, 1 << 20));
  check(queue_.enqueueNDRangeKernel(kernel, cl::NullRange, items), "fill a buffer");
}

std::unique_ptr<author::Event> Stream::record_event() {
  if ((queue_.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) == 0) {
    fail(Status::unsupported, "the host's queue was made without CL_QUEUE_PROFILING_ENABLE");
  }
  return std::make_unique<Marker>(queue_);
}

void Stream::hold(bool held) {
  if (held && !gate_) {
    const std::vector<cl::Event> gates{
        gate_.emplace(create<cl::UserEvent>("create an event", device_.context()))};
    check(queue_.enqueueBarrierWithWaitList(&gates), "hold a queue");
  } else if (!held && gate_) {
    const cl_int code = gate_->setStatus(CL_COMPLETE);
    gate_.reset();
    check(code, "release a queue");
    check(queue_.flush(), "flush a queue");
  }
}

void Stream::flush_cache() {
  if (eviction_items_ == 0) prepare_eviction();
  check(queue_.enqueueNDRangeKernel(eviction_kernel_, cl::NullRange, eviction_items_),
        "enqueue the cache's eviction");
}

void Stream::prepare_eviction() {
  const uint64_t bytes = eviction_bytes(device_);
  eviction_buffer_ = device_.own(bytes);
  fill({eviction_buffer_.get()}, 0, bytes);
  eviction_kernel_ =
      device_.compiler().kernel(std::string(kernel_text::evict_cache_cl), "evict_cache");
  cl_mem memory = memory_of({eviction_buffer_.get()});
  check(eviction_kernel_.setArg(0, sizeof(cl_mem), &memory), "bind a buffer");
  eviction_items_ = bytes / sizeof(cl_uint4);
}

double Stream::measure_limit(Limit limit, DType dtype, Math math) {
  return run_probe(portable_probe(limit, dtype, math, device_.traits()), device_, *this);
}

}  // namespace assay::opencl
