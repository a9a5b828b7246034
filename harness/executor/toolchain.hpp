// The user's compiler, as it is asked to build a plugin.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay::harness {

/// It takes its program and further flags from CXX, CXXFLAGS, CUDACXX, CUDAFLAGS and LDFLAGS.
class Toolchain {
 public:
  /// Throws Status::unavailable if there is no compiler for that file.
  Toolchain(const std::filesystem::path& source, const std::filesystem::path& installation);

  /// The compiler's version, its flags, and the processor that it builds for.
  const std::string& identity() const { return identity_; }
  /// The source, and every header that it includes.
  std::vector<std::filesystem::path> files_read() const;
  /// Returns the compiler's warnings.
  std::string build(const std::vector<std::filesystem::path>& libraries, bool uses_opencl,
                    const std::filesystem::path& plugin) const;

 private:
  std::string compile(const std::string& arguments) const;

  std::filesystem::path source_;
  bool is_cuda_;
  std::string command_;
  std::string identity_;
};

}  // namespace assay::harness
