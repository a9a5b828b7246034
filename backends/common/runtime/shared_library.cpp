#include "backends/common/runtime/shared_library.hpp"

#include <dlfcn.h>

#include <utility>

namespace assay::backend {

SharedLibrary::SharedLibrary(std::string soname, const std::string& fallback_path)
    : soname_(std::move(soname)), handle_(::dlopen(soname_.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ != nullptr) return;
  const std::string reason = ::dlerror();
  if (!fallback_path.empty()) handle_ = ::dlopen(fallback_path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle_ == nullptr) fail(Status::unavailable, reason);
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = ::dlsym(handle_, name);
  if (address == nullptr) fail(Status::unavailable, soname_, " is too old: it lacks ", name);
  return address;
}

}  // namespace assay::backend
