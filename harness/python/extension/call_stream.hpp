// A stream whose work is calls of Python functions.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <limits>
#include <optional>
#include <thread>

#include "assay/author.hpp"
#include "assay/host.hpp"
#include "harness/python/extension/all_streams.hpp"

namespace assay::python {

namespace nb = nanobind;

/// A plan's kernel: an assay._runner.Runner, and what its calls have shown.
struct Callable {
  nb::object runner;
  bool has_returned = false;
  int64_t prepared_at = -1;  ///< The stream's count of changes to memory.
  double fastest_call_seconds = std::numeric_limits<double>::infinity();
};

/// A Python exception as an Error, in the words of an assay._serving.Server.
Error explain(nb::handle server, const nb::python_error& error);

/// Only the call lies between two events. Its results are examined, and copied to the outputs, when
/// the host next waits.
class CallStream final : public author::Stream {
 public:
  /// `cuda` is null on the CPU. It and `server` must outlive the stream.
  CallStream(host::Stream stream, const AllStreams* cuda, nb::handle server)
      : stream_(std::move(stream)), cuda_(cuda), server_(server) {}

  void call(const std::shared_ptr<Callable>& callable);
  /// Deals with the last call's results.
  void deliver();

  void synchronize() override;
  void write(Binding to, const void* from, uint64_t bytes) override;
  void read(Binding from, void* to, uint64_t bytes) override;
  void fill(Binding to, uint8_t value, uint64_t bytes) override;
  std::unique_ptr<author::Event> record_event() override;
  void hold(bool held) override;
  void flush_cache() override;
  double measure_limit(Limit limit, DType dtype, Math math) override;

 private:
  std::jthread release_after(std::chrono::duration<double> patience);
  void prepare(Callable& callable) const;
  void prepare_next_sample();
  void poison_spare_memory() const;
  void wait_for_device();
  void fail_with(const nb::python_error& error, const Callable& callable);

  host::Stream stream_;
  const AllStreams* cuda_;
  nb::handle server_;
  std::shared_ptr<Callable> undelivered_;
  std::weak_ptr<Callable> last_called_;
  bool repeats_one_callable_ = true;  ///< Or else it runs the steps of a program.
  int64_t changes_ = 0;
  std::exception_ptr first_fault_;
  bool is_timing_ = false;  ///< Since an event, and until the host waits.
  std::atomic<bool> is_held_ = false;
};

}  // namespace assay::python
