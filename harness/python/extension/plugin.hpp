// This extension as a plugin, whose algorithms are those of a backend in Python.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <utility>

#include "assay/host.hpp"
#include "harness/executor/protocol.hpp"

namespace assay::python {

/// Has `server`, an assay._serving.Server, load the backend that a --backend argument names. The
/// server must outlive the plugin's context, which this thread must open.
std::pair<host::Plugin, harness::PluginInfo> load_python_plugin(nanobind::handle server,
                                                                const std::string& argument);

}  // namespace assay::python
