#include "backends/common/scatter/lines.hpp"

#include <algorithm>

namespace assay::backend::scatter {
namespace {

Axis axis_of_roles(int64_t extent, const Dims& steps, std::initializer_list<Role> roles) {
  Axis axis{extent, Dims(ROLES, 0)};
  for (const Role role : roles) axis.strides[role] = steps[role];
  return axis;
}

/// Either operand may be broadcast, and then the other tells where an axis lies.
int64_t entry_stride(const Axis& axis) {
  return std::max(axis.strides[AT_INDEX], axis.strides[AT_SRC]);
}

/// Makes a role count packs, if its operand is contiguous where `packed` points, and else aligned.
bool count_packs(Lines& lines, size_t role, Dims& packed, int64_t lanes) {
  const std::optional<LineOperand>& operand = lines.operands[role];
  if (!operand || operand->is_zeros) return true;
  const int64_t pack_bytes = lanes * size_of(operand->view.dtype);
  bool fits = packed[role] == 1 && operand->view.alignment >= std::min<int64_t>(pack_bytes, 16);
  const auto divide = [&](Dims& strides) {
    if (&strides == &packed) return;
    fits = fits && strides[role] % lanes == 0;
    strides[role] /= lanes;
  };
  divide(lines.steps);
  for (Axis& axis : lines.across) divide(axis.strides);
  return fits;
}

}  // namespace

LineOperand line_operand(const Problem& problem, std::string_view name) {
  return {operand_place(problem, name), problem[name]};
}

LineOperand zeros_operand(DType dtype) {
  constexpr size_t widest_pack = 32;
  return {constant_place(Bytes(widest_pack)), {.dtype = dtype, .alignment = widest_pack}, true};
}

Axis Lines::entry_axis() const {
  return axis_of_roles(length, steps, {AT_INDEX, AT_SRC, AT_DSRC, AT_POSITION});
}

Axis Lines::slot_axis() const {
  return axis_of_roles(extent, steps, {AT_X, AT_Y, AT_DX, AT_ACCUMULATOR});
}

Axes with_entry_axis(Axes axes, Axis added) {
  axes.push_back(std::move(added));
  std::erase_if(axes, [](const Axis& axis) { return axis.extent == 1; });
  std::ranges::stable_sort(axes, {}, entry_stride);
  return axes;
}

Axes Lines::entries() const { return with_entry_axis(across, entry_axis()); }

Axes Lines::slots() const {
  Axes axes = across;
  if (extent != 1) axes.push_back(slot_axis());
  return sorted_by_stride(std::move(axes), AT_Y);
}

bool Lines::has_columns() const {
  const Axes walk = entries();
  return !walk.empty() && walk.front().strides[AT_INDEX] == 0 &&
         walk.front().strides[AT_POSITION] == 0;
}

double Lines::entry_bytes() const {
  int64_t indices = length;
  for (const Axis& axis : across) indices *= axis.strides[AT_INDEX] == 0 ? 1 : axis.extent;
  return static_cast<double>(indices * size_of(index_type) +
                             count() * length * lanes * size_of(dtype));
}

double Lines::slot_bytes() const {
  return static_cast<double>(2 * count() * extent * lanes * size_of(dtype));
}

Lines lines_of(const Planning& planning, LineOperands operands) {
  const Tensor absent;
  Views views(ROLES, &absent);
  for (size_t role = 0; role < operands.size(); ++role) {
    if (operands[role]) views[role] = &operands[role]->view;
  }
  const Tensor& index = *views[AT_INDEX];
  const int rank = index.rank();
  const int64_t stated = planning.problem.attribute<int64_t>("axis");
  const auto axis = static_cast<int>(stated < 0 ? stated + rank : stated);

  std::vector<int> others;
  for (int other = 0; other < rank; ++other) {
    if (other != axis) others.push_back(other);
  }
  Axes across = merged(sorted_by_stride(plain_axes(index.shape, views, others), AT_Y), ROLES);
  std::erase_if(across, [](const Axis& each) { return each.extent == 1; });
  Dims steps;
  for (const Tensor* view : views) steps.push_back(view->rank() == 0 ? 0 : view->strides[axis]);
  steps[AT_POSITION] = 1;
  return {.operands = operands,
          .dtype = views[AT_Y]->dtype,
          .index_type = index.dtype,
          .across = std::move(across),
          .length = rank == 0 ? 1 : index.shape[axis],
          .extent = rank == 0 ? 1 : views[AT_Y]->shape[axis],
          .steps = std::move(steps),
          .wide_index = needs_wide_index(planning.device, planning.problem)};
}

std::optional<Lines> packed_across(const Lines& lines, int64_t lanes) {
  if (lanes < 2 || lines.across.empty()) return std::nullopt;
  Lines packed = lines;
  Axis& columns = packed.across.front();
  if (columns.strides[AT_INDEX] != 0 || columns.extent % lanes != 0) return std::nullopt;
  for (size_t role = AT_SRC; role < lines.operands.size(); ++role) {
    if (!count_packs(packed, role, columns.strides, lanes)) return std::nullopt;
  }
  columns.extent /= lanes;
  packed.lanes = lanes;
  return packed;
}

Lines widest_packs(const Lines& lines, int64_t word_bytes) {
  // The second limit keeps several accumulators in registers.
  for (int64_t lanes = std::min(16 / size_of(lines.dtype), 32 / word_bytes); lanes > 1;
       lanes /= 2) {
    if (std::optional<Lines> packed = packed_across(lines, lanes)) return std::move(*packed);
  }
  return lines;
}

std::optional<Lines> packed_along(const Lines& lines, int64_t lanes) {
  if (lines.length % lanes != 0 || lines.extent % lanes != 0) return std::nullopt;
  Lines packed = lines;
  for (size_t role = 0; role < lines.operands.size(); ++role) {
    if (!count_packs(packed, role, packed.steps, lanes)) return std::nullopt;
  }
  packed.lanes = lanes;
  return packed;
}

int64_t number_slots(Lines& lines, bool by_column) {
  std::vector<std::pair<int64_t, Dims*>> axes = {{lines.extent, &lines.steps}};
  for (Axis& axis : lines.across) axes.emplace_back(axis.extent, &axis.strides);
  std::ranges::stable_sort(axes, {}, [](const auto& axis) { return (*axis.second)[AT_Y]; });
  int64_t slots = 1;
  int64_t columns = 1;
  for (const auto& [extent, strides] : axes) {
    const bool is_column = by_column && strides != &lines.steps && (*strides)[AT_INDEX] == 0;
    int64_t& count = is_column ? columns : slots;
    (*strides)[is_column ? AT_COLUMN : AT_ACCUMULATOR] = count;
    count *= extent;
  }
  return slots;
}

void rebind(Lines& lines, Role role, std::optional<Role> from) {
  if (role < lines.operands.size()) {
    lines.operands[role] = from ? lines.operands[*from] : zeros_operand(lines.dtype);
  }
  lines.steps[role] = from ? lines.steps[*from] : 0;
  for (Axis& axis : lines.across) axis.strides[role] = from ? axis.strides[*from] : 0;
}

}  // namespace assay::backend::scatter
