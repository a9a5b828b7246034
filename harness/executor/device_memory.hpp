// A worker's device buffers, kept from one trial to the next.
#pragma once

#include <string>
#include <vector>

#include "assay/host.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

class DeviceMemory {
 public:
  DeviceMemory(host::Context context, host::Stream stream)
      : context_(std::move(context)), stream_(std::move(stream)) {}

  /// Leaves out empty images, and those that the last `remember` says the buffers already hold.
  void upload(const MemoryMap& memory, const Images& images);
  /// Until the next upload, the buffers hold these images, but for those that are empty. A small
  /// case spends most of its time in transfers, and reruns share most of their inputs.
  void remember(const Images& images);
  void download(const Images& images) const;
  /// Copies the last upload's buffers to new pages. Returns the old buffers, to keep from reuse.
  std::vector<host::Buffer> relocate(const MemoryMap& memory, int64_t page_bytes);
  Binding at(size_t buffer, uint64_t offset) const { return buffers_.at(buffer).at(offset); }
  /// Where the operands of the last upload are.
  const std::vector<Binding>& operands() const { return operands_; }

  /// A workspace full of poison, between guard bands.
  Binding fresh_workspace(uint64_t bytes);
  /// What was written around the last workspace, or nothing.
  std::string workspace_damage() const;

 private:
  void reserve(host::Buffer& buffer, uint64_t bytes) const;
  void place_operands(const MemoryMap& memory);

  host::Context context_;
  host::Stream stream_;
  std::vector<host::Buffer> buffers_;
  std::vector<std::vector<std::byte>> held_;  ///< Empty where it is unknown.
  std::vector<Binding> operands_;
  host::Buffer workspace_;
  uint64_t workspace_bytes_ = 0;
};

}  // namespace assay::harness
