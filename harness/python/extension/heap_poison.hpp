// Poison in the host memory that a callable allocates, whichever library it uses.
#pragma once

#include <vector>

namespace assay::python {

/// While it lives, malloc and its kin return memory with every bit set: NaN in each float type.
class HeapPoison {
 public:
  HeapPoison();
  HeapPoison(const HeapPoison&) = delete;
  HeapPoison& operator=(const HeapPoison&) = delete;
  ~HeapPoison();

 private:
  std::vector<void*> cached_blocks_;
};

}  // namespace assay::python
