// Drivers and vendor libraries, opened on first use so that a plugin loads without them.
#pragma once

#include <string>

#include "assay/error.hpp"

namespace assay::backend {

/// Never unloaded: drivers keep threads that would outlive their code.
class SharedLibrary {
 public:
  /// Tries the loader's search path, then `fallback_path` if there is one.
  /// Throws Status::unavailable with the loader's reason.
  explicit SharedLibrary(std::string soname, const std::string& fallback_path = {});

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  std::string soname_;
  void* handle_;
};

/// The process's one `Api`, or null if its library cannot be had.
template <class Api>
const Api* optional_api() {
  static const Api* const api = []() -> const Api* {
    try {
      return new Api;
    } catch (const Error&) {
      return nullptr;
    }
  }();
  return api;
}

}  // namespace assay::backend

/// Declares a pointer to a function of the member `library`, under the function's own name.
/// The name is expanded before it is quoted, because headers map it to a versioned symbol.
#define ASSAY_IMPORT(name) decltype(::name)* name = ASSAY_FIND_FUNCTION(name)
#define ASSAY_FIND_FUNCTION(name) library.function<decltype(::name)>(#name)
