#include "harness/python/extension/call_stream.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <condition_variable>
#include <mutex>

#include "assay/fault.hpp"
#include "harness/executor/stopwatch.hpp"
#include "harness/python/extension/heap_poison.hpp"

namespace assay::python {
namespace {

class ClockEvent final : public author::Event {
 public:
  double seconds_since(author::Event& start) override {
    return std::chrono::duration<double>(time_ - static_cast<ClockEvent&>(start).time_).count();
  }

 private:
  std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
};

class DeviceEvent final : public author::Event {
 public:
  explicit DeviceEvent(host::Event event) : event_(std::move(event)) {}
  double seconds_since(author::Event& start) override {
    return event_.seconds_since(static_cast<DeviceEvent&>(start).event_);
  }

 private:
  host::Event event_;
};

}  // namespace

Error explain(nb::handle server, const nb::python_error& error) {
  const auto [status, message] =
      nb::cast<std::pair<Status, std::string>>(server.attr("explain")(error.value()));
  return {status, message};
}

/// A callable that waits for the device, or fills its queue, would wait for a held stream for ever.
std::jthread CallStream::release_after(std::chrono::duration<double> patience) {
  return std::jthread([this, patience](const std::stop_token& returned) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, returned, patience, [] { return false; });
    if (returned.stop_requested()) return;
    stream_.hold(false);
    is_held_ = false;
  });
}

void CallStream::call(const std::shared_ptr<Callable>& callable) {
  repeats_one_callable_ = !undelivered_ || undelivered_ == callable;
  deliver();
  try {
    std::jthread watchdog;
    if (is_held_) {
      // The spinning kernel that holds a stream gives up after a second in any case.
      const double patience = std::min(4 * callable->fastest_call_seconds + 2e-3, 1.0);
      watchdog = release_after(std::chrono::duration<double>(patience));
    }
    prepare(*callable);
    std::optional<HeapPoison> poison;
    if (!watchdog.joinable() && !is_timing_ && cuda_ == nullptr) {
      poison.emplace();
    } else if (!watchdog.joinable() && !is_timing_) {
      poison_spare_memory();
    }
    const harness::Stopwatch calling;
    callable->runner.attr("call")();
    callable->fastest_call_seconds = std::min(callable->fastest_call_seconds, calling.seconds());
  } catch (const nb::python_error& error) {
    return fail_with(error, *callable);
  }
  callable->has_returned = true;
  last_called_ = undelivered_ = callable;
}

void CallStream::prepare(Callable& callable) const {
  if (callable.prepared_at != changes_) callable.runner.attr("prepare")();
  callable.prepared_at = changes_;
}

/// A worker calls a plan once before it times it, so the next call is of the same one.
void CallStream::prepare_next_sample() {
  deliver();
  const std::shared_ptr<Callable> callable = last_called_.lock();
  if (!callable || !repeats_one_callable_) return;
  try {
    prepare(*callable);
  } catch (const nb::python_error& error) {
    fail_with(error, *callable);
  }
  wait_for_device();  // Or its work would refill the cache that is flushed next.
}

/// PyTorch's allocator serves a call from the blocks that earlier ones have freed.
void CallStream::poison_spare_memory() const {
  const auto blocks =
      nb::cast<std::vector<std::pair<uintptr_t, uint64_t>>>(server_.attr("spare_memory")());
  for (const auto& [address, bytes] : blocks) {
    stream_.fill({reinterpret_cast<void*>(address)}, 0xFF, bytes);
  }
  stream_.synchronize();
}

void CallStream::wait_for_device() {
  if (cuda_ == nullptr) return;
  if (is_held_) hold(false);
  cuda_->synchronize();
}

void CallStream::fail_with(const nb::python_error& error, const Callable& callable) {
  is_timing_ = false;
  const Error explained = explain(server_, error);
  wait_for_device();  // If a kernel has faulted, the exception is only a symptom.
  if (explained.status() == Status::unsupported && callable.has_returned) {
    fail(Status::internal_error, "it declined a problem that it had taken: ", explained.what());
  }
  if (!is_data_fault(explained.status())) throw Error(explained);
  if (!first_fault_) first_fault_ = std::make_exception_ptr(explained);
}

void CallStream::deliver() {
  const std::shared_ptr<Callable> callable = std::exchange(undelivered_, nullptr);
  if (!callable) return;
  ++changes_;
  // Between two steps of a timed program, the wait is left to the device.
  if (is_held_) {
    cuda_->join();
  } else {
    wait_for_device();
  }
  try {
    callable->runner.attr("deliver")();
  } catch (const nb::python_error& error) {
    fail_with(error, *callable);
  }
}

void CallStream::synchronize() {
  const bool has_timed = std::exchange(is_timing_, false);
  deliver();
  wait_for_device();
  // Now, since the next sample's call comes after the flush of the cache.
  if (has_timed && cuda_ != nullptr) poison_spare_memory();
  if (first_fault_) std::rethrow_exception(std::exchange(first_fault_, nullptr));
}

void CallStream::write(Binding to, const void* from, uint64_t bytes) {
  deliver();
  ++changes_;
  stream_.write(to, from, bytes);
}

void CallStream::read(Binding from, void* to, uint64_t bytes) {
  deliver();
  stream_.read(from, to, bytes);
}

void CallStream::fill(Binding to, uint8_t value, uint64_t bytes) {
  deliver();
  ++changes_;
  stream_.fill(to, value, bytes);
}

std::unique_ptr<author::Event> CallStream::record_event() {
  const bool is_stop = std::exchange(is_timing_, true);
  if (cuda_ == nullptr) return std::make_unique<ClockEvent>();
  if (is_stop && is_held_) {
    // While the device is held it costs no time to let other threads launch what they were handed.
    const nb::gil_scoped_release waiting;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (is_stop) cuda_->join();
  return std::make_unique<DeviceEvent>(stream_.record_event().value());
}

void CallStream::hold(bool held) {
  if (held) prepare_next_sample();
  if (cuda_ == nullptr) return author::Stream::hold(held);
  is_held_ = stream_.hold(held) && held;
  if (is_held_) cuda_->fork();
}

void CallStream::flush_cache() {
  prepare_next_sample();
  if (!stream_.flush_cache()) author::Stream::flush_cache();
}

double CallStream::measure_limit(Limit limit, DType dtype, Math math) {
  const std::optional<double> rate = stream_.measure_limit(limit, dtype, math);
  return rate ? *rate : author::Stream::measure_limit(limit, dtype, math);
}

}  // namespace assay::python
