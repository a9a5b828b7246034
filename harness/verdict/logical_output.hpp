// An output's elements in logical order, which takes no new memory unless it has gaps or an alias.
#pragma once

#include "harness/verdict/memory.hpp"

namespace assay::harness {

class LogicalOutput {
 public:
  /// It may borrow the output's place in `before`, and puts the poison back when it ends.
  LogicalOutput(const Problem& problem, size_t output, const GuardedMemory& memory,
                const Images& before, const Images& after);
  LogicalOutput(const LogicalOutput&) = delete;
  LogicalOutput& operator=(const LogicalOutput&) = delete;
  ~LogicalOutput();

  static bool allocates(const Tensor& output);
  const reference::Array& elements() const { return elements_; }

 private:
  const Tensor& output_;
  reference::Array elements_;
  std::optional<uint64_t> displaced_poison_;
};

}  // namespace assay::harness
