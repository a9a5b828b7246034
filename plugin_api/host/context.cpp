// Streams, memory and plans of an open device.
#include <algorithm>

#include "assay/host.hpp"
#include "plugin_api/host/call.hpp"
#include "plugin_api/src/abi.hpp"

namespace assay::host {
namespace {

/// Owns `handle`, and keeps what it was made from alive until it is destroyed.
template <class Handle>
std::shared_ptr<Handle> own(Handle* handle, void (*destroy)(Handle*),
                            std::shared_ptr<void> parent) {
  return {handle, [destroy, keep = std::move(parent)](Handle* done) { destroy(done); }};
}

}  // namespace

double Event::seconds_since(const Event& start) const {
  double seconds = 0;
  call(table_->seconds_between, start.handle_.get(), handle_.get(), &seconds);
  return seconds;
}

void Stream::synchronize() const { call(table_->synchronize, handle_.get()); }

void Stream::write(Binding to, const void* from, uint64_t bytes) const {
  const AssayBinding raw = c_abi::export_binding(to);
  if (bytes > 0) call(table_->write, handle_.get(), &raw, from, bytes);
}

void Stream::read(Binding from, void* to, uint64_t bytes) const {
  const AssayBinding raw = c_abi::export_binding(from);
  if (bytes > 0) call(table_->read, handle_.get(), &raw, to, bytes);
}

void Stream::fill(Binding to, uint8_t value, uint64_t bytes) const {
  const AssayBinding raw = c_abi::export_binding(to);
  if (bytes == 0 || call_optional(table_->fill, handle_.get(), &raw, value, bytes)) return;
  const std::vector<uint8_t> chunk(std::min<uint64_t>(bytes, 1 << 24), value);
  for (uint64_t done = 0; done < bytes; done += chunk.size()) {
    write(to + done, chunk.data(), std::min<uint64_t>(chunk.size(), bytes - done));
  }
}

std::optional<Event> Stream::record_event() const {
  AssayEvent* handle = nullptr;
  if (!call_optional(table_->record_event, handle_.get(), &handle)) return std::nullopt;
  Event event;
  event.table_ = table_;
  event.handle_ = own(handle, table_->destroy_event, handle_);
  return event;
}

bool Stream::hold(bool held) const {
  return call_optional(table_->hold, handle_.get(), held ? 1U : 0U);
}

bool Stream::flush_cache() const { return call_optional(table_->flush_cache, handle_.get()); }

std::optional<double> Stream::measure_limit(Limit limit, DType dtype, Math math) const {
  double rate = 0;
  if (!call_optional(table_->measure_limit, handle_.get(), static_cast<AssayLimit>(limit),
                     static_cast<AssayDType>(dtype), static_cast<AssayMath>(math), &rate)) {
    return std::nullopt;
  }
  return rate;
}

void Plan::execute(const Stream& stream, const std::vector<Binding>& operands, Binding workspace,
                   uint64_t workspace_bytes) const {
  // Kept between calls, so that a launch allocates nothing.
  thread_local std::vector<AssayBinding> bindings;
  thread_local std::vector<const AssayBinding*> pointers;
  bindings.resize(operands.size());
  pointers.resize(operands.size());
  for (size_t index = 0; index < operands.size(); ++index) {
    bindings[index] = c_abi::export_binding(operands[index]);
    pointers[index] = &bindings[index];
  }
  const AssayBinding scratch = c_abi::export_binding(workspace);
  const AssayExecution execution{.struct_size = sizeof(AssayExecution),
                                 .operand_count = static_cast<uint32_t>(operands.size()),
                                 .operands = pointers.data(),
                                 .workspace = workspace.buffer == nullptr ? nullptr : &scratch,
                                 .workspace_bytes = workspace_bytes};
  call(table_->execute, handle_.get(), stream.handle_.get(), &execution);
}

Stream Context::make_stream(const AssayStreamOptions& options) const {
  AssayStream* handle = nullptr;
  call(table_->create_stream, handle_.get(), &options, &handle);
  Stream stream;
  stream.table_ = table_;
  stream.handle_ = own(handle, table_->destroy_stream, handle_);
  return stream;
}

Stream Context::create_stream() const { return make_stream({sizeof(AssayStreamOptions)}); }

Stream Context::adopt_stream(void* native_stream) const {
  return make_stream({sizeof(AssayStreamOptions), 1, native_stream});
}

Buffer Context::allocate(uint64_t bytes) const {
  void* handle = nullptr;
  call(table_->allocate, handle_.get(), std::max<uint64_t>(bytes, 1), &handle);
  Buffer buffer;
  buffer.size_ = bytes;
  buffer.handle_ = {handle, [release = table_->release, context = handle_](void* done) {
                      release(context.get(), done);
                    }};
  return buffer;
}

std::vector<Algorithm> Context::algorithms(const Problem& problem, const Query& query) const {
  c_abi::Exporter exporter;
  Collector<AssayAlgorithm, Algorithm, c_abi::import_algorithm> found;
  call(table_->list_algorithms, handle_.get(), exporter.query(problem, query), found.visit, &found);
  std::vector<Algorithm> algorithms = found.take();
  if (algorithms.empty())
    fail(Status::unsupported, "the plugin lists no algorithm for ", problem.op);
  return algorithms;
}

Plan Context::plan(const Problem& problem, const Query& query) const {
  c_abi::Exporter exporter;
  AssayPlan* handle = nullptr;
  call(table_->create_plan, handle_.get(), exporter.query(problem, query), &handle);
  Plan plan;
  plan.table_ = table_;
  plan.handle_ = own(handle, table_->destroy_plan, handle_);
  plan.algorithm_ = c_abi::import_algorithm(table_->plan_algorithm(handle));
  return plan;
}

}  // namespace assay::host
