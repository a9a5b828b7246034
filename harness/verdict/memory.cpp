#include "harness/verdict/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "reference/arrays/indexing.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

constexpr uint64_t guard_bytes = 4096;
/// An operand lies a number of shifts behind its front guard, which keeps its alignment.
constexpr uint64_t shift_bytes = operand_alignment;
constexpr uint64_t most_shifts = 15;
/// Finite in every float type, so that adding to it shows.
constexpr uint64_t output_guard = 0xa5a5a5a5a5a5a5a5;
constexpr uint64_t guard_mark = 0x15;

/// A quiet NaN that no arithmetic makes, or for integers a value far from zero.
uint64_t marked_bits(DType dtype, uint64_t mark) {
  const DTypeFacts& facts = facts_of(dtype);
  if (is_packed(dtype)) return mark % 16;
  // These have no room for a mark, but conversions give a NaN that is positive, or quiet.
  if (is_fp8(dtype)) return (mark == guard_mark ? 0x7d : 0xfd) | (facts.has_infinity ? 0 : 2);
  if (!is_float(dtype)) return (0x0101010101010101 * (0x40 | mark)) >> (64 - facts.bits);
  return infinity_bits(dtype) | uint64_t{1} << (facts.fraction_bits - 1) | mark;
}

/// From one trial to the next, one buffer moves and the others stay; after the last buffer, all
/// stay. So a kernel meets new data at old addresses, and each address changing alone. With few
/// trials, several buffers move together.
uint64_t shifts_of(size_t buffer, size_t buffers, const Turn& turn) {
  if (turn.at_new_addresses) return most_shifts;
  const size_t cycle = std::clamp<size_t>(turn.count - 1, 1, buffers + 1);
  const size_t step = buffer % std::max<size_t>(cycle - 1, 1);
  return (turn.index + cycle - 1 - step) / cycle % most_shifts;
}

void fill_bytes(std::span<std::byte> bytes, DType dtype, uint64_t bits) {
  const int64_t count = std::ssize(bytes) * 8 / bits_of(dtype);
  reference::fill_elements({.dtype = dtype, .shape = {count}, .strides = {1}}, bits, bytes.data());
}

/// Whether its elements take every bit of its span.
bool fills_its_bytes(const Tensor& tensor) {
  return tensor.is_dense() && starts_byte(tensor.dtype, tensor.span());
}

bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
  std::atomic<bool> same = true;
  reference::parallel_for(std::ssize(a), 1 << 22, [&](int64_t begin, int64_t end) {
    if (std::memcmp(&a[begin], &b[begin], end - begin) != 0) same = false;
  });
  return same;
}

/// The whole elements of [begin, end) that differ.
struct Changes {
  uint64_t bytes = 0;
  uint64_t first = 0;
  uint64_t last = 0;  ///< One past the last byte.
};

Changes changes_in(std::span<const std::byte> before, std::span<const std::byte> after,
                   uint64_t begin, uint64_t end, uint64_t size) {
  Changes changes;
  for (uint64_t offset = begin; offset < end; offset += size) {
    if (std::memcmp(&before[offset], &after[offset], size) == 0) continue;
    if (changes.bytes == 0) changes.first = offset;
    changes.bytes += size;
    changes.last = offset + size;
  }
  return changes;
}

}  // namespace

size_t memory_owner(const Problem& problem, size_t operand) {
  const std::string& alias = problem.operand(operand).alias;
  return alias.empty() ? operand : problem.index_of(alias);
}

uint64_t input_guard(DType dtype) { return marked_bits(dtype, guard_mark); }

GuardedMemory::GuardedMemory(const Problem& problem, const std::vector<OperandData>& data,
                             const Turn& turn)
    : problem_(problem), turn_(turn.index) {
  map_.operands.resize(problem.operand_count());
  const auto owns = [](const Tensor& tensor) { return tensor.alias.empty(); };
  const size_t buffers =
      std::ranges::count_if(problem.inputs, owns) + std::ranges::count_if(problem.outputs, owns);
  for (size_t owner = 0; owner < problem.operand_count(); ++owner) {
    if (memory_owner(problem, owner) != owner) continue;
    const uint64_t shifts = shifts_of(regions_.size(), buffers, turn);
    const uint64_t begin = guard_bytes + shift_bytes * shifts +
                           bytes_for(problem.operand(owner).dtype, data[owner].offset);
    Region region{owner, begin, begin};
    for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
      if (memory_owner(problem, operand) != owner) continue;
      map_.operands[operand] = {regions_.size(), begin};
      region.end = std::max(region.end, begin + problem.operand(operand).span_bytes());
    }
    regions_.push_back(region);
    map_.buffer_bytes.push_back(region.end + guard_bytes + shift_bytes * (most_shifts - shifts));
  }
}

