#include "backends/common/runtime/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <utility>

namespace assay::backend {

SharedLibrary::SharedLibrary(std::string soname, const std::string& fallback_path)
    : soname_(std::move(soname)), handle_(::dlopen(soname_.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ != nullptr) return;
  std::string reason = ::dlerror();
  // The loader names a file that it found by its path, and a missing dependency by that one's name.
  bool is_missing = reason.starts_with(soname_ + ": ");
  std::error_code absent;
  if (std::filesystem::exists(fallback_path, absent)) {
    handle_ = ::dlopen(fallback_path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (std::exchange(is_missing, false)) reason = ::dlerror();
  }
  if (is_missing) throw MissingLibrary(Status::unavailable, reason);
  fail(Status::unavailable, reason);
}

std::filesystem::path SharedLibrary::loaded_path() const {
  const link_map* entry = nullptr;
  ::dlinfo(handle_, RTLD_DI_LINKMAP, &entry);
  return entry->l_name;
}

std::filesystem::path SharedLibrary::file() const { return weakly_canonical(loaded_path()); }

SharedLibrary SharedLibrary::part(const std::string& soname) const {
  const std::filesystem::path beside = loaded_path().replace_filename(soname);
  try {
    return SharedLibrary(exists(beside) ? beside.string() : soname);
  } catch (const MissingLibrary& missing) {
    fail(Status::unavailable, missing.what());
  }
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = ::dlsym(handle_, name);
  if (address == nullptr) fail(Status::unavailable, soname_, " is too old: it lacks ", name);
  return address;
}

}  // namespace assay::backend
