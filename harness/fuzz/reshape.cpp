#include "harness/fuzz/reshape.hpp"

namespace assay::harness {
namespace {

/// Calls `edit` on each attribute that is a list.
template <class Edit>
void edit_lists(Draft& draft, Edit edit) {
  for (auto& [name, value] : draft.attributes) {
    if (auto* list = std::get_if<Dims>(&value)) edit(*list);
    if (auto* pairs = std::get_if<IntPairs>(&value)) edit(*pairs);
  }
}

/// Keeps attributes and scales on the axes that they name, when the last `from_last` axes move.
void renumber_axes(Draft& draft, int from_last, int step) {
  for (DraftOperand& operand : draft.operands) {
    auto& quantization = operand.tensor.quantization;
    const int first = operand.tensor.rank() - from_last;
    if (quantization && first >= 0 && quantization->axis >= first) quantization->axis += step;
  }
  const int64_t first = draft.operands.front().tensor.rank() - from_last;
  const auto axis = draft.attributes.find("axis");
  auto* number = axis == draft.attributes.end() ? nullptr : std::get_if<int64_t>(&axis->second);
  if (number != nullptr && first >= 0 && *number >= first) *number += step;
}

/// As `perm` is; a list of strides or offsets is seldom one.
bool is_axis_order(const Dims& list) {
  for (int64_t axis = 0; axis < std::ssize(list); ++axis) {
    if (std::ranges::count(list, axis) != 1) return false;
  }
  return list.size() > 1;
}

}  // namespace

int64_t extent_at(const Draft& draft, ExtentPlace place) {
  return draft.operands[place.operand].tensor.shape[place.axis];
}

ExtentGroup free_extents(const Draft& draft) {
  ExtentGroup places;
  for (size_t operand = 0; operand < draft.operands.size(); ++operand) {
    if (draft.operands[operand].is_derived) continue;
    for (int axis = 0; axis < draft.operands[operand].tensor.rank(); ++axis) {
      places.push_back({operand, axis});
    }
  }
  return places;
}

std::vector<ExtentGroup> groups_around(const Draft& draft, ExtentPlace place) {
  const int64_t extent = extent_at(draft, place);
  const auto from_last = [&](ExtentPlace each) {
    return draft.operands[each.operand].tensor.rank() - each.axis;
  };
  ExtentGroup others = free_extents(draft);
  std::erase(others, place);
  std::vector<ExtentGroup> groups;
  const auto add_where = [&](auto belongs) {
    ExtentGroup group{place};
    std::ranges::copy_if(others, std::back_inserter(group), belongs);
    if (std::ranges::count(groups, group) == 0) groups.push_back(std::move(group));
  };
  const auto is_equal = [&](ExtentPlace other) { return extent_at(draft, other) == extent; };
  const auto is_multiple = [&](ExtentPlace other) {
    return extent > 0 && extent_at(draft, other) % extent == 0 && other.axis <= 1;
  };
  add_where([&](ExtentPlace other) { return is_equal(other) && other.axis == place.axis; });
  add_where(
      [&](ExtentPlace other) { return is_equal(other) && from_last(other) == from_last(place); });
  add_where([](ExtentPlace) { return false; });
  add_where(is_equal);
  add_where([&](ExtentPlace other) { return is_multiple(other) && other.axis == place.axis; });
  for (const ExtentPlace partner : others) {
    if (partner.operand == place.operand || !is_equal(partner)) continue;
    add_where([&](ExtentPlace other) { return other == partner; });
  }
  return groups;
}

void resize(Draft& draft, const ExtentGroup& group, int64_t extent, bool and_attributes) {
  const int64_t old = extent_at(draft, group.front());
  for (const auto [operand, axis] : group) {
    int64_t& each = draft.operands[operand].tensor.shape[axis];
    each = old == 0 ? extent : each / old * extent;
  }
  for (auto& [name, value] : draft.attributes) {
    if (and_attributes && value == Attribute(old)) value = extent;
  }
}

void insert_axis(Draft& draft, int from_last, int64_t extent) {
  const int rank = highest_rank(draft);
  renumber_axes(draft, from_last, 1);
  for (DraftOperand& operand : draft.operands) {
    const int axis = operand.tensor.rank() - from_last;
    if (axis < 0 || (axis == 0 && operand.tensor.rank() < rank)) continue;
    // At the depth of its neighbour, so that channels stay last where they are.
    const int64_t depth = operand.axes.empty() ? 0 : operand.axes[std::max(axis - 1, 0)].depth;
    operand.axes.insert(operand.axes.begin() + axis, {depth});
    operand.tensor.shape.insert(operand.tensor.shape.begin() + axis, extent);
  }
  edit_lists(draft, [&]<class List>(List& list) {
    const int64_t axis = std::ssize(list) - from_last;
    if (axis < 0 || list.empty()) return;
    auto entry = list[std::max<int64_t>(axis - 1, 0)];
    if constexpr (std::is_same_v<List, Dims>) {
      if (is_axis_order(list)) {
        for (int64_t& each : list) each += each >= axis ? 1 : 0;
        entry = axis;
      }
    }
    list.insert(list.begin() + axis, entry);
  });
}

void remove_axis(Draft& draft, int from_last) {
  renumber_axes(draft, from_last, -1);
  for (DraftOperand& operand : draft.operands) {
    const int axis = operand.tensor.rank() - 1 - from_last;
    if (axis < 0) continue;
    operand.axes.erase(operand.axes.begin() + axis);
    operand.tensor.shape.erase(operand.tensor.shape.begin() + axis);
  }
  edit_lists(draft, [&]<class List>(List& list) {
    const int64_t axis = std::ssize(list) - 1 - from_last;
    if (axis < 0) return;
    if constexpr (std::is_same_v<List, Dims>) {
      if (is_axis_order(list)) {
        std::erase(list, axis);
        for (int64_t& each : list) each -= each > axis ? 1 : 0;
        return;
      }
    }
    list.erase(list.begin() + axis);
  });
}

int highest_rank(const Draft& draft) {
  int rank = 0;
  for (const DraftOperand& operand : draft.operands) rank = std::max(rank, operand.tensor.rank());
  return rank;
}

}  // namespace assay::harness
