// A CUDA stream, the plugin's or the host's.
#pragma once

#include <optional>
#include <utility>

#include "backends/cuda/device.hpp"
#include "backends/cuda/timing_aids.hpp"

namespace assay::cuda {

class Stream final : public author::Stream {
 public:
  Stream(Device& device, Owned<CUstream> stream) : device_(device), stream_(std::move(stream)) {}

  void synchronize() override;
  void write(Binding to, const void* from, uint64_t bytes) override;
  void read(Binding from, void* to, uint64_t bytes) override;
  void fill(Binding to, uint8_t value, uint64_t bytes) override;
  std::unique_ptr<author::Event> record_event() override;
  void hold(bool held) override;
  void flush_cache() override;
  double measure_limit(Limit limit, DType dtype, Math math) override;

  CUstream handle() const { return stream_.get(); }
  Binding bind_fault_record();

 private:
  TimingAids& timing_aids();

  Device& device_;
  backend::FaultRecord fault_record_{device_.fault_records()};
  Owned<CUstream> stream_;
  std::optional<TimingAids> timing_aids_;
};

/// A plan is only ever given a stream of its own device.
inline CUstream handle_of(author::Stream& stream) { return static_cast<Stream&>(stream).handle(); }

}  // namespace assay::cuda
