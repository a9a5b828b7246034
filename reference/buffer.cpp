#include "reference/buffer.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace assay::reference {

void* allocate_zeros(size_t count, size_t size) {
  constexpr size_t huge_page = size_t{2} << 20;
  void* memory = std::calloc(count, size);
  if (memory == nullptr) throw std::bad_alloc();
  void* aligned = memory;
  size_t bytes = count * size;
  if (bytes >= 16 * huge_page && std::align(huge_page, huge_page, aligned, bytes) != nullptr) {
    madvise(aligned, bytes / huge_page * huge_page, MADV_HUGEPAGE);  // Only a hint.
  }
  return memory;
}

}  // namespace assay::reference
