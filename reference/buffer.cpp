#include "reference/buffer.hpp"

#include <sys/mman.h>

#include <cstring>
#include <memory>
#include <new>

#include "reference/parallel.hpp"

namespace assay::reference {

void* allocate_zeros(size_t count, size_t size) {
  constexpr size_t huge_page = size_t{2} << 20;
  const size_t bytes = count * size;  // std::vector has seen that it does not overflow.
  auto* memory = static_cast<std::byte*>(std::malloc(bytes));
  if (memory == nullptr) throw std::bad_alloc();
  void* aligned = memory;
  size_t rest = bytes;
  if (bytes >= 4 * huge_page && std::align(huge_page, huge_page, aligned, rest) != nullptr) {
    madvise(aligned, rest / huge_page * huge_page, MADV_HUGEPAGE);  // Only a hint.
  }
  parallel_for(static_cast<int64_t>(bytes), 2 * huge_page, [memory](int64_t begin, int64_t end) {
    std::memset(memory + begin, 0, end - begin);
  });
  return memory;
}

}  // namespace assay::reference
