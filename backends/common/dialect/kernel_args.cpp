#include "backends/common/dialect/kernel_args.hpp"

#include <algorithm>
#include <bit>

#include "assay_backend_common_kernels.hpp"

namespace assay::backend {

std::string kernel_type(DType dtype) {
  return dtype == DType::boolean ? "boolean" : to_string(dtype);
}

KernelSource dialect_kernel(std::string entry, const DeviceTraits& device, bool wide_index,
                            DType real, bool fixed_point) {
  return {.entry = std::move(entry),
          .defines = {{"DEVICE_IS_CPU", flag(device.is_cpu)},
                      {"HAS_PTX", flag(device.runtime == Runtime::cuda || device.takes_ptx)},
                      {"INDEX", wide_index ? "i64" : "i32"},
                      {"REAL", kernel_type(real)},
                      {"FIXED_POINT", flag(fixed_point)}},
          .files = {kernel_text::numbers_cl, kernel_text::divide_cl, kernel_text::quantized_cl}};
}

Launch launch_per_item(KernelSource kernel, int64_t items, const DeviceTraits& device) {
  const int group_size = usual_group_size(device);
  kernel.defines["GROUP_SIZE"] = std::to_string(group_size);
  return {
      .kernel = std::move(kernel), .groups = ceil_div(items, group_size), .group_size = group_size};
}

/// Granlund and Montgomery's round-up method, exact for dividends below 2^31.
layout::Divisor divisor(int64_t value) {
  value = std::max<int64_t>(value, 1);
  if (value > INT32_MAX) return {value, 0, 0};
  const auto shift = static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(value - 1)));
  const int64_t magic = (((int64_t{1} << shift) - value) << 32) / value + 1;
  return {value, static_cast<int32_t>(magic), shift};
}

Dims with_divisors(Dims words, const Dims& values) {
  for (const int64_t value : values) {
    const layout::Divisor by = divisor(value);
    words.insert(words.end(), {by.value, by.magic, by.shift});
  }
  return words;
}

Bytes index_bytes(std::span<const int64_t> words, bool wide_index) {
  Bytes bytes;
  bytes.reserve(words.size_bytes());
  for (const int64_t word : words) {
    wide_index ? append_bytes(bytes, word) : append_bytes(bytes, static_cast<int32_t>(word));
  }
  return bytes;
}

Bytes real_bytes(double value, DType real) {
  Bytes bytes;
  real == DType::f64 ? append_bytes(bytes, value) : append_bytes(bytes, static_cast<float>(value));
  return bytes;
}

}  // namespace assay::backend
