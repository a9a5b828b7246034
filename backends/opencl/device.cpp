#include "backends/opencl/device.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/opencl/launch.hpp"
#include "backends/opencl/properties.hpp"
#include "backends/opencl/stream.hpp"

namespace assay::opencl {

Device::Device(OpenDevice open, const ContextOptions& options)
    : context_(std::move(open.context)),
      device_(std::move(open.device)),
      traits_(traits_of(context_, device_, options)),
      compiler_(context_, device_, options) {}

DeviceInfo Device::info() const { return info_of(device_); }

std::unique_ptr<author::Stream> Device::create_stream(std::optional<void*> native) {
  if (native) return std::make_unique<Stream>(*this, adopt_queue(*native));
  const cl_command_queue_properties profiling = CL_QUEUE_PROFILING_ENABLE;
  return std::make_unique<Stream>(
      *this, create<cl::CommandQueue>("create a queue", context_, device_, profiling));
}

cl::CommandQueue Device::adopt_queue(void* native) const {
  if (native == nullptr) fail(Status::invalid_argument, "the host's queue is null");
  cl::CommandQueue queue(static_cast<cl_command_queue>(native), /*retainObject=*/true);
  if (queue.getInfo<CL_QUEUE_CONTEXT>()() != context_() ||
      queue.getInfo<CL_QUEUE_DEVICE>()() != device_()) {
    fail(Status::invalid_argument, "the host's queue is of another context or device");
  }
  if ((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
    fail(Status::invalid_argument, "the host's queue runs out of order; an in-order one is needed");
  }
  return queue;
}

void* Device::allocate(uint64_t bytes) {
  // NVIDIA's driver grants any size, and fails only when the buffer is first used.
  if (const uint64_t most = device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); bytes > most) {
    fail(Status::out_of_memory, "cannot allocate ", bytes, " bytes; the device's limit is ", most);
  }
  cl_int code = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context_(), CL_MEM_READ_WRITE, bytes, nullptr, &code);
  if (code != CL_SUCCESS) fail_call(code, concat("allocate ", bytes, " bytes").c_str());
  return buffer;
}

void Device::release(void* buffer) noexcept { clReleaseMemObject(static_cast<cl_mem>(buffer)); }

/// A kernel that needs many registers may allow smaller work-groups than its device does, as on
/// Mali and Adreno. Its algorithm is then planned again, for smaller groups.
std::vector<backend::Recipe> Device::recipes(const Problem& problem, const Query& query) {
  backend::DeviceTraits limited = traits();
  // A CPU has no such limit, and NVIDIA's compiler fits a kernel to the size that it requires.
  if (device_.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU || traits_.takes_ptx) {
    return backend::plan_recipes({problem, query, limited});
  }
  constexpr int least_group_size = 32;
  std::vector<backend::Recipe> kept;
  std::set<std::pair<std::string, Knobs>> found;
  bool is_complete = false;
  do {
    is_complete = true;
    for (backend::Recipe& recipe : backend::plan_recipes({problem, query, limited})) {
      const Algorithm& algorithm = recipe.algorithm;
      const std::pair key(algorithm.name, query.all_knobs ? algorithm.knobs : Knobs{});
      const bool is_asked_for =
          query.allows(algorithm.name) && (query.knobs.empty() || query.knobs == algorithm.knobs);
      if (!is_asked_for || found.contains(key)) continue;
      if (can_launch(recipe)) {
        found.insert(key);
        kept.push_back(std::move(recipe));
      } else {
        is_complete = false;
      }
    }
    limited.max_group_size = static_cast<int>(backend::power_below(limited.max_group_size - 1));
    // Knobs that an earlier query listed may exist only for smaller groups.
  } while ((!is_complete || kept.empty()) && limited.max_group_size >= least_group_size);
  return kept;
}

bool Device::can_launch(const backend::Recipe& recipe) {
  return std::ranges::all_of(recipe.launches, [&](const backend::Launch& launch) {
    if (launch.groups == 0) return true;
    cl::Kernel kernel;
    try {
      kernel = compiler_.kernel(launch.kernel.text(Runtime::opencl), launch.kernel.entry);
    } catch (const Error&) {
      return true;  // Building its plan reports that, and the other algorithms stay usable.
    }
    return std::cmp_less_equal(launch.group_size,
                               kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_)) &&
           std::cmp_less_equal(kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_),
                               traits_.shared_bytes);
  });
}

author::Plan Device::load(std::span<const backend::Launch> launches) {
  backend::AddressBook addresses(*this);
  auto loaded = std::make_shared<std::deque<LoadedLaunch>>();
  for (const backend::Launch& launch : launches) {
    if (launch.groups > 0) loaded->emplace_back(launch, compiler_, addresses);
  }
  const bool reports_faults = fault_records_.prepare_for(launches);
  return [reports_faults, loaded](author::Stream& stream, const author::Execution& execution) {
    const Binding fault_record =
        reports_faults ? static_cast<Stream&>(stream).bind_fault_record() : Binding{};
    for (LoadedLaunch& launch : *loaded) launch.enqueue(queue_of(stream), execution, fault_record);
  };
}

}  // namespace assay::opencl
