// Where a trial's operands lie in its buffers, and what surrounds them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "harness/verdict/operand_data.hpp"

namespace assay::harness {

/// The device buffers of one trial, guard bands included, and where each operand starts.
struct MemoryMap {
  struct Place {
    size_t buffer;
    uint64_t offset;  ///< In bytes.
  };
  std::vector<uint64_t> buffer_bytes;  ///< The same in every trial of a problem.
  std::vector<Place> operands;         ///< Inputs, then outputs. Aliases share a buffer.
};

/// In bytes, of a buffer, and so of an operand with no offset.
inline constexpr uint64_t operand_alignment = 256;

/// Host copies of the buffers of a MemoryMap.
using Images = std::vector<std::span<std::byte>>;

/// Which of a problem's trials this is. That decides the addresses and the poison.
struct Turn {
  size_t index = 0;
  size_t count = 1;
  bool at_new_addresses = false;  ///< Which no trial has otherwise.
};

/// The operand whose memory this one lies in: the input that it aliases, or itself.
size_t memory_owner(const Problem& problem, size_t operand);

/// The bits that surround an input which no output takes over.
uint64_t input_guard(DType dtype);

class GuardedMemory {
 public:
  GuardedMemory(const Problem& problem, const std::vector<OperandData>& data, const Turn& turn);

  const MemoryMap& map() const { return map_; }
  std::byte* address(const Images& images, size_t operand) const;
  /// The bits that an output's elements hold until they are written.
  uint64_t poison(DType dtype) const;

  void prepare(const std::vector<reference::Array>& inputs, const Images& images) const;
  /// Describes each change outside the outputs' elements, which it may overwrite in `after`.
  std::vector<std::string> trespasses(const Images& before, const Images& after) const;

 private:
  struct Region {
    size_t owner;
    uint64_t begin;
    uint64_t end;  ///< Of the longest operand in the buffer.
  };
  std::string describe_changes(const Region& region, std::span<const std::byte> before,
                               std::span<const std::byte> after) const;

  const Problem& problem_;
  size_t turn_;
  MemoryMap map_;
  std::vector<Region> regions_;  ///< One per buffer.
};

}  // namespace assay::harness
