// Host copies of device buffers, in memory that the harness shares with its workers.
#pragma once

#include <cstddef>
#include <span>

#include "assay/descriptor.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

class SharedImages {
 public:
  enum class Access { read, write };

  /// New memory, which grows on demand.
  SharedImages();
  /// A worker's view of the harness's memory.
  SharedImages(Descriptor memory, Access access);
  SharedImages(const SharedImages&) = delete;
  SharedImages& operator=(const SharedImages&) = delete;
  ~SharedImages();

  /// Every process gets the same bytes for the same map. Earlier views become invalid.
  Images view(const MemoryMap& memory);
  /// Gives the pages back to the system. Views stay valid, and read as zeros.
  void discard();
  int descriptor() const { return memory_.get(); }

 private:
  void grow(uint64_t bytes);
  void unmap();

  Descriptor memory_;
  Access access_ = Access::write;
  bool owner_ = false;
  std::span<std::byte> mapping_;
};

/// What the device's buffers hold before an op and after it.
struct ImagePair {
  SharedImages before;
  SharedImages after;
};

}  // namespace assay::harness
