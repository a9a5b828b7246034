// Preloaded into `assay`, this stands between the unchanged OpenCL backend and its driver, and puts
// in the fault that the environment names. The backend would cache a mutated binary under the right
// source, so a run needs a --cache-dir of its own.
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

std::string fault_setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Not RTLD_NEXT: the loader came in with a plugin, and so is outside the global scope.
void* driver_symbol(const char* name) { return dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name); }
#define DRIVER(function) reinterpret_cast<decltype(&(function))>(driver_symbol(#function))

/// Tells the proof that a result belongs to the changed code.
void announce_change() { std::fputs("shim: changed\n", stderr); }

void mutate(std::string& source) {
  const std::string old_text = fault_setting("ASSAY_FAULT_OLD");
  // Each stretch of a file, between those that it includes, starts with a #line that names it.
  const std::string marker = " \"" + fault_setting("ASSAY_FAULT_FILE") + "\"\n";
  for (size_t start = source.find(marker); start != std::string::npos;
       start = source.find(marker, start + 1)) {
    const size_t place = source.find(old_text, start);
    if (place >= source.find("\n#line ", start)) continue;
    source.replace(place, old_text.size(), fault_setting("ASSAY_FAULT_NEW"));
    announce_change();
    return;
  }
}

}  // namespace

#pragma GCC visibility push(default)

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* errcode_ret) {
  std::string source;
  for (cl_uint part = 0; part < count; ++part) {
    const bool is_counted = lengths != nullptr && lengths[part] > 0;
    source += is_counted ? std::string(strings[part], lengths[part]) : strings[part];
  }
  mutate(source);
  const char* text = source.c_str();
  return DRIVER(clCreateProgramWithSource)(context, 1, &text, nullptr, errcode_ret);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t param_value_size, void* param_value,
                               size_t* param_value_size_ret) {
  const cl_int code = DRIVER(clGetEventProfilingInfo)(event, param_name, param_value_size,
                                                      param_value, param_value_size_ret);
  if (code == CL_SUCCESS && param_value != nullptr &&
      fault_setting("ASSAY_FAULT_DRIVER") == "slow_clock") {
    *static_cast<cl_ulong*>(param_value) /= 4;
    announce_change();
  }
  return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
  if (fault_setting("ASSAY_FAULT_DRIVER") == "side_queue") {
    static cl_command_queue side_queue = [&] {
      cl_context context = nullptr;
      cl_device_id device = nullptr;
      const auto ask = DRIVER(clGetCommandQueueInfo);
      ask(command_queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
      ask(command_queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
      announce_change();
      return DRIVER(clCreateCommandQueue)(context, device, 0, nullptr);
    }();
    DRIVER(clFinish)(command_queue);  // The inputs are ready; only the result is not waited for.
    command_queue = side_queue;
  }
  return DRIVER(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}

#pragma GCC visibility pop
