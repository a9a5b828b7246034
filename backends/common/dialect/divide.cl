// Taking a flat index apart.

#include "backends/common/dialect/numbers.cl"

// Returns *index % divisor, and leaves the quotient in *index, which must not be negative.
FUNCTION index_t take_digit(index_t* index, const Divisor divisor) {
  const index_t whole = *index;
  *index = sizeof(index_t) == 4
               ? (index_t)((high_product(whole, divisor.magic) + (u32)whole) >> divisor.shift)
               : whole / divisor.value;
  return whole - *index * divisor.value;
}
