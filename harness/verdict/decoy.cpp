#include "harness/verdict/decoy.hpp"

#include <algorithm>
#include <set>

#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

/// Few enough that a key made of some sampled elements is unlikely to hold one. Keys tend to take
/// both ends, the middle, and even steps, so these are odd and lie elsewhere.
std::set<int64_t> places_to_change(int64_t size, const reference::Random& random) {
  if (size < 8) return {size / 2 - (size > 3 ? 1 : 0)};
  const auto count = std::clamp<int64_t>(std::llround(std::sqrt(size)) / 16, 2, 64);
  std::set<int64_t> places;
  for (int64_t draw = 0; draw < count; ++draw) {
    const int64_t start = draw % 2 == 0 ? size / 8 : size * 9 / 16;
    places.insert((start + random.below(draw, size * 5 / 16)) | 1);
  }
  return places;
}

bool can_vary(const Problem& problem, const std::vector<OperandData>& data, size_t input) {
  if (memory_owner(problem, input) != input || problem.inputs[input].element_count() == 0) {
    return false;
  }
  for (size_t sharer = 0; sharer < problem.inputs.size(); ++sharer) {
    if (memory_owner(problem, sharer) != input) continue;
    if (is_fixed(problem, problem.inputs[sharer], data[sharer])) return false;
    const bool is_restricted = data[sharer].range || !is_float(problem.inputs[sharer].dtype);
    if (sharer != input && is_restricted) return false;
  }
  return true;
}

}  // namespace

Decoy::Decoy(const InputSource& source, const reference::Inputs& values,
             const std::vector<size_t>& inputs) {
  for (const size_t input : inputs) change(source, input, values[input]);
}

void Decoy::change(const InputSource& source, size_t input, const reference::Array& values) {
  const Tensor& tensor = source.problem.inputs[input];
  const std::optional<ValueRange>& range = source.data[input].range;
  const reference::Random random = source.random.fork("decoy").fork(tensor.name);
  std::set<int64_t> offsets;
  const auto add = [&](int64_t index, uint64_t bits) {
    const int64_t bit = reference::address_of(tensor, index) * bits_of(tensor.dtype);
    if (!offsets.insert(bit).second) return;
    const uint64_t flips = (bits ^ values.bits(index)) << bit % 8;
    changes_.push_back({input, bit / 8, size_of(tensor.dtype), flips});
  };
  const std::set<int64_t> places = places_to_change(values.size(), random);

  if (is_float(tensor.dtype)) {
    // Large, and of both signs, so that the change shows in a maximum or a long sum too.
    reference::Array changed(tensor.dtype, 1);
    double sign = 1;
    for (const int64_t index : places) {
      changed.set_real(0, sign * (16 + 16 * random.unit(index)));
      if (range) fit_to_range(changed, *range, reference::Random(random.bits(index)));
      add(index, changed.bits(0));
      sign = -sign;
    }
    return;
  }
  // Which integers are valid, as indices say, only the data set knows.
  reference::Array other = source.data_set.make(tensor, random);
  if (range) fit_to_range(other, *range, random);
  for (int64_t index : places) {
    const int64_t last = std::min(index + 64, values.size() - 1);
    while (index < last && other.bits(index) == values.bits(index)) ++index;
    if (other.bits(index) != values.bits(index)) add(index, other.bits(index));
  }
}

void Decoy::exchange(const GuardedMemory& memory, const Images& images) {
  for (const Change& change : changes_) {
    std::byte* const element = memory.address(images, change.input) + change.offset;
    for (int64_t byte = 0; byte < change.size; ++byte) {
      element[byte] ^= static_cast<std::byte>(change.flips >> 8 * byte);
    }
  }
}

std::vector<std::vector<size_t>> assign_decoys(const Problem& problem,
                                               const std::vector<OperandData>& data,
                                               size_t set_count, size_t real_set) {
  std::vector<size_t> sets;
  for (size_t set = 1; set < set_count; ++set) {
    sets.insert(set == real_set ? sets.begin() : sets.end(), set);
  }
  std::vector<std::vector<size_t>> decoys(set_count);
  size_t turn = 0;
  for (size_t input = 0; input < problem.inputs.size() && !sets.empty(); ++input) {
    // A mix of two draws of segment lengths would not add up, and one of offsets could fall.
    const std::string& name = problem.inputs[input].name;
    if (!can_vary(problem, data, input) || name == "lengths" || name == "offsets") continue;
    decoys[sets[turn++ % sets.size()]].push_back(input);
  }
  return decoys;
}

}  // namespace assay::harness
