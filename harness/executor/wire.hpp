// Values as bytes. Both ends are the same executable, so the encoding need not be portable.
#pragma once

#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"
#include "assay/program.hpp"
#include "harness/verdict/executor.hpp"

namespace assay::harness::wire {

template <class Value, class Type>
concept Is = std::is_same_v<std::remove_const_t<Value>, Type>;

// A structured binding stops compiling when a struct gains a member, so none is left behind.
auto fields(Is<Quantization> auto& value) {
  auto& [scales, zero_points, axis] = value;
  return std::tie(scales, zero_points, axis);
}
auto fields(Is<Tensor> auto& value) {
  auto& [name, dtype, shape, strides, block, alignment, quantization, alias] = value;
  return std::tie(name, dtype, shape, strides, block, alignment, quantization, alias);
}
auto fields(Is<Problem> auto& value) {
  auto& [op, version, math, inputs, outputs, attributes, definer] = value;
  return std::tie(op, version, math, inputs, outputs, attributes, definer);
}
auto fields(Is<Algorithm> auto& value) {
  auto& [name, library, knobs, workspace_bytes, estimated_seconds, contract, left_out] = value;
  return std::tie(name, library, knobs, workspace_bytes, estimated_seconds, contract, left_out);
}
auto fields(Is<Query> auto& value) {
  auto& [algorithm, knobs, all_knobs, no_vendor, deterministic] = value;
  return std::tie(algorithm, knobs, all_knobs, no_vendor, deterministic);
}
auto fields(Is<DeviceInfo> auto& value) {
  auto& [name, driver, kind, runtime, memory_bytes, max_allocation_bytes, uuid] = value;
  return std::tie(name, driver, kind, runtime, memory_bytes, max_allocation_bytes, uuid);
}
auto fields(Is<host::View> auto& value) {
  auto& [tensor, offset] = value;
  return std::tie(tensor, offset);
}
auto fields(Is<host::Program::Variable> auto& value) {
  auto& [whole, role] = value;
  return std::tie(whole, role);
}
auto fields(Is<host::Program::Step> auto& value) {
  auto& [problem, views] = value;
  return std::tie(problem, views);
}
auto fields(Is<host::Program> auto& value) {
  auto& [variables, steps] = value;
  return std::tie(variables, steps);
}
auto fields(Is<host::ArenaLayout> auto& value) {
  auto& [bytes, variables, workspaces, workspace_bytes] = value;
  return std::tie(bytes, variables, workspaces, workspace_bytes);
}
auto fields(Is<ExecutionReport> auto& value) {
  auto& [fault, fault_message, workspace_damage] = value;
  return std::tie(fault, fault_message, workspace_damage);
}
auto fields(Is<MemoryMap> auto& value) {
  auto& [buffer_bytes, operands] = value;
  return std::tie(buffer_bytes, operands);
}

template <class Value, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    put(bytes, value.size());
    bytes += value;
  } else if constexpr (is_a<Value, std::vector>) {
    put(bytes, value.size());
    for (const auto& item : value) put(bytes, item);
  } else if constexpr (is_a<Value, std::map>) {
    put(bytes, value.size());
    for (const auto& [key, item] : value) {
      put(bytes, key);
      put(bytes, item);
    }
  } else if constexpr (is_a<Value, std::optional>) {
    put(bytes, value.has_value());
    if (value) put(bytes, *value);
  } else if constexpr (is_a<Value, std::variant>) {
    put(bytes, value.index());
    std::visit([&](const auto& held) { put(bytes, held); }, value);
  } else {
    std::apply([&](const auto&... members) { (put(bytes, members), ...); }, fields(value));
  }
}

inline std::string_view take_bytes(std::string_view& bytes, size_t count) {
  if (count > bytes.size()) fail(Status::internal_error, "a worker's message is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Value>
Value take(std::string_view& bytes);

template <class Variant, size_t Index = 0>
Variant take_alternative(std::string_view& bytes, size_t index) {
  if constexpr (Index + 1 < std::variant_size_v<Variant>) {
    if (index != Index) return take_alternative<Variant, Index + 1>(bytes, index);
  }
  return Variant(std::in_place_index<Index>,
                 take<std::variant_alternative_t<Index, Variant>>(bytes));
}

template <class Value>
Value take(std::string_view& bytes) {
  Value value{};
  if constexpr (std::is_trivially_copyable_v<Value>) {
    std::memcpy(static_cast<void*>(&value), take_bytes(bytes, sizeof value).data(), sizeof value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = take_bytes(bytes, take<size_t>(bytes));
  } else if constexpr (is_a<Value, std::vector>) {
    for (auto count = take<size_t>(bytes); count > 0; --count) {
      value.push_back(take<typename Value::value_type>(bytes));
    }
  } else if constexpr (is_a<Value, std::map>) {
    for (auto count = take<size_t>(bytes); count > 0; --count) {
      auto key = take<typename Value::key_type>(bytes);
      value.emplace(std::move(key), take<typename Value::mapped_type>(bytes));
    }
  } else if constexpr (is_a<Value, std::optional>) {
    if (take<bool>(bytes)) value = take<typename Value::value_type>(bytes);
  } else if constexpr (is_a<Value, std::variant>) {
    return take_alternative<Value>(bytes, take<size_t>(bytes));
  } else {
    std::apply(
        [&]<class... Members>(Members&... members) { ((members = take<Members>(bytes)), ...); },
        fields(value));
  }
  return value;
}

}  // namespace assay::harness::wire
