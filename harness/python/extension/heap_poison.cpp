#include "harness/python/extension/heap_poison.hpp"

#include <malloc.h>

#include <cstdlib>

namespace assay::python {
namespace {

/// glibc fills new memory with the complement of the low byte, and takes 0 for "off".
constexpr int perturb_to_ones = 0x100;

// Its cache of small blocks hands them out as they were freed, so that is emptied first.
constexpr size_t largest_cached_block = 1032;
constexpr size_t cached_block_step = 16;
constexpr int cached_blocks_per_size = 7;

}  // namespace

HeapPoison::HeapPoison() {
  for (size_t bytes = 24; bytes <= largest_cached_block; bytes += cached_block_step) {
    for (int block = 0; block < cached_blocks_per_size; ++block) {
      cached_blocks_.push_back(std::malloc(bytes));
    }
  }
  ::mallopt(M_PERTURB, perturb_to_ones);
}

HeapPoison::~HeapPoison() {
  ::mallopt(M_PERTURB, 0);
  for (void* block : cached_blocks_) std::free(block);
}

}  // namespace assay::python
