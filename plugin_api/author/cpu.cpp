#include <sys/utsname.h>
#include <unistd.h>

#include <cstring>
#include <exception>
#include <new>
#include <utility>

#include "assay/author_cpu.hpp"
#include "assay/fault.hpp"

namespace assay::author {
namespace {

constexpr std::align_val_t buffer_alignment{ASSAY_WORKSPACE_ALIGNMENT};

DeviceInfo host_info() {
  utsname system{};
  uname(&system);
  const auto memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  return {.name = concat("host CPU (", +system.machine, ")"),
          .driver = "none",
          .kind = DeviceKind::cpu,
          .runtime = Runtime::host,
          .memory_bytes = memory,
          .max_allocation_bytes = memory};
}

class CpuStream final : public Stream {
 public:
  /// A fault in the data waits for `synchronize`, as it does on a device.
  void run(const Plan& plan, const Execution& execution) {
    try {
      plan(*this, execution);
    } catch (const Error& error) {
      if (!is_data_fault(error.status())) throw;
      if (!first_fault_) first_fault_ = std::current_exception();
    }
  }

  void synchronize() override {
    if (first_fault_) std::rethrow_exception(std::exchange(first_fault_, nullptr));
  }
  void write(Binding to, const void* from, uint64_t bytes) override {
    std::memcpy(to.pointer(), from, bytes);
  }
  void read(Binding from, void* to, uint64_t bytes) override {
    std::memcpy(to, from.pointer(), bytes);
  }
  void fill(Binding to, uint8_t value, uint64_t bytes) override {
    std::memset(to.pointer(), value, bytes);
  }

 private:
  std::exception_ptr first_fault_;
};

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(CpuBackend& backend) : backend_(backend) {}

  DeviceInfo info() const override { return host_info(); }
  std::unique_ptr<Stream> create_stream(std::optional<void*> /*native*/) override {
    return std::make_unique<CpuStream>();
  }
  void* allocate(uint64_t bytes) override { return ::operator new(bytes, buffer_alignment); }
  void release(void* buffer) noexcept override { ::operator delete(buffer, buffer_alignment); }
  std::vector<Candidate> candidates(const Problem& problem, const Query& /*query*/) override {
    std::vector<Candidate> found = backend_.candidates(problem);
    for (Candidate& candidate : found) {
      candidate.build = [build = std::move(candidate.build)]() -> Plan {
        return [plan = build()](Stream& stream, const Execution& execution) {
          static_cast<CpuStream&>(stream).run(plan, execution);
        };
      };
    }
    return found;
  }

 private:
  CpuBackend& backend_;
};

}  // namespace

std::vector<DeviceInfo> CpuBackend::devices() { return {host_info()}; }

std::unique_ptr<Device> CpuBackend::open(const ContextOptions& options) {
  if (options.device_index != 0) {
    fail(Status::unavailable, "there is no device ", options.device_index,
         "; the host is device 0");
  }
  return std::make_unique<CpuDevice>(*this);
}

}  // namespace assay::author
