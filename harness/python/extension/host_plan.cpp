#include "harness/python/extension/host_plan.hpp"

#include <algorithm>
#include <bit>

namespace assay::python {
namespace {

/// What every array library's allocator gives. A promise of more would hold only by luck.
constexpr uintptr_t usual_alignment = 16;

DType dtype_of(const Array& array) {
  const auto [code, bits, lanes] = array.dtype();
  return static_cast<DType>(code | bits << 8 | lanes << 16);
}

Tensor describe_array(const std::string& name, const Array& array) {
  const auto address = reinterpret_cast<uintptr_t>(array.data());
  return {.name = name,
          .dtype = facts_of(dtype_of(array)).dtype,
          .shape = {array.shape_ptr(), array.shape_ptr() + array.ndim()},
          .strides = {array.stride_ptr(), array.stride_ptr() + array.ndim()},
          .alignment = int64_t{1} << std::countr_zero(address | usual_alignment)};
}

bool fits(const Array& array, const Tensor& tensor) {
  if (dtype_of(array) != tensor.dtype || array.ndim() != tensor.shape.size()) return false;
  for (size_t axis = 0; axis < array.ndim(); ++axis) {
    const int64_t extent = tensor.shape[axis];
    if (array.shape_ptr()[axis] != extent ||
        (extent > 1 && array.stride(axis) != tensor.strides[axis]))
      return false;
  }
  return true;
}

Array array_of(nanobind::handle operand, const std::string& name, bool is_written) {
  Array array;
  nanobind::ndarray<> writable;
  if (is_written && nanobind::try_cast(operand, writable, false) && writable.is_valid())
    return Array(writable);
  const bool is_array = nanobind::try_cast(operand, array, false) && array.is_valid();
  if (is_array && !is_written) return array;
  fail(Status::invalid_argument, name, is_array ? " is read-only" : " is no array with DLPack");
}

std::string view_text(const Tensor& tensor) {
  return concat(tensor.dtype, " ", tensor.shape, " with strides ", tensor.strides);
}

}  // namespace

HostContext::HostContext(const std::string& plugin_file, int device_type, int device_index,
                         const std::string& tuning_file)
    : device_type_(device_type), device_index_(device_index) {
  const host::Plugin plugin = host::Plugin::load(plugin_file);
  const bool is_cuda = device_type == nanobind::device::cuda::value;
  if (plugin.devices().front().runtime != (is_cuda ? Runtime::cuda : Runtime::host)) {
    fail(Status::invalid_argument, "the backend ", plugin.name(), " cannot run on ",
         is_cuda ? "CUDA" : "CPU", " arrays");
  }
  context_ = plugin.open(
      {.device_index = static_cast<uint32_t>(device_index), .tuning_file = tuning_file});
}

const host::Stream& HostContext::stream(uintptr_t handle) {
  const auto known = streams_.find(handle);
  if (known != streams_.end()) return known->second;
  return streams_[handle] = context_.adopt_stream(reinterpret_cast<void*>(handle));
}

void HostContext::check_device(const std::string& name, const Array& array) const {
  if (array.device_type() != device_type_ || array.device_id() != device_index_) {
    fail(Status::invalid_argument, name, " is not on the plan's device");
  }
}

HostPlan::HostPlan(HostContext& context, Problem problem, const NamedArrays& inputs,
                   const NamedArrays& outputs, const Query& query)
    : context_(context), problem_(std::move(problem)) {
  for (const auto& [name, array] : inputs) {
    context.check_device(name, array);
    problem_.inputs.push_back(describe_array(name, array));
  }
  for (const auto& [name, array] : outputs) {
    context.check_device(name, array);
    Tensor& output = problem_.outputs.emplace_back(describe_array(name, array));
    // Every input at that address is named, so that the op can refuse one that it may not
    // overwrite.
    for (size_t input = 0; input < inputs.size() && array.size() > 0; ++input) {
      if (inputs[input].second.data() != array.data()) continue;
      if (output.alias.empty()) {
        output.alias = inputs[input].first;
      } else {
        problem_.inputs[input].alias = output.alias;
      }
    }
  }
  plan_ = context.context().plan(problem_, query);
}

void HostPlan::execute(const nanobind::tuple& operands, uintptr_t stream, uintptr_t workspace) {
  if (operands.size() != problem_.operand_count()) {
    fail(Status::invalid_argument, "the plan takes ", problem_.operand_count(),
         " arrays, its inputs and then its outputs, but got ", operands.size());
  }
  std::vector<Binding> bindings;
  bindings.reserve(operands.size());
  for (const nanobind::handle operand : operands) {
    const Tensor& planned = problem_.operand(bindings.size());
    const Array array = array_of(operand, planned.name, bindings.size() >= problem_.inputs.size());
    context_.check_device(planned.name, array);
    if (!fits(array, planned)) {
      fail(Status::invalid_argument, planned.name, " is ", view_text(describe_array("", array)),
           ", but the plan is for ", view_text(planned));
    }
    bindings.push_back({const_cast<void*>(array.data())});
  }
  const uint64_t bytes = algorithm().workspace_bytes;
  Binding scratch{reinterpret_cast<void*>(workspace)};
  if (bytes > 0 && workspace == 0) {
    host::Buffer& own = workspaces_[stream];
    if (own.size() == 0) own = context_.context().allocate(bytes);
    scratch = own.at(0);
  }
  plan_.execute(context_.stream(stream), bindings, scratch, bytes);
}

}  // namespace assay::python
