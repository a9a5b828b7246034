#include "harness/executor/python.hpp"

#include <cstdlib>

#include "assay/text.hpp"

namespace assay::harness {

void offer_python_package(const std::filesystem::path& folder) {
  if (!exists(folder / "assay")) return;
  const char* others = std::getenv("PYTHONPATH");
  const std::string path =
      others == nullptr ? folder.string() : concat(folder.string(), ":", others);
  ::setenv("PYTHONPATH", path.c_str(), /*replace=*/1);
}

std::vector<std::string> python_command(const std::string& module) {
  const char* chosen = std::getenv("ASSAY_PYTHON");
  // With -P, no file of the current folder can shadow a module.
  return {chosen == nullptr ? "python3" : chosen, "-P", "-m", module};
}

}  // namespace assay::harness
