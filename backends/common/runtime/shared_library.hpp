// Drivers and vendor libraries, opened on first use so that a plugin loads without them.
#pragma once

#include <filesystem>
#include <string>

#include "assay/error.hpp"

namespace assay::backend {

/// The library is not installed, as opposed to broken.
class MissingLibrary : public Error {
  using Error::Error;
};

/// Never unloaded: drivers keep threads that would outlive their code.
class SharedLibrary {
 public:
  /// Tries the loader's search path, then `fallback_path` if there is one.
  /// Throws Status::unavailable with the loader's reason, as a MissingLibrary if it is one.
  explicit SharedLibrary(std::string soname, const std::string& fallback_path = {});

  /// With symbolic links resolved.
  std::filesystem::path file() const;
  /// A library that this one opens by itself: from its own folder, or else from the search path.
  /// It is a fault of this one if that is missing.
  SharedLibrary part(const std::string& soname) const;

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  std::filesystem::path loaded_path() const;
  void* symbol(const char* name) const;

  std::string soname_;
  void* handle_;
};

/// The process's one `Api`. Throws as its library does.
template <class Api>
const Api& shared_api() {
  static const Api* const api = new Api;
  return *api;
}

}  // namespace assay::backend

/// Declares a pointer to a function of the member `library`, under the function's own name.
/// The name is expanded before it is quoted, because headers map it to a versioned symbol.
#define ASSAY_IMPORT(name) decltype(::name)* name = ASSAY_FIND_FUNCTION(name)
#define ASSAY_FIND_FUNCTION(name) library.function<decltype(::name)>(#name)
