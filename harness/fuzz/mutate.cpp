#include "harness/fuzz/mutate.hpp"

#include "harness/fuzz/reshape.hpp"

namespace assay::harness {
namespace {

int64_t awkward_extent(int64_t old, Dice& dice) {
  if (dice.chance(40)) return 0;
  const int64_t beside = dice.below(3) - 1;
  switch (dice.below(9)) {
    case 0: return 1 + dice.below(3);
    case 1: return 1 + dice.below(40);
    case 2: return std::max<int64_t>(old + beside * dice.one_of<int64_t>({2, 4, 8, 16}), 1);
    case 3: return std::max<int64_t>(old, 1) * (2 + dice.below(3));
    case 4: return (int64_t{2} << dice.below(6)) + beside;
    case 5: return (int64_t{64} << dice.below(11)) + beside;
    case 6: return std::max<int64_t>(old + (beside == 0 ? 1 : beside), 1);
    default: break;
  }
  // Whole tiles, as the fast algorithms want, or one element off.
  const int64_t tile = int64_t{4} << dice.below(6);
  const int64_t tiles = 1 + dice.below(5);
  return tile * tiles + (dice.chance(2) ? 0 : beside);
}

void change_extent(Draft& draft, Dice& dice) {
  const ExtentGroup places = free_extents(draft);
  if (places.empty()) return;
  const ExtentPlace place = dice.among(places);
  const ExtentGroup group = dice.one_of(groups_around(draft, place));
  const int64_t extent = awkward_extent(extent_at(draft, place), dice);
  resize(draft, group, extent, dice.chance(3));
}

/// A few very long lines, which kernels split between groups. Equal extents stay equal.
void stretch_one_extent(Draft& draft, Dice& dice) {
  const ExtentGroup places = free_extents(draft);
  if (places.empty()) return;
  const int64_t chosen = extent_at(draft, dice.among(places));
  int64_t length = int64_t{2048} << dice.below(7);
  length += dice.below(3) - 1;
  for (const auto [operand, axis] : places) {
    int64_t& extent = draft.operands[operand].tensor.shape[axis];
    extent = extent == chosen ? length : extent > 3 ? 1 + extent % 3 : extent;
  }
}

void change_rank(Draft& draft, Dice& dice) {
  const auto from_last = static_cast<int>(dice.below(highest_rank(draft) + 1));
  if (dice.chance(3)) return remove_axis(draft, from_last);
  insert_axis(draft, from_last, dice.one_of<int64_t>({1, 2, 3, 4, 5}));
}

/// Applies one edit to a random operand, or to all that have its type.
template <class Edit>
void edit_alike(Draft& draft, Dice& dice, Edit edit) {
  const DraftOperand& chosen = dice.among(draft.operands);
  const DType dtype = chosen.tensor.dtype;
  const bool is_alone = dice.chance(2);
  for (DraftOperand& operand : draft.operands) {
    if (is_alone ? &operand == &chosen : operand.tensor.dtype == dtype) edit(operand);
  }
}

void change_dtype(Draft& draft, Dice& dice) {
  const DType dtype = dice.among(all_dtypes);
  edit_alike(draft, dice, [&](DraftOperand& operand) {
    auto& quantization = operand.tensor.quantization;
    operand.tensor.dtype = dtype;
    if (!is_byte_integer(dtype) && dtype != DType::i32) quantization.reset();
    if (!quantization) return;
    const auto [lowest, highest] = integer_range(dtype);
    for (int64_t& zero : quantization->zero_points) zero = std::clamp(zero, lowest, highest);
  });
}

void change_quantization(Draft& draft, Dice& dice) {
  const int64_t axis = dice.chance(3) ? dice.below(highest_rank(draft)) : -1;
  const double factor = dice.one_of<double>({0.25, 0.5, 0.73, 1, 1.9, 4});
  const int64_t zero = dice.chance(2) ? dice.one_of<int64_t>({0, 128, 255}) : dice.below(256);
  const bool removes = dice.chance(8);
  edit_alike(draft, dice, [&](DraftOperand& operand) {
    Tensor& tensor = operand.tensor;
    if (removes) return tensor.quantization.reset();
    const double scale = (tensor.quantization ? tensor.scale() : 0.125) * factor;
    const int64_t own_zero = tensor.dtype == DType::u8 ? zero : zero - 128;
    tensor.quantization = axis < 0 ? Quantization{{scale}, {own_zero}}
                                   : Quantization{{scale, scale / 2, scale * 1.25},
                                                  {own_zero, zero % 2 * 5, own_zero},
                                                  static_cast<int>(axis)};
  });
}

void change_layout(Draft& draft, Dice& dice) {
  const int64_t block = dice.chance(4) ? dice.one_of<int64_t>({4, 32}) : 1;
  const bool has_channels_last = dice.chance(2);
  edit_alike(draft, dice, [&](DraftOperand& operand) {
    operand.pack();
    operand.tensor.channel_block = block;
    if (has_channels_last && operand.axes.size() > 2) operand.axes[1].depth = -1;
  });
}

void change_strides(Draft& draft, Dice& dice) {
  DraftOperand& operand = dice.among(draft.operands);
  if (operand.axes.empty()) return;
  operand.tensor.channel_block = 1;
  AxisPlacement& axis = dice.among(operand.axes);
  switch (dice.below(5)) {
    case 0: axis.broadcasts = !axis.broadcasts; break;
    case 1:
    case 2: std::swap(axis.depth, dice.among(operand.axes).depth); break;
    default: axis.gap = dice.one_of<int64_t>({-1, 1, 1, 2, 3, 4, 8, 16});
  }
}

void change_offset(Draft& draft, Dice& dice) {
  const auto offset = dice.one_of<int64_t>({0, 1, 1, 2, 3, 4, 8, 16, 17});
  edit_alike(draft, dice, [&](DraftOperand& operand) { operand.offset = offset; });
}

void change_alias(Draft& draft, Dice& dice) {
  DraftOperand& operand = dice.among(draft.operands);
  const DraftOperand& owner = dice.among(draft.operands);
  if (!operand.tensor.alias.empty()) return operand.tensor.alias.clear();
  if (&owner != &operand && owner.tensor.alias.empty()) operand.tensor.alias = owner.tensor.name;
}

void drop_operand(Draft& draft, Dice& dice) {
  if (draft.operands.size() > 1) draft.remove(dice.below(std::ssize(draft.operands)));
}

void change_math(Draft& draft, Dice& /*dice*/) {
  draft.math = draft.math == Math::strict ? Math::tf32 : Math::strict;
}

/// From an eighth to 3.5 times as large. Channels stay multiples of 8, and filters small.
template <bool KeepsAxisEqual>
void rescale_extent(Draft& draft, Dice& dice) {
  ExtentGroup places = free_extents(draft);
  std::erase_if(places, [&](ExtentPlace place) { return extent_at(draft, place) < 8; });
  if (places.empty()) return;
  const ExtentPlace place = dice.among(places);
  std::vector<ExtentGroup> groups = groups_around(draft, place);
  if (KeepsAxisEqual) {
    const ExtentGroup on_axis = groups.front();
    std::erase_if(groups, [&](const ExtentGroup& group) {
      return std::ranges::any_of(
          on_axis, [&](ExtentPlace each) { return std::ranges::count(group, each) == 0; });
    });
  }
  const ExtentGroup group = dice.one_of(groups);
  const int64_t old = extent_at(draft, place), quarters = 4 + dice.below(4);
  const int64_t step = old % 8 != 0 ? 1 : old < 64 || dice.chance(6) ? 8 : 32;
  resize(draft, group, round_up(ceil_div(old * quarters, 2 << dice.below(5)), step), true);
}

void change_float_type(Draft& draft, Dice& dice) {
  const DType old = draft.operands.front().tensor.dtype;
  const auto dtype = dice.one_of<DType>(
      {DType::f16, DType::bf16, DType::f16, DType::bf16, DType::f32, DType::f64});
  for (DraftOperand& operand : draft.operands) {
    if (operand.tensor.dtype == old && is_float(old)) operand.tensor.dtype = dtype;
  }
}

/// Transposes one matrix, or moves the channels of all images to the other end.
void change_usual_layout(Draft& draft, Dice& dice) {
  DraftOperand& chosen = dice.among(draft.operands);
  const size_t rank = chosen.axes.size();
  if (rank < 2) return;
  if (!draft.attributes.contains("stride")) {
    if (!chosen.is_output && rank < 4)
      std::swap(chosen.axes[rank - 1].depth, chosen.axes[rank - 2].depth);
    return;
  }
  const bool has_channels_last = !dice.chance(3);
  for (DraftOperand& operand : draft.operands) {
    operand.pack();
    if (has_channels_last && operand.axes.size() > 2) operand.axes[1].depth = -1;
  }
}

/// Stores all operands of the highest rank in another order: matrices by columns, images with their
/// channels last, and heads side by side. Sometimes only the first matrix is stored so.
void change_shared_layout(Draft& draft, Dice& dice) {
  const int rank = highest_rank(draft);
  if (rank < 2) return;
  const DraftOperand* alone = rank == 2 && dice.chance(3) ? &draft.operands.front() : nullptr;
  for (DraftOperand& operand : draft.operands) {
    if (operand.tensor.rank() != rank || (alone != nullptr && alone != &operand)) continue;
    std::vector<AxisPlacement>& axes = operand.axes;
    if (std::ranges::any_of(axes, &AxisPlacement::broadcasts)) continue;
    if (rank == 2 || draft.op == "rope") {
      std::swap(axes[rank / 2 - 1].depth, axes[rank / 2].depth);
    } else {
      const bool has_channels_last = axes[1].depth < axes.back().depth;
      operand.pack();
      if (!has_channels_last) axes[1].depth = -1;
    }
  }
}

/// Changes an attribute within its kind.
struct AttributeMutator {
  const Draft& draft;
  Dice& dice;
  const AttributeDefinition* definition;  ///< Null for a user's op.

