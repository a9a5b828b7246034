// Assay's verdict on a kernel in your own process, with no plugin and no spec file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/error_map.hpp"

namespace assay {

/// What became of a kernel on a trial, which is one data set, or on all the trials of a problem.
struct Verdict {
  bool passed = true;
  /// Nothing failed, but a plainly wrong result would not have failed either. This is no pass.
  bool inconclusive = false;
  double error_ratio = 0;  ///< The worst error over its bound; may be infinite.
  std::string message;     ///< What is wrong, or why it is inconclusive and what to do about it.
  /// The least relative error, made in every element of an output, that some trial would have
  /// failed; of the output for which that is largest. 0 where results must be equal.
  double resolution = 0;
  std::vector<std::string> trials;    ///< The names of those that ran.
  std::optional<ErrorMap> error_map;  ///< Of the first output with wrong elements.
  uint64_t digest = 0;                ///< Of the bits of the last outputs that were judged.
};

/// Stored values from `low` to `high`, both included.
struct ValueRange {
  double low;
  double high;
};

/// What `examine` gives an input, where generated data will not do.
struct InputData {
  /// The first trial's data: host memory, laid out as the tensor's strides say.
  const void* values = nullptr;
  /// Whether `values` hold in every trial. By default the integers and bools of your own op do.
  std::optional<bool> fixed;
  std::optional<ValueRange> range;  ///< In place of `values`. It holds in every trial.
};

/// What a kernel is held to.
struct Check {
  /// An output's shape may be left empty, unless the op needs it stated.
  Problem problem;
  /// Defines an op of your own, in the language of `expr`. Empty for one of Assay's.
  std::string formula;
  Contract contract;                                   ///< How the kernel computes.
  std::map<std::string, InputData, std::less<>> data;  ///< By the input's name.
  uint64_t seed = 0;
  /// Of a formula: the kernel may not round what lies between inputs and outputs below f32.
  bool f32_intermediates = false;
};

/// Where a kernel's operands live: on the host, unless you replace both functions.
struct Memory {
  std::function<std::shared_ptr<void>(size_t bytes)> allocate = [](size_t bytes) {
    return std::shared_ptr<void>(::operator new(bytes),
                                 [](void* block) { ::operator delete(block); });
  };
  /// To or from the host. It must wait for the kernel, and be complete when it returns.
  std::function<void(void* to, const void* from, size_t bytes)> copy =
      [](void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); };
};

/// Gets the addresses of the inputs and then of the outputs, in the problem's order.
using Kernel = std::function<void(std::span<void* const> operands)>;

// Both functions throw assay::Error for a check that makes no sense, and pass on what the kernel
// throws. Threads may call them at the same time.

/// Judges outputs that you hold. `operands` are the host addresses of the inputs and then of the
/// outputs. For an op that works in place, pass a copy of what the input held before.
Verdict judge(const Check& check, const std::vector<const void*>& operands);

/// Runs `kernel` on every trial, with guard bands around its operands and poison in its outputs.
Verdict examine(const Check& check, const Kernel& kernel, const Memory& memory = {});

namespace detail {

/// Refuses a kernel whose parameters point at other sizes than the operands have. 0 is any size.
void check_parameters(const Problem& problem, const std::vector<size_t>& element_sizes);

template <class Element>
constexpr size_t element_size() {
  if constexpr (std::is_void_v<Element>) {
    return 0;
  } else {
    return sizeof(Element);
  }
}

template <class... Elements, size_t... index>
void call(const std::function<void(Elements*...)>& kernel, std::span<void* const> operands,
          std::index_sequence<index...> /*indices*/) {
  kernel(static_cast<Elements*>(operands[index])...);
}

template <class... Elements>
Kernel unpacking(const Problem& problem, std::function<void(Elements*...)> kernel) {
  check_parameters(problem, {element_size<Elements>()...});
  return [kernel = std::move(kernel)](std::span<void* const> operands) {
    call(kernel, operands, std::index_sequence_for<Elements...>{});
  };
}

}  // namespace detail

/// The same, for a kernel that takes a pointer for each operand.
template <class Function, class = std::enable_if_t<!std::is_convertible_v<Function, Kernel>>>
Verdict examine(const Check& check, Function kernel, const Memory& memory = {}) {
  return examine(check, detail::unpacking(check.problem, std::function(std::move(kernel))), memory);
}

}  // namespace assay
