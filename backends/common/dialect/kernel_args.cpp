#include "backends/common/dialect/kernel_args.hpp"

#include <algorithm>
#include <bit>

namespace assay::backend {

bool needs_wide_index(const DeviceTraits& device, const Problem& problem, int64_t largest) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    largest = std::max({largest, tensor.span(), tensor.element_count()});
    // An empty tensor may yet have an axis that indices are checked against.
    for (const int64_t extent : tensor.shape) largest = std::max(largest, extent);
  }
  return needs_wide_index(device, largest);
}

KernelSource dialect_kernel(const KernelFile& file, const DeviceTraits& device, bool wide_index,
                            DType real, bool fixed_point) {
  KernelSource kernel{.entry = std::string(file.name.substr(0, file.name.find('.'))), .file = file};
  kernel.define({{"DEVICE_IS_CPU", device.is_cpu},
                 {"HAS_PTX", device.runtime == Runtime::cuda || device.takes_ptx},
                 {"INDEX", wide_index ? DType::i64 : DType::i32},
                 {"REAL", real},
                 {"FIXED_POINT", fixed_point}});
  return kernel;
}

Launch launch_per_item(KernelSource kernel, int64_t items, const DeviceTraits& device,
                       std::vector<Argument> arguments) {
  const int group_size = usual_group_size(device);
  kernel.defines["GROUP_SIZE"] = std::to_string(group_size);
  return {.kernel = std::move(kernel),
          .groups = ceil_div(items, group_size),
          .group_size = group_size,
          .arguments = std::move(arguments)};
}

/// Granlund and Montgomery's round-up method, exact for dividends below 2^31.
layout::Divisor divisor(int64_t value) {
  value = std::max<int64_t>(value, 1);
  if (value > INT32_MAX) return {value, 0, 0};
  const auto shift = static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(value - 1)));
  const int64_t magic = (((int64_t{1} << shift) - value) << 32) / value + 1;
  return {value, static_cast<int32_t>(magic), shift};
}

Bytes index_bytes(std::span<const int64_t> words, bool wide_index) {
  Bytes bytes;
  bytes.reserve(words.size_bytes());
  for (const int64_t word : words) {
    wide_index ? append_bytes(bytes, word) : append_bytes(bytes, static_cast<int32_t>(word));
  }
  return bytes;
}

Bytes real_bytes(double value, DType real) { return real_bytes({&value, 1}, real); }

Bytes real_bytes(std::span<const double> values, DType real) {
  Bytes bytes;
  for (const double value : values) {
    real == DType::f64 ? append_bytes(bytes, value)
                       : append_bytes(bytes, static_cast<float>(value));
  }
  return bytes;
}

}  // namespace assay::backend
