#include "harness/fuzz/shrink.hpp"

#include <bit>
#include <set>

#include "harness/fuzz/reshape.hpp"

namespace assay::harness {
namespace {

using DraftEdit = std::function<void(Draft&)>;
using DraftEdits = std::vector<DraftEdit>;

/// Values nearer to 0, boldest first. Taking off a power of two keeps the remainder that a tile
/// leaves.
Dims smaller_values(int64_t value, int64_t least) {
  if (value == INT64_MIN) return {least};
  const int64_t size = std::abs(value);
  Dims sizes{least, least + 1, size / 2};
  for (auto step = static_cast<int64_t>(std::bit_floor<uint64_t>(size)); step > 0; step /= 2) {
    sizes.push_back(size - step);
  }
  std::erase_if(sizes, [&](int64_t each) { return each < least || each >= size; });
  for (int64_t& each : sizes) each *= value < 0 ? -1 : 1;
  return sizes;
}

void add_operand_edits(const Draft& draft, DraftEdits& edits) {
  const std::vector<std::function<void(DraftOperand&)>> simplifications{
      [](DraftOperand& operand) { operand.tensor.alias.clear(); },
      [](DraftOperand& operand) { operand.offset = 0; },
      [](DraftOperand& operand) { operand.offset = std::min<int64_t>(operand.offset, 1); },
      [](DraftOperand& operand) {
        operand.pack();
        operand.tensor.channel_block = 1;
      },
      [](DraftOperand& operand) {
        for (AxisPlacement& axis : operand.axes) axis = {axis.depth};
      },
      [](DraftOperand& operand) { operand.tensor.quantization.reset(); },
      [](DraftOperand& operand) {
        Tensor& tensor = operand.tensor;
        if (tensor.quantization) tensor.quantization = {{tensor.scale()}, {tensor.zero_point()}};
      },
      [](DraftOperand& operand) {
        if (auto& scaled = operand.tensor.quantization) std::ranges::fill(scaled->zero_points, 0);
      },
      [](DraftOperand& operand) {
        if (is_float(operand.tensor.dtype)) operand.tensor.dtype = DType::f32;
      }};
  for (size_t operand = 0; operand < draft.operands.size() && draft.operands.size() > 1;
       ++operand) {
    edits.emplace_back([=](Draft& each) { each.remove(operand); });
  }
  for (const auto& simplify : simplifications) {
    edits.emplace_back([=](Draft& each) { std::ranges::for_each(each.operands, simplify); });
    for (size_t operand = 0; operand < draft.operands.size(); ++operand) {
      edits.emplace_back([=](Draft& each) { simplify(each.operands[operand]); });
    }
  }
}

/// The integers in an attribute, wherever they lie.
std::vector<int64_t*> integers_in(Attribute& value) {
  std::vector<int64_t*> integers;
  if (auto* whole = std::get_if<int64_t>(&value)) integers.push_back(whole);
  if (auto* list = std::get_if<Dims>(&value)) {
    for (int64_t& entry : *list) integers.push_back(&entry);
  }
  if (auto* pairs = std::get_if<IntPairs>(&value)) {
    for (IntPair& pair : *pairs) integers.insert(integers.end(), {&pair.before, &pair.after});
  }
  return integers;
}

void add_attribute_edits(const Draft& draft, DraftEdits& edits) {
  edits.emplace_back([](Draft& each) { each.math = Math::strict; });
  for (auto attribute : draft.attributes) {
    const std::string& name = attribute.first;
    // A user's plugin may need an attribute that the definition of its op does not use.
    if (!draft.reference) edits.emplace_back([=](Draft& each) { each.attributes.erase(name); });
    const std::vector<int64_t*> integers = integers_in(attribute.second);
    for (size_t entry = 0; entry < integers.size(); ++entry) {
      for (const int64_t value : smaller_values(*integers[entry], 0)) {
        edits.emplace_back(
            [=](Draft& each) { *integers_in(each.attributes[name])[entry] = value; });
      }
    }
  }
}

void add_shape_edits(const Draft& draft, DraftEdits& edits) {
  for (int from_last = highest_rank(draft) - 1; from_last >= 0; --from_last) {
    edits.emplace_back([=](Draft& each) { remove_axis(each, from_last); });
  }
  for (const ExtentPlace place : free_extents(draft)) {
    const std::vector<ExtentGroup> groups = groups_around(draft, place);
    for (const int64_t extent : smaller_values(extent_at(draft, place), 1)) {
      for (const ExtentGroup& group : groups) {
        for (const bool and_attributes : {false, true}) {
          edits.emplace_back([=](Draft& each) { resize(each, group, extent, and_attributes); });
        }
      }
    }
  }
}

}  // namespace

void shrink(const Case& failing, const std::function<bool(const Case&)>& still_fails) {
  Draft draft(failing);
  std::set<std::string> seen{identity_of(failing)};
  const auto accepts = [&](const DraftEdit& edit) {
    Draft changed = draft;
    edit(changed);
    const std::optional<Case> candidate = case_of(changed, failing.id);
    if (!candidate || !seen.insert(identity_of(*candidate)).second) return false;
    if (!still_fails(*candidate)) return false;
    draft = std::move(changed);
    return true;
  };
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (const auto add_edits : {add_operand_edits, add_attribute_edits, add_shape_edits}) {
      // An accepted edit outdates the list. Going on from its place spares those that just failed.
      for (size_t next = 0;; has_shrunk = true) {
        DraftEdits edits;
        add_edits(draft, edits);
        while (next < edits.size() && !accepts(edits[next])) ++next;
        if (next >= edits.size()) break;
      }
    }
  }
}

}  // namespace assay::harness
