// A program's tensors in one block of host memory.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "assay/program.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

/// Bytes that nothing has written are NaN in every float type. The program must outlive this.
class TensorMemory {
 public:
  /// Each tensor has memory of its own.
  explicit TensorMemory(const host::Program& program);
  /// Tensors lie as they do in an arena, between two guard bands.
  TensorMemory(const host::Program& program, const host::ArenaLayout& layout, uint64_t guard_bytes);

  reference::Array read(const host::View& view) const;
  void write(const host::View& view, const reference::Array& values);
  reference::Inputs inputs_of(const host::Program::Step& step) const;

  /// Of the view's first element, in `bytes`.
  uint64_t offset_of(const host::View& view) const;
  std::span<std::byte> bytes() { return bytes_; }
  std::span<const std::byte> bytes() const { return bytes_; }

 private:
  const host::Program* program_;
  std::vector<uint64_t> offsets_;
  std::vector<std::byte> bytes_;
};

/// The views that a step writes.
inline std::span<const host::View> outputs_of(const host::Program::Step& step) {
  return std::span(step.views).subspan(step.problem.inputs.size());
}

}  // namespace assay::harness