std::byte* GuardedMemory::address(const Images& images, size_t operand) const {
  const MemoryMap::Place& place = map_.operands[operand];
  return images[place.buffer].data() + place.offset;
}

uint64_t GuardedMemory::poison(DType dtype) const { return marked_bits(dtype, 0x21 + turn_ % 16); }

void GuardedMemory::prepare(const std::vector<reference::Array>& inputs,
                            const Images& images) const {
  for (size_t buffer = 0; buffer < regions_.size(); ++buffer) {
    const Region& region = regions_[buffer];
    const Tensor& owner = problem_.operand(region.owner);
    const bool is_written = std::ranges::any_of(problem_.outputs, [&](const Tensor& output) {
      return output.name == owner.name || output.alias == owner.name;
    });
    const uint64_t guard = is_written ? output_guard : input_guard(owner.dtype);
    const std::span<std::byte> image = images[buffer].first(map_.buffer_bytes[buffer]);
    const uint64_t covered = fills_its_bytes(owner) ? owner.span_bytes() : 0;
    fill_bytes(image.first(region.begin), owner.dtype, guard);
    fill_bytes(image.subspan(region.begin + covered), owner.dtype, guard);
    if (region.owner >= inputs.size()) {
      reference::fill_elements(owner, poison(owner.dtype), address(images, region.owner));
    }
  }
  for (size_t input = 0; input < inputs.size(); ++input) {
    reference::scatter(problem_.inputs[input], inputs[input], address(images, input));
  }
}

std::vector<std::string> GuardedMemory::trespasses(const Images& before,
                                                   const Images& after) const {
  // Dense outputs are stepped over; the others are put back as they were.
  std::vector<uint64_t> written(regions_.size());
  for (size_t output = problem_.inputs.size(); output < problem_.operand_count(); ++output) {
    const Tensor& tensor = problem_.operand(output);
    if (fills_its_bytes(tensor)) {
      uint64_t& bytes = written[map_.operands[output].buffer];
      bytes = std::max<uint64_t>(bytes, tensor.span_bytes());
    } else {
      reference::copy_elements(tensor, address(before, output), address(after, output));
    }
  }
  std::vector<std::string> found;
  for (size_t buffer = 0; buffer < regions_.size(); ++buffer) {
    const auto old_image = before[buffer].first(map_.buffer_bytes[buffer]);
    const auto new_image = after[buffer].first(map_.buffer_bytes[buffer]);
    const uint64_t begin = regions_[buffer].begin;
    const uint64_t rest = begin + written[buffer];
    if (same_bytes(old_image.first(begin), new_image.first(begin)) &&
        same_bytes(old_image.subspan(rest), new_image.subspan(rest))) {
      continue;
    }
    std::memcpy(&new_image[begin], &old_image[begin], written[buffer]);
    found.push_back(describe_changes(regions_[buffer], old_image, new_image));
  }
  return found;
}

std::string GuardedMemory::describe_changes(const Region& region, std::span<const std::byte> before,
                                            std::span<const std::byte> after) const {
  const Tensor& owner = problem_.operand(region.owner);
  const uint64_t size = size_of(owner.dtype);
  const auto reaching = [](uint64_t bytes, uint64_t distance) {
    return distance == bytes ? "" : concat(", up to ", distance, " bytes away");
  };
  std::vector<std::string> parts;
  if (const Changes front = changes_in(before, after, 0, region.begin, size); front.bytes > 0) {
    parts.push_back(concat("wrote ", front.bytes, " bytes before the start of ", owner.name,
                           reaching(front.bytes, region.begin - front.first)));
  }
  if (const Changes inside = changes_in(before, after, region.begin, region.end, size);
      inside.bytes > 0) {
    const bool is_input = region.owner < problem_.inputs.size();
    parts.push_back(concat(is_input ? "changed " : "wrote ", inside.bytes,
                           is_input ? " bytes of the input " : " bytes between the elements of ",
                           owner.name, ", the first at byte ", inside.first - region.begin));
  }
  if (const Changes back = changes_in(before, after, region.end, before.size(), size);
      back.bytes > 0) {
    parts.push_back(concat("wrote ", back.bytes, " bytes past the end of ", owner.name,
                           reaching(back.bytes, back.last - region.end)));
  }
  return join(parts, "; ");
}

}  // namespace assay::harness
