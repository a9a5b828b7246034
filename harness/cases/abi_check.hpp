// The checks of what the ABI promises beyond a right result.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace assay::harness {

enum class AbiCheck { errors, attribute, workspace, reuse, threads };

struct AbiCheckTraits {
  AbiCheck check;
  std::string_view name;  ///< Part of a case's id, so it never changes.
  /// The executions whose results are judged, after the controls. Each has buffers of its own.
  size_t judged_runs;
  std::string_view circumstance;  ///< Of those runs, for a message.
};

/// In the order of AbiCheck.
inline constexpr std::array<AbiCheckTraits, 5> abi_checks{{
    {AbiCheck::errors, "errors", 0, ""},
    {AbiCheck::attribute, "attribute", 0, ""},
    {AbiCheck::workspace, "workspace", 1, "with more workspace than it needs"},
    {AbiCheck::reuse, "reuse", 3, "when a plan is used again, on other buffers and streams"},
    {AbiCheck::threads, "threads", 4, "when threads share a context and a plan"},
}};

constexpr const AbiCheckTraits& traits_of(AbiCheck check) {
  return abi_checks.at(static_cast<size_t>(check));
}

/// A check's first runs each have a new plan and a data set to themselves. Later runs take those
/// data sets in turn, so that what is wrong in them alone is the ABI's fault.
inline constexpr size_t abi_control_runs = 2;

}  // namespace assay::harness
