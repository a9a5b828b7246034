// Storage for big tensors, which is cleared by all cores.
#pragma once

#include <cstddef>
#include <vector>

namespace assay::reference {

/// Like calloc, but throws, and asks for huge pages where they help.
void* allocate_zeros(size_t bytes);
void release_zeros(void* memory, size_t bytes);

/// Spares std::vector its own, serial, clearing.
template <class Element>
struct ZeroAllocator {
  using value_type = Element;

  ZeroAllocator() = default;
  template <class Other>
  explicit ZeroAllocator(const ZeroAllocator<Other>& /*other*/) {}

  Element* allocate(size_t count) {
    return static_cast<Element*>(allocate_zeros(count * sizeof(Element)));
  }
  void deallocate(Element* elements, size_t count) {
    release_zeros(elements, count * sizeof(Element));
  }
  void construct(Element* /*already_zero*/) {}
  bool operator==(const ZeroAllocator&) const = default;
};

/// Give it its size at construction: growing into spare capacity would not clear it.
template <class Element>
using Buffer = std::vector<Element, ZeroAllocator<Element>>;

}  // namespace assay::reference
