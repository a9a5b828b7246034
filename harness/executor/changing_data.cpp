#include "harness/executor/changing_data.hpp"

namespace assay::harness {
namespace {

/// A NaN or a huge number in every type.
constexpr uint8_t timing_poison = 0x7f;

/// No stripe ends inside an element.
uint64_t stripe_edge(const ByteRange& range, double fraction) {
  if (fraction >= 1) return range.offset + range.bytes;
  return range.offset + static_cast<uint64_t>(static_cast<double>(range.bytes) * fraction) / 8 * 8;
}

}  // namespace

void ChangingData::copy(const std::vector<ByteRange>& ranges, const Images& set, double from,
                        double to) const {
  for (const ByteRange& range : ranges) {
    const uint64_t begin = stripe_edge(range, from);
    stream_.write(device_.at(range.buffer, begin), set[range.buffer].data() + begin,
                  stripe_edge(range, to) - begin);
  }
}

void ChangingData::advance(const Images& set, double from, double to) const {
  copy(memory_.blended, set, from, to);
  copy(memory_.restored, set, 0, 1);
  for (const ByteRange& range : memory_.poisoned) {
    stream_.fill(device_.at(range.buffer, range.offset), timing_poison, range.bytes);
  }
}

}  // namespace assay::harness
