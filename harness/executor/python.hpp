// How the harness starts a module of the Python package.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay::harness {

/// Puts a build tree's package on the module path of the processes that this one starts. Call it
/// before there are threads.
void offer_python_package(const std::filesystem::path& folder);

/// The words that run `module`, for execvp: with $ASSAY_PYTHON, or else the PATH's python3.
std::vector<std::string> python_command(const std::string& module);

}  // namespace assay::harness
