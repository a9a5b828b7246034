// From kernel files to the one text that a device's compiler gets. See docs/dialect.md.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "assay/device.hpp"

namespace assay::backend {

/// The build makes one of each kernel file, in the namespace `kernel_text`.
struct KernelFile {
  std::string_view name;
  std::string_view text;
  const KernelFile* const* includes = nullptr;  ///< One for each `#include "..."`, in order.
};

/// One kernel, named `entry`, in OpenCL C or CUDA C++ as the device calls for.
struct KernelSource {
  std::string entry;
  std::map<std::string, std::string> defines;
  std::vector<KernelFile> files;
  /// Code that the planner wrote, by the name under which a file has `#include <name>`.
  std::map<std::string, std::string> generated;

  /// The defines, the runtime's prelude and the files, with every #include replaced by its text.
  /// Compilers and the kernel cache so need no search path.
  std::string text(Runtime runtime) const;
};

}  // namespace assay::backend
