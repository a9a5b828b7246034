#include "backends/cuda/launch.hpp"

#include <algorithm>
#include <array>

namespace assay::cuda {
namespace {

constexpr size_t max_arguments = 64;

/// A tensor map only moves bits, so unsigned integers stand for every type of their size.
CUtensorMapDataType element_type(int bytes) {
  switch (bytes) {
    case 1: return CU_TENSOR_MAP_DATA_TYPE_UINT8;
    case 2: return CU_TENSOR_MAP_DATA_TYPE_UINT16;
    case 4: return CU_TENSOR_MAP_DATA_TYPE_UINT32;
    default: return CU_TENSOR_MAP_DATA_TYPE_UINT64;
  }
}

void encode(const backend::TensorMap& map, void* address, CUtensorMap& encoded) {
  constexpr auto interleave = CU_TENSOR_MAP_INTERLEAVE_NONE;
  const int64_t line_bytes = map.box[0] * map.element_bytes;
  const auto swizzle = line_bytes == 32   ? CU_TENSOR_MAP_SWIZZLE_32B
                       : line_bytes == 64 ? CU_TENSOR_MAP_SWIZZLE_64B
                                          : CU_TENSOR_MAP_SWIZZLE_128B;
  constexpr auto promotion = CU_TENSOR_MAP_L2_PROMOTION_L2_128B;
  constexpr auto zero_fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  const CUtensorMapDataType type = element_type(map.element_bytes);
  const auto rank = static_cast<cuuint32_t>(map.extents.size());
  std::array<cuuint32_t, 5> steps{1, 1, 1, 1, 1};
  if (map.lower_corner.empty()) {
    check(driver().cuTensorMapEncodeTiled(&encoded, type, rank, address, map.extents.data(),
                                          map.byte_strides.data(), map.box.data(), steps.data(),
                                          interleave, swizzle, promotion, zero_fill),
          "encode a tiled tensor map");
    return;
  }
  std::ranges::copy(map.window_strides, steps.begin() + 1);  // Channels come first.
  check(driver().cuTensorMapEncodeIm2col(&encoded, type, rank, address, map.extents.data(),
                                         map.byte_strides.data(), map.lower_corner.data(),
                                         map.upper_corner.data(), map.box[0], map.box[1],
                                         steps.data(), interleave, swizzle, promotion, zero_fill),
        "encode an im2col tensor map");
}

}  // namespace

LoadedLaunch::LoadedLaunch(const backend::Launch& launch, bool starts_early, Compiler& compiler,
                           backend::AddressBook& addresses)
    : kernel_(compiler.kernel(launch.kernel.text(Runtime::cuda), launch.kernel.entry)),
      blocks_(launch.groups),
      threads_(launch.group_size),
      shared_bytes_(launch.shared_bytes),
      starts_early_(starts_early) {
  if (launch.groups > backend::most_groups || launch.arguments.size() > max_arguments) {
    fail(Status::internal_error, "the kernel ", launch.kernel.entry, " cannot be launched with ",
         launch.groups, " blocks and ", launch.arguments.size(), " arguments");
  }
  for (const backend::Argument& argument : launch.arguments) {
    if (const auto* place = std::get_if<backend::Place>(&argument)) {
      arguments_.emplace_back(addresses.address_of(*place));
    } else if (const auto* map = std::get_if<backend::TensorMap>(&argument)) {
      arguments_.emplace_back(MappedTensor{addresses.address_of(map->place), *map});
    } else {
      arguments_.emplace_back(std::get<backend::Bytes>(argument));
    }
  }
}

void LoadedLaunch::enqueue(CUstream stream, const author::Execution& execution,
                           Binding fault_record) const {
  union alignas(std::max<size_t>(alignof(CUtensorMap), 64)) Value {
    CUdeviceptr pointer;
    CUtensorMap map;
  };
  // Left unset: clearing them would cost more than all the rest.
  std::array<Value, max_arguments> values;
  std::array<void*, max_arguments> pointers;
  for (size_t index = 0; index < arguments_.size(); ++index) {
    const auto& argument = arguments_[index];
    pointers[index] = &values[index];
    if (const auto* address = std::get_if<backend::Address>(&argument)) {
      values[index].pointer = device_pointer(address->resolve(execution, fault_record));
    } else if (const auto* tensor = std::get_if<MappedTensor>(&argument)) {
      encode(tensor->map, tensor->address.resolve(execution, fault_record).pointer(),
             values[index].map);
    } else {
      pointers[index] = const_cast<std::byte*>(std::get<backend::Bytes>(argument).data());
    }
  }
  CUlaunchAttribute early{.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION};
  early.value.programmaticStreamSerializationAllowed = 1;
  const CUlaunchConfig config{
      blocks_, 1, 1, threads_, 1, 1, shared_bytes_, stream, &early, starts_early_ ? 1U : 0U};
  check(driver().cuLaunchKernelEx(&config, kernel_.function, pointers.data(), nullptr),
        "launch a kernel");
}

}  // namespace assay::cuda
