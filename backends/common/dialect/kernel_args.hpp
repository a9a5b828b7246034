// The host's side of the kernel dialect: type names, index widths and packed arguments.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/recipe.hpp"

namespace assay::backend {

/// Counts and offsets below this take 32-bit indices, with room for a tile to overhang.
inline constexpr int64_t narrow_index_limit = (int64_t{1} << 31) - (1 << 20);

/// For a kernel whose counts and offsets reach `largest`.
inline bool needs_wide_index(const DeviceTraits& device, int64_t largest) {
  return device.prefers_wide_index || largest >= narrow_index_limit;
}
/// For one that indexes the problem's operands, and counts to `largest` besides.
bool needs_wide_index(const DeviceTraits& device, const Problem& problem, int64_t largest = 0);

/// Of the kernels' index_t.
constexpr int64_t index_size(bool wide_index) { return wide_index ? 8 : 4; }

/// The nearest powers of two, which are at least 1.
constexpr int64_t power_above(int64_t value) {
  return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(value)));
}
constexpr int64_t power_below(int64_t value) {
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(value, 1))));
}

/// Of a power of two.
constexpr int exponent_of(int64_t power) { return std::countr_zero(static_cast<uint64_t>(power)); }

inline int usual_group_size(const DeviceTraits& device) {
  return std::min(device.max_group_size, device.is_cpu ? 64 : 256);
}

/// For LOAD_IN_STRIP of vectors.cl.
inline bool can_fetch_around(const DeviceTraits& device) {
  return device.compute_capability >= 80 && (device.runtime == Runtime::cuda || device.takes_ptx);
}

/// See cluster.cl.
inline bool has_clusters(const DeviceTraits& device) {
  return device.runtime == Runtime::cuda && device.compute_capability >= 90;
}
inline constexpr int64_t largest_cluster = 8;

/// How many run at once, if each compute unit has room for `residents` work-groups. A cluster lies
/// within one section of the GPU. An H100's 132 units have 7 sections of at least 16, and one of 8.
inline int64_t resident_clusters(const DeviceTraits& device, int64_t size, int64_t residents) {
  if (size <= 2) return std::max<int64_t>(device.compute_units * residents / size, 1);
  const int64_t units = device.compute_units * 10 / 11;
  return std::max<int64_t>(units / 16 * (16 * residents / size) + units % 16 * residents / size, 1);
}

/// The unsigned integer of so many bytes.
inline std::string bits_type(int64_t bytes) { return "u" + std::to_string(8 * bytes); }
inline std::string flag(bool set) { return set ? "1" : "0"; }

/// The kernel that is named after `file`, with the macros that every kernel can count on.
KernelSource dialect_kernel(const KernelFile& file, const DeviceTraits& device, bool wide_index,
                            DType real = DType::f32, bool fixed_point = false);

/// A launch with a work-item for each of `items`, which sets the kernel's GROUP_SIZE.
Launch launch_per_item(KernelSource kernel, int64_t items, const DeviceTraits& device,
                       std::vector<Argument> arguments = {});

layout::Divisor divisor(int64_t value);

template <class Value>
void append_bytes(Bytes& bytes, const Value& value) {
  const size_t end = bytes.size();
  bytes.resize(end + sizeof(Value));
  std::memcpy(bytes.data() + end, &value, sizeof(Value));
}

template <class Value>
Bytes bytes_of(const Value& value) {
  Bytes bytes;
  append_bytes(bytes, value);
  return bytes;
}

/// An index_t at the kernel's width, and an array of those.
inline Bytes index_bytes(int64_t value, bool wide_index) {
  return wide_index ? bytes_of(value) : bytes_of(static_cast<int32_t>(value));
}
Bytes index_bytes(std::span<const int64_t> words, bool wide_index);
/// The fields of a struct of index_t, which a kernel's header defines; see arguments.h.
template <class Struct>
requires std::has_unique_object_representations_v<Struct> && std::is_aggregate_v<Struct>
auto words_of(const Struct& fields) {
  return std::bit_cast<std::array<int64_t, sizeof(Struct) / 8>>(fields);
}
Bytes struct_bytes(const auto& fields, bool wide_index) {
  return index_bytes(words_of(fields), wide_index);
}
/// An argument of the kernel's type `real`, and an array or a struct of those.
Bytes real_bytes(double value, DType real);
Bytes real_bytes(std::span<const double> values, DType real);
template <class Struct>
Bytes real_struct_bytes(const Struct& fields, DType real) {
  return real_bytes(std::bit_cast<std::array<double, sizeof(Struct) / 8>>(fields), real);
}

inline Place operand_place(const Problem& problem, std::string_view name) {
  return {.space = Place::Space::operand, .operand = problem.index_of(name)};
}
inline Place workspace_place(uint64_t offset) {
  return {.space = Place::Space::workspace, .offset = offset};
}
/// The fault record of the stream that the launch runs on; see faults.cl.
inline Place fault_place() { return {.space = Place::Space::fault}; }
inline Place constant_place(Bytes bytes) {
  return {.space = Place::Space::constant, .constant = std::make_shared<Bytes>(std::move(bytes))};
}

/// Hands out aligned pieces of a recipe's workspace.
struct WorkspaceCursor {
  uint64_t bytes = 0;

  Place take(int64_t piece_bytes) {
    Place place = workspace_place(bytes);
    bytes += round_up(piece_bytes, ASSAY_WORKSPACE_ALIGNMENT);
    return place;
  }
};

}  // namespace assay::backend
