// Loading a plugin and running ops on it. Failures are thrown as assay::Error.
//
//   const auto plugin = assay::host::Plugin::load("libassay_cuda.so");
//   const auto context = plugin.open();
//   const auto stream = context.create_stream();
//   const auto plan = context.plan(problem);
//   plan.execute(stream, {a.at(0), b.at(0), y.at(0)});
//   stream.synchronize();
//
// Every class is a shared handle, and keeps its context alive.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"

namespace assay::host {

/// A plugin's table, with the entries that it is too old to have set to null.
using Table = std::shared_ptr<const AssayPlugin>;

class Buffer {
 public:
  Buffer() = default;
  Binding at(uint64_t offset) const { return {handle_.get(), offset}; }
  uint64_t size() const { return size_; }

 private:
  friend class Context;
  std::shared_ptr<void> handle_;
  uint64_t size_ = 0;
};

class Event {
 public:
  /// Waits for both events.
  double seconds_since(const Event& start) const;

 private:
  friend class Stream;
  Table table_;
  std::shared_ptr<AssayEvent> handle_;
};

class Stream {
 public:
  /// Waits, and throws the first fault that a kernel recorded.
  void synchronize() const;
  void write(Binding to, const void* from, uint64_t bytes) const;
  void read(Binding from, void* to, uint64_t bytes) const;
  void fill(Binding to, uint8_t value, uint64_t bytes) const;

  // Optional in the ABI: each gives nothing, or false, if the plugin lacks it.
  std::optional<Event> record_event() const;
  bool hold(bool held) const;
  bool flush_cache() const;
  std::optional<double> measure_limit(Limit limit, DType dtype, Math math) const;

 private:
  friend class Context;
  friend class Plan;
  Table table_;
  std::shared_ptr<AssayStream> handle_;
};

class Plan {
 public:
  const Algorithm& algorithm() const { return algorithm_; }
  /// Enqueues the op. `operands` are the problem's inputs, then its outputs.
  void execute(const Stream& stream, const std::vector<Binding>& operands, Binding workspace = {},
               uint64_t workspace_bytes = 0) const;

 private:
  friend class Context;
  Table table_;
  std::shared_ptr<AssayPlan> handle_;
  Algorithm algorithm_;
};

class Context {
 public:
  Stream create_stream() const;
  /// Wraps the host's own CUstream or cl_command_queue.
  Stream adopt_stream(void* native_stream) const;
  Buffer allocate(uint64_t bytes) const;
  /// Best guess first. If none applies, throws Status::unsupported with the reason.
  std::vector<Algorithm> algorithms(const Problem& problem, const Query& query = {}) const;
  /// Builds the first of `algorithms(problem, query)`.
  Plan plan(const Problem& problem, const Query& query = {}) const;

 private:
  friend class Plugin;
  Stream make_stream(const AssayStreamOptions& options) const;
  Table table_;
  std::shared_ptr<AssayContext> handle_;
};

class Plugin {
 public:
  /// Says so if the file is no plugin, or speaks another ABI.
  static Plugin load(const std::filesystem::path& file);

  std::string name() const;
  std::string version() const;
  /// If there is none, throws Status::unavailable with the reason.
  std::vector<DeviceInfo> devices() const;
  Context open(const ContextOptions& options = {}) const;

 private:
  Table table_;
};

}  // namespace assay::host
