#include "harness/executor/shared_images.hpp"

#include <sys/mman.h>

#include <new>

namespace assay::harness {
namespace {

constexpr int64_t image_alignment = 256;
constexpr int64_t growth_step = int64_t{1} << 22;

}  // namespace

SharedImages::SharedImages() : memory_(::memfd_create("assay-images", MFD_CLOEXEC)), owner_(true) {
  if (!memory_) throw std::bad_alloc();
}

SharedImages::SharedImages(Descriptor memory, Access access)
    : memory_(std::move(memory)), access_(access) {}

SharedImages::~SharedImages() { unmap(); }

void SharedImages::unmap() {
  if (!mapping_.empty()) ::munmap(mapping_.data(), mapping_.size());
  mapping_ = {};
}

void SharedImages::grow(uint64_t bytes) {
  unmap();
  if (owner_ && ::ftruncate(memory_.get(), static_cast<off_t>(bytes)) != 0) throw std::bad_alloc();
  const int protection = access_ == Access::write ? PROT_READ | PROT_WRITE : PROT_READ;
  void* start = ::mmap(nullptr, bytes, protection, MAP_SHARED, memory_.get(), 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<std::byte*>(start), bytes};
}

void SharedImages::discard() {
  if (!mapping_.empty()) ::madvise(mapping_.data(), mapping_.size(), MADV_REMOVE);
}

Images SharedImages::view(const MemoryMap& memory) {
  std::vector<int64_t> starts;
  int64_t end = 0;
  for (const uint64_t bytes : memory.buffer_bytes) {
    starts.push_back(end);
    end += round_up(static_cast<int64_t>(bytes), image_alignment);
  }
  if (static_cast<size_t>(end) > mapping_.size()) grow(round_up(end, growth_step));
  Images images;
  for (size_t index = 0; index < starts.size(); ++index) {
    images.push_back(mapping_.subspan(starts[index], memory.buffer_bytes[index]));
  }
  return images;
}

}  // namespace assay::harness
