#include "harness/executor/source_plugin.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <mutex>

#include "assay/descriptor.hpp"
#include "assay/disk_cache.hpp"
#include "assay/error.hpp"
#include "assay/files.hpp"
#include "harness/executor/toolchain.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

namespace fs = std::filesystem;

/// All that a build reads.
struct BuildInputs {
  bool uses_opencl = false;
  std::vector<fs::path> files;
  std::vector<fs::path> libraries;
};

/// In the order of linking.
std::vector<fs::path> libraries_for(const std::string& runtime, const fs::path& installation) {
  static const std::map<std::string, std::vector<std::string>> own{
      {"cpu", {}},
      {"opencl", {"author_opencl", "opencl_device", "backend_common"}},
      {"cuda", {"author_cuda", "cuda_device", "cuda_compiler", "hopper", "backend_common"}}};
  std::vector<std::string> names = own.at(runtime);
  names.insert(names.end(), {"author", "api"});
  std::vector<fs::path> files;
  for (const std::string& name : names) {
    files.push_back(installation / "lib" / concat("libassay_", name, ".a"));
    if (!exists(files.back())) {
      fail(Status::unavailable, "this build has no ", files.back().string());
    }
  }
  return files;
}

BuildInputs inputs_of(const Toolchain& toolchain, const fs::path& source,
                      const fs::path& installation) {
  const std::vector<fs::path> files = toolchain.files_read();
  const auto includes = [&](std::string_view header) {
    return std::ranges::any_of(files, [&](const fs::path& file) {
      return file.string().ends_with(concat("assay/", header));
    });
  };
  if (!includes("plugin.h")) {
    fail(Status::invalid_argument, source.string(), " has no launch: include <assay/launch_",
         source.extension() == ".cu" ? "cuda.hpp>" : "cpu.hpp> or <assay/launch_opencl.hpp>",
         ", and add an ASSAY_LAUNCH");
  }
  BuildInputs inputs{includes("opencl_kernel.hpp"), files};
  const char* runtime = includes("author_cuda.hpp") ? "cuda"
                        : inputs.uses_opencl        ? "opencl"
                                                    : "cpu";
  inputs.libraries = libraries_for(runtime, installation);
  return inputs;
}

std::string fingerprint_of(const BuildInputs& inputs) {
  std::string text;
  for (const fs::path& file : inputs.files) {
    text += concat(file.string(), " ", hex(std::hash<std::string>()(read_file(file))), "\n");
  }
  // In a build tree they change while Assay's version does not.
  for (const fs::path& library : inputs.libraries) {
    text += concat(library.string(), " ", file_size(library), " ",
                   last_write_time(library).time_since_epoch().count(), "\n");
  }
  return text;
}

class ScratchFolder {
 public:
  ScratchFolder() : name_(fs::temp_directory_path() / "assay-XXXXXX") {
    if (::mkdtemp(name_.data()) == nullptr) fail(Status::unavailable, "cannot create ", name_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(name_, ignored);
  }

  fs::path path() const { return name_; }

 private:
  std::string name_;
};

std::string build_binary(const Toolchain& toolchain, const BuildInputs& inputs) {
  const ScratchFolder folder;
  const fs::path plugin = folder.path() / "plugin.so";
  const std::string warnings = toolchain.build(inputs.libraries, inputs.uses_opencl, plugin);
  if (!warnings.empty()) std::cerr << warnings << '\n';
  return read_file(plugin);
}

/// A file in memory needs no folder that may be written and executed in, and no cleaning up.
fs::path hold_in_memory(const std::string& binary) {
  static std::mutex mutex;
  static std::map<size_t, Descriptor> held;
  const std::lock_guard lock(mutex);
  const size_t hash = std::hash<std::string>()(binary);
  const auto path_of = [](const Descriptor& file) {
    return concat("/proc/", ::getpid(), "/fd/", file.get());
  };
  if (!held.contains(hash)) {
    Descriptor file(::memfd_create("assay-plugin", MFD_CLOEXEC));
    if (!(std::ofstream(path_of(file), std::ios::binary) << binary << std::flush)) {
      fail(Status::unavailable, "cannot hold the compiled plugin in memory");
    }
    held.emplace(hash, std::move(file));
  }
  return path_of(held.at(hash));
}

}  // namespace

bool is_source_file(const fs::path& file) {
  const fs::path extension = file.extension();
  return extension == ".cu" || extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

fs::path build_source_plugin(const fs::path& source, const fs::path& installation,
                             const std::string& cache_directory) {
  read_file(source);  // Says best what is wrong with the path.
  const Toolchain toolchain(source, installation);
  const DiskCache cache({.cache_directory = cache_directory, .warn = warn_once}, "source",
                        concat("Assay ", ASSAY_VERSION, "\n", toolchain.identity()));
  const BuildInputs inputs = inputs_of(toolchain, source, installation);
  const std::string fingerprint = fingerprint_of(inputs);
  if (const auto binary = cache.load(fingerprint)) return hold_in_memory(*binary);
  const std::string binary = build_binary(toolchain, inputs);
  // A file that was saved during the build must not be stored under its old content.
  if (fingerprint_of(inputs) == fingerprint) cache.store(fingerprint, binary);
  return hold_in_memory(binary);
}

}  // namespace assay::harness
