#include "backends/cuda/stream.hpp"

#include "backends/common/runtime/probe_run.hpp"
#include "backends/cuda/hopper/hopper.hpp"

namespace assay::cuda {
namespace {

class RecordedEvent final : public author::Event {
 public:
  RecordedEvent(CUcontext context, CUstream stream) : context_(context) {
    const ContextScope scope(context);
    CUevent event = nullptr;
    check(driver().cuEventCreate(&event, CU_EVENT_DEFAULT), "create an event");
    event_ = own_in(context, event, driver().cuEventDestroy);
    check(driver().cuEventRecord(event, stream), "record an event");
  }

  double seconds_since(author::Event& start) override {
    const ContextScope scope(context_);
    CUevent first = static_cast<RecordedEvent&>(start).event_.get();
    for (CUevent event : {first, event_.get()}) {
      check(driver().cuEventSynchronize(event), "wait for an event");
    }
    float milliseconds = 0;
    check(driver().cuEventElapsedTime(&milliseconds, first, event_.get()), "time two events");
    return 1e-3 * milliseconds;
  }

 private:
  CUcontext context_;
  Owned<CUevent> event_;
};

}  // namespace

void Stream::synchronize() {
  const ContextScope scope(device_.context());
  check(driver().cuStreamSynchronize(handle()), "finish a stream");
  fault_record_.report(*this);
}

Binding Stream::bind_fault_record() {
  CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
  check(driver().cuStreamIsCapturing(handle(), &capture), "ask whether a stream is captured");
  return fault_record_.bind(capture != CU_STREAM_CAPTURE_STATUS_NONE);
}

void Stream::write(Binding to, const void* from, uint64_t bytes) {
  if (bytes == 0) return;
  const ContextScope scope(device_.context());
  check(driver().cuMemcpyHtoDAsync(device_pointer(to), from, bytes, handle()), "write memory");
  // If the host's memory is pinned, the copy has not yet read it.
  check(driver().cuStreamSynchronize(handle()), "finish a write");
}

void Stream::read(Binding from, void* to, uint64_t bytes) {
  if (bytes == 0) return;
  const ContextScope scope(device_.context());
  check(driver().cuMemcpyDtoHAsync(to, device_pointer(from), bytes, handle()), "read memory");
  check(driver().cuStreamSynchronize(handle()), "finish a read");
}

void Stream::fill(Binding to, uint8_t value, uint64_t bytes) {
  if (bytes == 0) return;
  const ContextScope scope(device_.context());
  check(driver().cuMemsetD8Async(device_pointer(to), value, bytes, handle()), "fill memory");
}

std::unique_ptr<author::Event> Stream::record_event() {
  return std::make_unique<RecordedEvent>(device_.context(), handle());
}

void Stream::hold(bool held) {
  const ContextScope scope(device_.context());
  if (held) {
    timing_aids().hold();
  } else if (timing_aids_) {
    timing_aids_->release();
  }
}

void Stream::flush_cache() {
  const ContextScope scope(device_.context());
  timing_aids().evict_cache();
}

double Stream::measure_limit(Limit limit, DType dtype, Math math) {
  return run_probe(limit_probe(limit, dtype, math, device_.traits()), device_, *this);
}

TimingAids& Stream::timing_aids() {
  return timing_aids_ ? *timing_aids_ : timing_aids_.emplace(device_, handle());
}

}  // namespace assay::cuda