  void operator()(bool& flag) const { flag = !flag; }
  void operator()(int64_t& whole) const {
    const ExtentGroup places = free_extents(draft);
    if (dice.chance(4) && !places.empty()) {
      whole = extent_at(draft, dice.among(places));
      whole -= dice.below(2);
    } else if (dice.chance(3) && whole > INT32_MIN && whole < INT32_MAX) {
      whole += dice.one_of<int64_t>({-2, -1, 1, 2, whole});
    } else {
      whole = dice.one_of<int64_t>({-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 7});
    }
  }
  void operator()(double& real) const {
    // Nothing says which values a user's op takes, so its attributes keep their sign.
    real = definition == nullptr || dice.chance(2) ? real * dice.one_of<double>({0.5, 0.9, 3})
                                                   : dice.one_of<double>({0, 1, -1, 0.5, 2, -0.3});
  }
  void operator()(std::string& text) const {
    if (definition != nullptr && !definition->choices.empty()) {
      text = dice.one_of(definition->choices);
    }
  }
  void operator()(IntPair& pair) const {
    (*this)(dice.chance(2) ? pair.before : pair.after);
    if (dice.chance(2)) pair.before = pair.after;
  }
  template <class Item>
  void operator()(std::vector<Item>& list) const {
    if (list.empty() || dice.chance(8)) return (*this)(list.emplace_back());
    if (dice.chance(8)) return list.pop_back();
    Item& item = dice.among(list);
    if (dice.chance(3)) return std::swap(item, dice.among(list));
    (*this)(item);
    if (dice.chance(3)) list.assign(list.size(), Item(item));
  }
};

void change_attribute(Draft& draft, Dice& dice) {
  if (draft.attributes.empty()) return;
  auto& [name, value] = *std::next(draft.attributes.begin(), dice.below(draft.attributes.size()));
  const AttributeDefinition* definition = nullptr;
  if (const OpDefinition* op = draft.reference ? nullptr : find_op(draft.op)) {
    definition = &*std::ranges::find(op->attributes, name, &AttributeDefinition::name);
    if (definition->type == AttributeType::padding && dice.chance(5)) {
      value = std::string("same");
      return;
    }
  }
  std::visit(AttributeMutator{draft, dice, definition}, value);
}

}  // namespace

Mutation choose_mutation(Dice& dice, bool keeps_kind) {
  if (dice.chance(3)) return dice.chance(12) ? stretch_one_extent : change_extent;
  if (!keeps_kind && dice.chance(2)) {
    return dice.one_of<Mutation>({change_dtype, change_dtype, change_quantization, change_rank});
  }
  return dice.one_of<Mutation>({change_attribute, change_attribute, change_attribute,
                                change_strides, change_strides, change_layout, change_offset,
                                change_alias, dice.chance(2) ? drop_operand : change_math});
}

Mutation choose_realistic_mutation(Dice& dice, bool is_product) {
  if (!dice.chance(5)) return is_product ? rescale_extent<false> : rescale_extent<true>;
  if (is_product) return dice.chance(2) ? change_float_type : change_usual_layout;
  return dice.chance(3) ? change_shared_layout : change_float_type;
}

}  // namespace assay::harness
