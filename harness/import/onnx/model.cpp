#include "harness/import/onnx/model.hpp"

#include <dlfcn.h>

#include "assay/error.hpp"

namespace assay::importer {

// The reader is a module, so that `assay` starts without libonnx, and so that its protobuf never
// meets another in a plugin.
const OnnxReader& onnx_reader(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "onnx_reader.so";
  if (!exists(file)) {
    fail(Status::unavailable,
         "this build cannot read ONNX files; install libonnx-dev and libprotobuf-dev, and build "
         "again");
  }
  void* module = ::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* reader = module == nullptr ? nullptr : ::dlsym(module, "assay_onnx_reader");
  if (reader == nullptr) fail(Status::unavailable, "cannot load the ONNX reader: ", ::dlerror());
  return *static_cast<const OnnxReader*>(reader);
}

}  // namespace assay::importer
