// Writing a plugin in C++: implement Backend, Device and Stream, then ASSAY_PLUGIN(MyBackend).
//
// The wrapper behind the macro does what the ABI asks of every plugin. It validates problems,
// filters and ranks algorithms, applies the tuning file, checks bindings against their promises,
// and turns exceptions into statuses. Report failures by throwing assay::Error.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"

namespace assay::author {

/// A base for classes that are only ever held by pointer.
class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  virtual ~Interface() = default;
};

class Event : public Interface {
 public:
  /// Waits for both events. `start` is of the same class.
  virtual double seconds_since(Event& start) = 0;
};

/// Each method is the AssayPlugin entry of the same name.
class Stream : public Interface {
 public:
  virtual void synchronize() = 0;
  virtual void write(Binding to, const void* from, uint64_t bytes) = 0;
  virtual void read(Binding from, void* to, uint64_t bytes) = 0;

  // Optional: these answer "unsupported" unless overridden.
  virtual void fill(Binding to, uint8_t value, uint64_t bytes);
  virtual std::unique_ptr<Event> record_event();
  virtual void hold(bool held);
  virtual void flush_cache();
  virtual double measure_limit(Limit limit, DType dtype, Math math);
};

struct Execution {
  std::span<const Binding> operands;  ///< Indexed by Problem::index_of.
  Binding workspace;
};

/// Enqueues the work on a stream of the same device. It may be called from several threads, and is
/// not called when no output has an element.
using Plan = std::function<void(Stream&, const Execution&)>;

struct Candidate {
  Algorithm algorithm;
  /// Does the slow part, such as compiling. The problem is still alive when it is called.
  std::function<Plan()> build;
};

class Device : public Interface {
 public:
  virtual DeviceInfo info() const = 0;
  /// A new stream, or a wrapper of the host's own.
  virtual std::unique_ptr<Stream> create_stream(std::optional<void*> native) = 0;
  virtual void* allocate(uint64_t bytes) = 0;
  virtual void release(void* buffer) noexcept = 0;
  /// Every way to solve a resolved problem; several may share a name and differ in knobs.
  /// The wrapper applies `query` afterwards, so heed it only to save work.
  virtual std::vector<Candidate> candidates(const Problem& problem, const Query& query) = 0;
  /// If so, a vendor's algorithm comes after all others whatever its estimate, and is planned only
  /// when a query names it or a tuning entry picks it.
  virtual bool prefers_own_kernels() const { return false; }
};

class Backend : public Interface {
 public:
  virtual std::string name() const = 0;
  virtual std::string version() const = 0;
  /// If there is none, throws Status::unavailable with the reason.
  virtual std::vector<DeviceInfo> devices() = 0;
  /// `options.warn` is always set.
  virtual std::unique_ptr<Device> open(const ContextOptions& options) = 0;
  /// Whose op a name such as `rms_norm` is, if the host does not say. The ops of 0.1.0 are Assay's.
  virtual Definer presumed_definer() const { return Definer::user; }
};

/// The ABI's table over the library's one backend, which `create` makes on the first call.
const AssayPlugin* plugin_table(Backend* (*create)()) noexcept;

}  // namespace assay::author

#define ASSAY_PLUGIN(BackendClass)                                       \
  extern "C" const AssayPlugin* assay_get_plugin(uint32_t) {             \
    return ::assay::author::plugin_table(                                \
        []() -> ::assay::author::Backend* { return new BackendClass; }); \
  }
