#include "harness/python/extension/plugin.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <map>

#include "harness/python/extension/call_stream.hpp"
#include "harness/python/extension/descriptions.hpp"

namespace assay::python {
namespace {

/// A device of one of Assay's own plugins, which lends its memory, its stream and its clock.
struct Lender {
  host::Plugin plugin;
  uint32_t index = 0;
  DeviceInfo info;
};

/// A plugin has one table, and its entries have no argument to tell two servers apart.
thread_local nb::handle current_server;

std::vector<Lender> lenders_of(nb::handle server) {
  std::vector<Lender> lenders;
  for (const auto& file : nb::cast<std::vector<std::string>>(server.attr("lenders"))) {
    const host::Plugin plugin = host::Plugin::load(file);
    uint32_t index = 0;
    for (const DeviceInfo& device : plugin.devices()) lenders.push_back({plugin, index++, device});
  }
  return lenders;
}

template <class Body>
auto explaining(nb::handle server, Body body) {
  try {
    return body();
  } catch (const nb::python_error& error) {
    throw explain(server, error);
  }
}

class PythonDevice final : public author::Device {
 public:
  PythonDevice(nb::handle server, const Lender& lender, ContextOptions options)
      : server_(server), lender_(lender) {
    options.device_index = lender.index;
    options.tuning_file.clear();
    context_ = lender.plugin.open(options);
    if (lender.info.runtime == Runtime::cuda) cuda_.emplace(lender.index);
  }

  DeviceInfo info() const override { return lender_.info; }

  /// Always the default stream, since kernels that name none launch there.
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> /*native*/) override {
    return std::make_unique<CallStream>(context_.adopt_stream(nullptr), cuda_ ? &*cuda_ : nullptr,
                                        server_);
  }

  void* allocate(uint64_t bytes) override {
    const host::Buffer buffer = context_.allocate(bytes);
    buffers_[buffer.at(0).buffer] = buffer;
    return buffer.at(0).buffer;
  }
  void release(void* buffer) noexcept override { buffers_.erase(buffer); }

  std::vector<author::Candidate> candidates(const Problem& problem,
                                            const Query& /*query*/) override {
    return explaining(server_, [&] {
      const std::string device = cuda_ ? concat("cuda:", lender_.index) : "cpu";
      std::vector<author::Candidate> found;
      for (const nb::handle offer : server_.attr("offers")(to_python(problem), device)) {
        found.push_back(
            {algorithm_from(offer.attr("algorithm")),
             [this, problem, kept = nb::borrow(offer)] { return build(problem, kept); }});
      }
      return found;
    });
  }

 private:
  /// An operand's bytes, by DLPack. They own their buffer: a traceback or a cache may keep them.
  nb::object bytes_of(const Tensor& tensor, Binding binding) const {
    const nb::capsule owner(
        new host::Buffer(buffers_.at(binding.buffer)),
        [](void* buffer) noexcept { delete static_cast<host::Buffer*>(buffer); });
    return nb::cast(nb::ndarray<nb::array_api, uint8_t>(
        binding.pointer(), {static_cast<size_t>(tensor.span_bytes())}, owner, {},
        nb::dtype<uint8_t>(), cuda_ ? nb::device::cuda::value : nb::device::cpu::value,
        static_cast<int>(lender_.index)));
  }

  void bind(Callable& callable, const Problem& problem, std::span<const Binding> operands) const {
    callable.prepared_at = -1;
    nb::dict memory;
    for (size_t index = 0; index < operands.size(); ++index) {
      const Tensor& tensor = problem.operand(index);
      memory[tensor.name.c_str()] = bytes_of(tensor, operands[index]);
    }
    explaining(server_, [&] { callable.runner.attr("bind")(memory); });
  }

  author::Plan build(const Problem& problem, nb::handle offer) const {
    const auto callable = std::make_shared<Callable>(
        Callable{explaining(server_, [&] { return offer.attr("build")(); })});
    // Bound arrays keep their buffers, so an address that is the same is still the same memory.
    return [this, problem, callable, bound = std::vector<Binding>()](
               author::Stream& stream, const author::Execution& execution) mutable {
      const auto address = [](Binding binding) { return binding.pointer(); };
      if (!std::ranges::equal(bound, execution.operands, {}, address, address)) {
        bound.clear();
        bind(*callable, problem, execution.operands);
        bound.assign(execution.operands.begin(), execution.operands.end());
      }
      static_cast<CallStream&>(stream).call(callable);
    };
  }

  nb::handle server_;
  Lender lender_;
  host::Context context_;
  std::optional<AllStreams> cuda_;
  std::map<void*, host::Buffer> buffers_;
};

class PythonPlugin final : public author::Backend {
 public:
  std::string name() const override { return "python"; }
  std::string version() const override { return ASSAY_VERSION; }

  std::vector<DeviceInfo> devices() override {
    std::vector<DeviceInfo> infos;
    for (const Lender& lender : lenders_of(current_server)) infos.push_back(lender.info);
    return infos;
  }

  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    return std::make_unique<PythonDevice>(
        current_server, lenders_of(current_server).at(options.device_index), options);
  }
};

}  // namespace

std::pair<host::Plugin, harness::PluginInfo> load_python_plugin(nb::handle server,
                                                                const std::string& argument) {
  const nb::object backend = explaining(server, [&] { return server.attr("load")(argument); });
  const auto text = [](nb::handle value) { return nb::cast<std::string>(nb::str(value)); };
  current_server = server;
  const host::Plugin plugin =
      host::Plugin::load(text(nb::module_::import_("assay._core").attr("__file__")));
  return {plugin,
          {text(backend.attr("name")), text(backend.attr("version")), plugin.devices(), true}};
}

}  // namespace assay::python

ASSAY_PLUGIN(assay::python::PythonPlugin)
