// How the harness starts a module of the Python package, and which backends are in Python.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace assay::harness {

/// Has the processes that this one starts use a build tree's package, and by default the Python
/// that it was built for. Call it before there are threads.
void offer_python_package(const std::filesystem::path& folder);

/// The words that run `module`, for execvp: with $ASSAY_PYTHON, or else the PATH's python3.
std::vector<std::string> python_command(const std::string& module);

/// A --backend argument that the package serves.
struct PythonBackend {
  std::filesystem::path file;  ///< Of FILE.py:NAME; empty for `torch`.
  /// Of `caller:N`: an inherited socket to the Python process that started this run.
  std::optional<int> caller;
};
std::optional<PythonBackend> python_backend(const std::string& argument);

}  // namespace assay::harness
