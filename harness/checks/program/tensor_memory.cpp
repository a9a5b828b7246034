#include "harness/checks/program/tensor_memory.hpp"

#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

constexpr std::byte unwritten_byte{0xFF};

}  // namespace

TensorMemory::TensorMemory(const host::Program& program) : program_(&program) {
  uint64_t end = 0;
  for (const host::Program::Variable& variable : program.variables) {
    offsets_.push_back(end);
    end += round_up(static_cast<int64_t>(variable.whole.end_byte()), alignof(std::max_align_t));
  }
  bytes_.assign(end, unwritten_byte);
}

TensorMemory::TensorMemory(const host::Program& program, const host::ArenaLayout& layout,
                           uint64_t guard_bytes)
    : program_(&program), bytes_(layout.bytes + 2 * guard_bytes, unwritten_byte) {
  for (const uint64_t offset : layout.variables) offsets_.push_back(guard_bytes + offset);
}

uint64_t TensorMemory::offset_of(const host::View& view) const {
  return offsets_[program_->index_of(view)] + view.begin_byte();
}

reference::Array TensorMemory::read(const host::View& view) const {
  reference::Array values(view.tensor.dtype, view.tensor.element_count());
  reference::gather(view.tensor, bytes_.data() + offset_of(view), values);
  return values;
}

void TensorMemory::write(const host::View& view, const reference::Array& values) {
  reference::scatter(view.tensor, values, bytes_.data() + offset_of(view));
}

reference::Inputs TensorMemory::inputs_of(const host::Program::Step& step) const {
  reference::Inputs inputs;
  for (size_t input = 0; input < step.problem.inputs.size(); ++input) {
    inputs.push_back(read(step.views[input]));
  }
  return inputs;
}

}  // namespace assay::harness
