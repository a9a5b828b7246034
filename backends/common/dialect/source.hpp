// From kernel files to the one text that a device's compiler gets. See docs/dialect.md.
#pragma once

#include <concepts>
#include <map>
#include <string>
#include <string_view>

#include "assay/device.hpp"
#include "assay/dtype.hpp"

namespace assay::backend {

inline std::string kernel_type(DType dtype) {
  return dtype == DType::boolean ? "boolean" : to_string(dtype);
}

/// The build makes one of each kernel file, in the namespace `kernel_text`.
struct KernelFile {
  std::string_view name;
  std::string_view text;
  const KernelFile* const* includes = nullptr;  ///< One for each `#include "..."`, in order.
};

/// What a macro is defined as: a number, 0 or 1, a type of the dialect, or any text.
struct MacroValue {
  MacroValue(std::integral auto number) : text(std::to_string(number)) {}
  MacroValue(DType dtype) : text(kernel_type(dtype)) {}
  MacroValue(const std::convertible_to<std::string> auto& code) : text(code) {}
  std::string text;
};

/// One kernel, named `entry`, in OpenCL C or CUDA C++ as the device calls for.
struct KernelSource {
  std::string entry;
  std::map<std::string, std::string> defines;
  KernelFile file;
  /// Code that the planner wrote, by the name under which a file has `#include <name>`.
  std::map<std::string, std::string> generated;

  void define(const std::map<std::string, MacroValue>& macros) {
    for (const auto& [name, value] : macros) defines[name] = value.text;
  }

  /// The defines, the runtime's prelude and the file, with every #include replaced by its text.
  /// Compilers and the kernel cache so need no search path.
  std::string text(Runtime runtime) const;
};

}  // namespace assay::backend
