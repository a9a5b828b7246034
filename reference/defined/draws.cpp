#include "reference/defined/draws.hpp"

namespace assay::reference::defined {

bool may_be_large(const Tensor& input, const Role& role) {
  return is_integer(input.dtype) && size_of(input.dtype) > 1 && !role.range && !role.is_seed &&
         role.reader == nullptr;
}

Array draw_integers(const Tensor& input, const Draws& draws, Integers style, bool gives_floats) {
  const Role& role = draws.role();
  const Random& random = draws.of_elements();
  if (role.is_seed) return random_bits(input, random);
  if (input.dtype == DType::boolean) {
    return generate(input, [&](int64_t index) {
      // Whether true keeps or masks is the definition's to say, so one row in four is turned round.
      if (style == Integers::masks)
        return draws.is_masked(index) == (draws.row(index) % 4 == 3) ? 1 : 0;
      return random.below(index, 4) > 0 ? 1 : 0;
    });
  }
  // Beside floats, wide integers are positions and counts, for which no kernel expects a sign.
  const IntegerRange of_type = integer_range(input.dtype);
  const bool has_signs =
      of_type.lowest < 0 && !role.is_positive && (size_of(input.dtype) <= 2 || !gives_floats);
  IntegerRange range = size_of(input.dtype) == 1 ? of_type : IntegerRange{-100, 100};
  if (!has_signs) range.lowest = 0;
  range = role.range.value_or(range);
  const bool has_marker =
      role.marker &&
      (!role.range || (*role.marker >= -range.highest - 1 && *role.marker <= range.highest));
  const bool is_large = style == Integers::large && may_be_large(input, role);
  const int bits = std::min(gives_floats ? 30 : 62, facts_of(input.dtype).bits - 1);

  const Random choices = random.fork("choices");
  Array array(input.dtype, input.element_count());
  array.set_each_bits([&](int64_t index) -> int64_t {
    if (has_marker && index % 4 == 2) return *role.marker;
    if (is_large) {
      const auto magnitude =
          static_cast<int64_t>(random.bits(index) >> (63 - choices.below(index, bits)));
      return has_signs && choices.sign(index) < 0 ? -magnitude : magnitude;
    }
    const bool repeats = style == Integers::repeated;
    if (repeats && index % 5 < 2) return index % 5 == 0 ? range.highest : range.lowest;
    return range.lowest + random.below(repeats ? choices.below(index, 3) : index,
                                       range.highest - range.lowest + 1);
  });
  return array;
}

}  // namespace assay::reference::defined
