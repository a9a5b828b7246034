// What a person needs to know of a wrong output.
#pragma once

#include <optional>
#include <string>

#include "harness/verdict/compare.hpp"

namespace assay::harness {

struct Mismatch {
  const Tensor& output;
  const reference::Expected& expected;
  const reference::Array& got;
  const Contract& contract;
  Comparison comparison;
  /// The bits of an element that was not written, if they are known.
  std::optional<uint64_t> poison;
};

/// How many elements are wrong, the worst of them, and the pattern that they form.
std::string diagnose(const Mismatch& mismatch);
/// Whether a wrong 16-bit output has no pattern, and is off by no more than a few roundings make.
bool looks_rounded_between_steps(const Mismatch& mismatch);

}  // namespace assay::harness
