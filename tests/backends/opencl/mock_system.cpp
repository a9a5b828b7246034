// Preloaded into `assay`, this makes the machine look as ASSAY_MOCK says:
//
//   mobile_gpu  The OpenCL device is a GPU with no 64-bit atomics, whose kernels take at most 64
//               work-items, though the device says more
//   full_home   Folders with "full-home" in their path have no room
//   full_disk   No folder has
#include <CL/cl.h>
#include <dlfcn.h>
#include <sys/statvfs.h>

#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr size_t kernel_group_size = 64;

bool mocks(std::string_view what) {
  const char* const value = std::getenv("ASSAY_MOCK");
  return value != nullptr && what == value;
}

// Not RTLD_NEXT: the loader came in with a plugin, and so is outside the global scope.
#define DRIVER(function) \
  reinterpret_cast<decltype(&(function))>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #function))

}  // namespace

#pragma GCC visibility push(default)

int statvfs(const char* file, struct statvfs* buf) noexcept {
  const int code = reinterpret_cast<decltype(&statvfs)>(dlsym(RTLD_NEXT, "statvfs"))(file, buf);
  if (mocks("full_disk") || (mocks("full_home") && std::strstr(file, "full-home") != nullptr)) {
    buf->f_bavail = 0;
  }
  return code;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  const cl_int code = DRIVER(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                              param_value_size_ret);
  if (code != CL_SUCCESS || param_value == nullptr || !mocks("mobile_gpu")) return code;
  if (param_name == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(param_value) = CL_DEVICE_TYPE_GPU;
  if (param_name == CL_DEVICE_MAX_WORK_GROUP_SIZE) *static_cast<size_t*>(param_value) = 256;
  if (param_name == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) *static_cast<cl_uint*>(param_value) = 1;
  if (param_name == CL_DEVICE_EXTENSIONS) {
    char* const names = static_cast<char*>(param_value);
    while (char* const found = std::strstr(names, "cl_khr_int64")) *found = '_';
  }
  return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* errcode_ret) {
  std::string source = mocks("mobile_gpu")
                           ? "#undef atom_add\n#undef atom_max\n#undef atom_cmpxchg\n#pragma GCC "
                             "poison atom_add atom_max atom_cmpxchg\n"
                           : "";
  for (cl_uint part = 0; part < count; ++part) {
    const bool is_counted = lengths != nullptr && lengths[part] > 0;
    source += is_counted ? std::string(strings[part], lengths[part]) : strings[part];
  }
  const char* text = source.c_str();
  return DRIVER(clCreateProgramWithSource)(context, 1, &text, nullptr, errcode_ret);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void* param_value, size_t* param_value_size_ret) {
  const cl_int code = DRIVER(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                       param_value, param_value_size_ret);
  if (mocks("mobile_gpu") && param_name == CL_KERNEL_WORK_GROUP_SIZE && param_value != nullptr) {
    *static_cast<size_t*>(param_value) = kernel_group_size;
  }
  return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
  if (mocks("mobile_gpu") && local_work_size != nullptr && *local_work_size > kernel_group_size) {
    return CL_INVALID_WORK_GROUP_SIZE;
  }
  return DRIVER(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}

#pragma GCC visibility pop
