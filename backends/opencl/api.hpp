// The OpenCL bindings, with their error codes as exceptions.
#pragma once

#include <CL/opencl.hpp>

#include "assay/device.hpp"

namespace assay::opencl {

[[noreturn]] void fail_call(cl_int code, const char* action);

/// `action` completes "OpenCL could not ...".
inline void check(cl_int code, const char* action) {
  if (code != CL_SUCCESS) fail_call(code, action);
}

/// Builds an object of the bindings, whose constructors take the place for an error code last.
template <class Object, class... Arguments>
Object create(const char* action, const Arguments&... arguments) {
  cl_int code = CL_SUCCESS;
  Object object(arguments..., &code);
  check(code, action);
  return object;
}

inline cl_mem memory_of(Binding binding) { return static_cast<cl_mem>(binding.buffer); }

}  // namespace assay::opencl
