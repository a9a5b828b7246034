// The module assay._core. assay/_core.pyi has its types.
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "harness/executor/channel.hpp"
#include "harness/executor/serve.hpp"
#include "harness/executor/session.hpp"
#include "harness/python/extension/descriptions.hpp"
#include "harness/python/extension/host_plan.hpp"
#include "harness/python/extension/plugin.hpp"

namespace assay::python {
namespace {

/// Answers the harness until it has finished. The descriptors are this function's to close.
void serve(nb::handle server, int socket, int before, int after) {
  const harness::Channel channel{Descriptor(socket)};
  harness::Session session(Descriptor(before), Descriptor(after), [&](const std::string& argument) {
    return load_python_plugin(server, argument);
  });
  const auto receive = [&] {
    const nb::gil_scoped_release waiting;
    return channel.receive([] {
      const nb::gil_scoped_acquire checking;
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
  };
  while (const std::optional<std::string> message = receive()) {
    const std::string reply = harness::reply_to(session, *message);
    server.attr("after_request")();
    if (!channel.send(reply)) break;
  }
}

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyObject* type = PyExc_RuntimeError;
    switch (error.status()) {
      case Status::unsupported: type = PyExc_NotImplementedError; break;
      case Status::invalid_argument:
      case Status::invalid_lengths: type = PyExc_ValueError; break;
      case Status::index_out_of_range: type = PyExc_IndexError; break;
      case Status::out_of_memory: type = PyExc_MemoryError; break;
      default: break;
    }
    PyErr_SetString(type, error.what());
  }
}

void construct_plan(HostPlan* place, HostContext& context, const std::string& op,
                    const NamedArrays& inputs, const NamedArrays& outputs,
                    const decltype(Problem::attributes)& attributes, const std::string& math,
                    const std::string& algorithm, const Knobs& knobs) {
  const auto mode = std::ranges::find(math_names, math);
  if (mode == math_names.end())
    fail(Status::invalid_argument, unknown_name("math", math, math_names));
  new (place) HostPlan(context,
                       {.op = op,
                        .math = static_cast<Math>(mode - math_names.begin()),
                        .attributes = attributes,
                        .definer = find_op(op) == nullptr ? Definer::user : Definer::assay},
                       inputs, outputs, {.algorithm = algorithm, .knobs = knobs});
}

}  // namespace

NB_MODULE(_core, module) {
  // Plans and arrays may be a host's globals, which outlive the module.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = ASSAY_VERSION;

  nb::enum_<Status>(module, "Status")
      .value("unsupported", Status::unsupported)
      .value("out_of_memory", Status::out_of_memory)
      .value("index_out_of_range", Status::index_out_of_range)
      .value("invalid_lengths", Status::invalid_lengths)
      .value("internal_error", Status::internal_error);
  module.def("input_names", input_names);
  module.def("become_worker", harness::become_worker);
  module.def("serve", serve);

  nb::class_<HostContext>(module, "Context")
      .def(nb::init<const std::string&, int, int, const std::string&>())
      .def("synchronize", [](HostContext& context, uintptr_t handle) {
        const host::Stream stream = context.stream(handle);
        const nb::gil_scoped_release waiting;
        stream.synchronize();
      });
  nb::class_<HostPlan>(module, "Plan")
      .def("__init__", construct_plan, nb::keep_alive<1, 2>())
      .def_prop_ro("algorithm", [](const HostPlan& plan) { return plan.algorithm().name; })
      .def_prop_ro("workspace_bytes",
                   [](const HostPlan& plan) { return plan.algorithm().workspace_bytes; })
      .def("execute", &HostPlan::execute);
}

}  // namespace assay::python
