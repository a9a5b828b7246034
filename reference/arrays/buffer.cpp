#include "reference/arrays/buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "reference/arrays/parallel.hpp"

namespace assay::reference {
namespace {

constexpr size_t small_page = 4096;
constexpr size_t huge_page = size_t{2} << 20;
constexpr size_t least_mapped_bytes = 2 * huge_page;

/// Linux aligns such a mapping to huge pages.
size_t mapped_length(size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

}  // namespace

void* allocate_zeros(size_t bytes) {
  if (bytes < least_mapped_bytes) {
    void* memory = std::calloc(bytes + (bytes == 0 ? 1 : 0), 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
  }
  void* memory = mmap(nullptr, mapped_length(bytes), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, mapped_length(bytes), MADV_HUGEPAGE);  // Only a hint.
  // A page that is read before it is written would fault twice.
  parallel_for(static_cast<int64_t>(bytes), 2 * huge_page, [memory](int64_t begin, int64_t end) {
    for (; begin < end; begin += small_page) static_cast<volatile char*>(memory)[begin] = 0;
  });
  return memory;
}

void release_zeros(void* memory, size_t bytes) {
  if (bytes < least_mapped_bytes) return std::free(memory);
  munmap(memory, mapped_length(bytes));
}

}  // namespace assay::reference
