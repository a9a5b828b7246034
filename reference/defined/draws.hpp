// What the trials of a user's op make their inputs from.
#pragma once

#include "reference/data/generate.hpp"
#include "reference/defined/roles.hpp"
#include "reference/reductions/lines.hpp"

namespace assay::reference::defined {

/// The random numbers of one input in one trial. A row is a line of the first sum over the input.
class Draws {
 public:
  Draws(const Tensor& input, const Role& role, const Random& trial)
      : role_(role),
        rows_(input.shape, role.summed_axes),
        of_elements_(trial.fork(input.name)),
        of_rows_(of_elements_.fork("rows")) {}

  const Role& role() const { return role_; }
  const Random& of_elements() const { return of_elements_; }
  const Random& of_rows() const { return of_rows_; }
  int64_t row(int64_t index) const { return rows_.line_of(index); }
  int64_t position(int64_t index) const { return rows_.position_of(index); }
  int64_t row_length() const { return rows_.length(); }

  /// About 1. Each row of activations has a size of its own, so that their sums round differently.
  double noise(int64_t index) const {
    if (role_.is_positive) return std::abs(of_elements_.real(index));
    return bell(index) * (role_.is_activation ? 0.6 + 0.8 * of_rows_.unit(row(index)) : 1);
  }
  double ordinary(int64_t index) const { return role_.scale * noise(index); }
  double row_sign(int64_t index) const {
    return role_.is_activation && !role_.is_positive && row(index) % 2 == 0 ? -1 : 1;
  }
  /// A stretch at the start or the end of a row, which never takes all of it.
  bool is_masked(int64_t index) const {
    const int64_t own = row(index), last = row_length() - 1;
    const int64_t from_end = own % 2 == 0 ? position(index) : last - position(index);
    return from_end < (own % 3 == 0 ? last : of_rows_.below(own, last + 1));
  }

 private:
  /// The sum of four uniform draws: a deviation of 1, magnitudes up to 3.5, and a full mantissa.
  double bell(int64_t index) const {
    const uint64_t bits = of_elements_.bits(index);
    const uint64_t sum =
        (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
    const auto fine = static_cast<int64_t>(sum << 36 | (bits * 0x9e3779b97f4a7c15) >> 28);
    return (static_cast<double>(fine) * 0x1p-52 - 2) * 1.7320508075688772;
  }

  const Role& role_;
  Lines rows_;
  Random of_elements_, of_rows_;
};

enum class Integers {
  ordinary,
  repeated,  ///< Both ends of their range, and a few others again and again.
  large,     ///< Of any width, unless they have a range.
  masks,     ///< Bools in long stretches.
};

/// An input of an integer type or bool. `gives_floats` is whether the op has a float output.
Array draw_integers(const Tensor& input, const Draws& draws, Integers style, bool gives_floats);
/// Whether Integers::large changes the input.
bool may_be_large(const Tensor& input, const Role& role);

}  // namespace assay::reference::defined
