// An in-order command queue, with what timing needs.
#pragma once

#include <optional>

#include "backends/opencl/device.hpp"

namespace assay::opencl {

class Stream final : public author::Stream {
 public:
  Stream(Device& device, cl::CommandQueue queue);
  ~Stream() override;

  void synchronize() override;
  void write(Binding to, const void* from, uint64_t bytes) override;
  void read(Binding from, void* to, uint64_t bytes) override;
  void fill(Binding to, uint8_t value, uint64_t bytes) override;
  std::unique_ptr<author::Event> record_event() override;
  void hold(bool held) override;
  void flush_cache() override;
  double measure_limit(Limit limit, DType dtype, Math math) override;

  cl_command_queue queue() const { return queue_(); }
  Binding bind_fault_record() { return fault_record_.bind(); }

 private:
  void fill_by_kernel(Binding to, uint8_t value, uint64_t bytes);
  void prepare_eviction();

  Device& device_;
  backend::FaultRecord fault_record_{device_.fault_records()};
  cl::CommandQueue queue_;
  std::optional<cl::UserEvent> gate_;  ///< Set while the stream is held.
  backend::OwnedBuffer eviction_buffer_;
  cl::Kernel eviction_kernel_;
  size_t eviction_items_ = 0;
};

/// A plan is only ever given a stream of its own device.
inline cl_command_queue queue_of(author::Stream& stream) {
  return static_cast<Stream&>(stream).queue();
}

}  // namespace assay::opencl
