#include "harness/executor/device_memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace assay::harness {
namespace {

constexpr uint64_t workspace_guard_bytes = 4096;
static_assert(workspace_guard_bytes % ASSAY_WORKSPACE_ALIGNMENT == 0);
constexpr uint8_t workspace_guard = 0xA5;
/// NaN in every float type.
constexpr uint8_t workspace_poison = 0xFF;
/// Past this, keeping and comparing a copy costs about as much as the transfer that it saves.
constexpr uint64_t largest_remembered_buffer = 64 << 10;

}  // namespace

void DeviceMemory::reserve(host::Buffer& buffer, uint64_t bytes) const {
  if (buffer.size() >= std::max<uint64_t>(bytes, 1)) return;
  buffer = {};  // First, so that the device need not hold both.
  buffer = context_.allocate(std::max<uint64_t>(bytes, 1));
}

void DeviceMemory::upload(const MemoryMap& memory, const Images& images) {
  buffers_.resize(std::max(buffers_.size(), images.size()));
  const auto held = std::exchange(held_, {});
  for (size_t index = 0; index < images.size(); ++index) {
    const auto image = images[index];
    reserve(buffers_[index], memory.buffer_bytes[index]);
    if (image.empty()) continue;
    const bool is_held = index < held.size() && held[index].size() == image.size() &&
                         std::memcmp(held[index].data(), image.data(), image.size()) == 0;
    if (!is_held) stream_.write(buffers_[index].at(0), image.data(), image.size());
  }
  place_operands(memory);
}

std::vector<host::Buffer> DeviceMemory::relocate(const MemoryMap& memory, int64_t page_bytes) {
  std::vector<host::Buffer> old;
  std::vector<std::byte> content;
  for (size_t index = 0; index < memory.buffer_bytes.size(); ++index) {
    content.resize(memory.buffer_bytes[index]);
    stream_.read(buffers_[index].at(0), content.data(), content.size());
    old.push_back(std::exchange(buffers_[index], {}));
    reserve(buffers_[index], round_up(std::ssize(content), page_bytes));
    stream_.write(buffers_[index].at(0), content.data(), content.size());
    stream_.synchronize();
  }
  place_operands(memory);
  return old;
}

void DeviceMemory::place_operands(const MemoryMap& memory) {
  operands_.clear();
  for (const MemoryMap::Place& place : memory.operands) {
    operands_.push_back(buffers_[place.buffer].at(place.offset));
  }
}

void DeviceMemory::remember(const Images& images) {
  held_.assign(images.size(), {});
  for (size_t index = 0; index < images.size(); ++index) {
    const auto image = images[index];
    if (image.size() <= largest_remembered_buffer) held_[index].assign(image.begin(), image.end());
  }
}

void DeviceMemory::download(const Images& images) const {
  for (size_t index = 0; index < images.size(); ++index) {
    const auto image = images[index];
    if (!image.empty()) stream_.read(buffers_[index].at(0), image.data(), image.size());
  }
}

Binding DeviceMemory::fresh_workspace(uint64_t bytes) {
  workspace_bytes_ = bytes;
  if (bytes == 0) return {};
  reserve(workspace_, bytes + 2 * workspace_guard_bytes);
  const Binding start = workspace_.at(workspace_guard_bytes);
  stream_.fill(workspace_.at(0), workspace_guard, workspace_guard_bytes);
  stream_.fill(start, workspace_poison, bytes);
  stream_.fill(start + bytes, workspace_guard, workspace_guard_bytes);
  return start;
}

std::string DeviceMemory::workspace_damage() const {
  if (workspace_bytes_ == 0) return {};
  std::array<uint8_t, workspace_guard_bytes> band{};
  const auto changed = [](uint8_t byte) { return byte != workspace_guard; };

  stream_.read(workspace_.at(workspace_guard_bytes + workspace_bytes_), band.data(), band.size());
  if (const auto reach = band.rend() - std::find_if(band.rbegin(), band.rend(), changed)) {
    return concat("wrote ", reach, " bytes past the end of its workspace of ", workspace_bytes_,
                  " bytes");
  }
  stream_.read(workspace_.at(0), band.data(), band.size());
  if (const auto reach = band.end() - std::find_if(band.begin(), band.end(), changed)) {
    return concat("wrote ", reach, " bytes before the start of its workspace");
  }
  return {};
}

}  // namespace assay::harness
