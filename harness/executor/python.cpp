#include "harness/executor/python.hpp"

#include <charconv>
#include <cstdlib>

#include "assay/text.hpp"

namespace assay::harness {

void offer_python_package(const std::filesystem::path& folder) {
  if (!exists(folder / "interpreter")) return;
  const char* others = std::getenv("PYTHONPATH");
  const std::string path =
      others == nullptr ? folder.string() : concat(folder.string(), ":", others);
  ::setenv("PYTHONPATH", path.c_str(), /*replace=*/1);
  ::setenv("ASSAY_PYTHON", read_symlink(folder / "interpreter").c_str(), /*replace=*/0);
}

std::vector<std::string> python_command(const std::string& module) {
  const char* chosen = std::getenv("ASSAY_PYTHON");
  // With -P, no file of the current folder can shadow a module.
  return {chosen == nullptr ? "python3" : chosen, "-P", "-m", module};
}

std::optional<PythonBackend> python_backend(const std::string& argument) {
  if (argument == "torch") return PythonBackend{};
  if (argument.ends_with(".py")) return PythonBackend{.file = argument};
  const size_t colon = argument.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  const std::string head = argument.substr(0, colon);
  if (head.ends_with(".py")) return PythonBackend{.file = head};
  int socket = 0;
  const auto [end, error] = std::from_chars(&argument[colon + 1], &argument.back() + 1, socket);
  if (head != "caller" || error != std::errc()) return std::nullopt;
  return PythonBackend{.caller = socket};
}

}  // namespace assay::harness
