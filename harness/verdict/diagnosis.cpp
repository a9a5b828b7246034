#include "harness/verdict/diagnosis.hpp"

#include <array>
#include <charconv>
#include <mutex>

#include "harness/verdict/memory.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

using reference::Array;

std::string in_digits(double value, int digits) {
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  return {text.data(),
          std::to_chars(text.data(), end, value, std::chars_format::general, digits).ptr};
}

/// With enough digits to tell it from its neighbours.
std::string element_text(const Array& array, int64_t index) {
  if (!is_float(array.dtype())) return concat(array.integer(index));
  const int precision = reference::format_of(array.dtype()).precision;
  return in_digits(array.real(index), 2 + precision * 30103 / 100000);
}

/// What one wrong element can show by itself. In the order of `symptom_words`.
enum class Symptom {
  unwritten,
  guard_nan,
  poison_nan,
  workspace_nan,
  other_nan,
  changed_nan,
  lost_non_finite,
  not_saturated,
  saturated,
  wrongly_true,
  wrongly_false,
  not_a_bool,
};
constexpr std::array symptom_words{"never written",
                                   "NaN from outside an input",
                                   "NaN from the output's old content",
                                   "NaN from unset memory",
                                   "NaN where a number belongs",
                                   "NaN with other bits",
                                   "finite where NaN or infinity belongs",
                                   "overflowed where it should saturate",
                                   "saturated where it should overflow",
                                   "true where false belongs",
                                   "false where true belongs",
                                   "neither 0 nor 1"};

/// A NaN's fraction, in the top bits. Widening keeps it, and so does a CPU's arithmetic.
uint64_t payload_of(DType dtype, uint64_t bits) {
  return bits << (65 - reference::format_of(dtype).precision);
}

Symptom origin_of_nan(const Mismatch& mismatch, uint64_t bits) {
  if (!mismatch.poison) return Symptom::other_nan;  // The result was made elsewhere.
  const DType dtype = mismatch.output.dtype;
  if (is_fp8(dtype)) return Symptom::other_nan;  // It has no room for a mark.
  const uint64_t payload = payload_of(dtype, bits);
  for (const DType input : {DType::f64, DType::f32, DType::f16, DType::bf16}) {
    if (payload == payload_of(input, input_guard(input))) return Symptom::guard_nan;
  }
  if (payload == payload_of(dtype, *mismatch.poison)) return Symptom::poison_nan;
  // A workspace starts as all ones. The NaN that GPUs make differs from that in its sign.
  const bool is_all_ones = bits == ~uint64_t{0} >> (64 - 8 * size_of(dtype));
  return is_all_ones ? Symptom::workspace_nan : Symptom::other_nan;
}

std::optional<Symptom> symptom_of(const Mismatch& mismatch, int64_t index) {
  const uint64_t bits = mismatch.got.bits(index);
  const DType dtype = mismatch.output.dtype;
  const double got = mismatch.got.real(index);
  const double wanted = mismatch.expected.ideal.real(index);
  if (is_fp8(dtype)) {
    const double max = reference::format_of(dtype).max;
    // The poison of f8e4m3 is also what a negative overflow gives.
    const bool is_poison = bits == mismatch.poison && (dtype != DType::f8e4m3 || wanted > 0);
    if (std::abs(wanted) == max && !std::isfinite(got) && !is_poison) return Symptom::not_saturated;
    if (std::abs(got) == max && !std::isfinite(wanted)) return Symptom::saturated;
  }
  if (bits == mismatch.poison) return Symptom::unwritten;
  if (dtype == DType::boolean) {
    return bits > 1    ? Symptom::not_a_bool
           : bits == 1 ? Symptom::wrongly_true
                       : Symptom::wrongly_false;
  }
  if (std::isnan(got)) {
    return std::isnan(wanted) ? Symptom::changed_nan : origin_of_nan(mismatch, bits);
  }
  if (std::isfinite(got) && !std::isfinite(wanted)) return Symptom::lost_non_finite;
  return std::nullopt;
}

/// What the wrong elements have in common.
struct Traits {
  explicit Traits(const Dims& shape) : lowest(shape), highest(shape.size(), -1) {}

  void merge(const Traits& other) {
    for (size_t axis = 0; axis < lowest.size(); ++axis) {
      lowest[axis] = std::min(lowest[axis], other.lowest[axis]);
      highest[axis] = std::max(highest[axis], other.highest[axis]);
    }
    for (size_t kind = 0; kind < symptoms.size(); ++kind) symptoms[kind] += other.symptoms[kind];
    one_term_off += other.one_term_off;
    one_step_off += other.one_step_off;
    swapped += other.swapped;
  }

  Dims lowest, highest;  ///< Coordinates.
  std::array<int64_t, symptom_words.size()> symptoms{};
  int64_t one_term_off = 0;
  int64_t one_step_off = 0;
  int64_t swapped = 0;  ///< With the other element of its pair, as two halves of a byte may be.
};

void note_wrong_element(const Mismatch& mismatch, int64_t index, Traits& traits) {
  const Dims& shape = mismatch.output.shape;
  int64_t rest = index;
  for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
    traits.lowest[axis] = std::min(traits.lowest[axis], rest % shape[axis]);
    traits.highest[axis] = std::max(traits.highest[axis], rest % shape[axis]);
  }
  const reference::Expected& expected = mismatch.expected;
  const double wanted = expected.ideal.real(index);
  const double error = std::abs(mismatch.got.real(index) - wanted);
  const int64_t partner = index ^ 1;
  if (partner == mismatch.got.size() || mismatch.got.bits(index) == expected.ideal.bits(partner)) {
    ++traits.swapped;
  }
  if (const std::optional<Symptom> symptom = symptom_of(mismatch, index)) {
    ++traits.symptoms[static_cast<size_t>(*symptom)];
  } else if (!is_float(mismatch.output.dtype)) {
    traits.one_step_off += error == 1 ? 1 : 0;
  } else if (expected.estimate && std::isfinite(wanted)) {
    const double term = expected.estimate(index, mismatch.contract).largest_term;
    traits.one_term_off += error >= term / 16 && error <= term * 1.01 ? 1 : 0;
  }
}

Traits traits_of(const Mismatch& mismatch) {
  Traits all(mismatch.output.shape);
  std::mutex merging;
  const Array& got = mismatch.got;
  reference::parallel_for(got.size(), reference::element_grain, [&](int64_t begin, int64_t end) {
    Traits part(mismatch.output.shape);
    for (int64_t index = begin; index < end; ++index) {
      if (!reference::check_element(mismatch.expected, got, index, mismatch.contract).passed) {
        note_wrong_element(mismatch, index, part);
      }
    }
    const std::scoped_lock lock(merging);
    all.merge(part);
  });
  return all;
}

/// Names the part of an axis that holds every wrong element, unless chance explains it.
std::optional<std::string> confinement(const Dims& shape, size_t axis, const Traits& traits,
                                       int64_t wrong) {
  const int64_t lowest = traits.lowest[axis];
  const int64_t highest = traits.highest[axis];
  const double share = static_cast<double>(highest - lowest + 1) / static_cast<double>(shape[axis]);
  if (std::pow(share, static_cast<double>(wrong - 1)) > 0.05) return std::nullopt;
  const size_t from_end = shape.size() - 1 - axis;
  const bool is_last = lowest == shape[axis] - 1;
  if (shape.size() >= 2 && from_end < 2 && (is_last || highest == 0)) {
    return concat("only the ", is_last ? "last " : "first ", from_end == 0 ? "column" : "row");
  }
  if (lowest == highest) return concat("only index ", lowest, " of axis ", axis);
  return concat("only indices ", lowest, " to ", highest, " of axis ", axis);
}

std::vector<std::string> patterns_of(const Mismatch& mismatch) {
  const Traits traits = traits_of(mismatch);
  const int64_t wrong = mismatch.comparison.wrong;
  if (wrong >= 8 && traits.swapped == wrong && mismatch.output.dtype != DType::boolean) {
    return {"swapped in pairs"};
  }
  std::vector<std::string> patterns;
  for (size_t axis = 0; axis < mismatch.output.shape.size(); ++axis) {
    if (auto part = confinement(mismatch.output.shape, axis, traits, wrong)) {
      patterns.push_back(*part);
    }
  }
  for (size_t kind = 0; kind < symptom_words.size(); ++kind) {
    const int64_t some = traits.symptoms[kind];
    // Of 16 values, a wrong one is often the poison by chance.
    if (is_packed(mismatch.output.dtype) && some < wrong) continue;
    if (some > 0)
      patterns.push_back((some == wrong ? "" : concat(some, " ")) + symptom_words[kind]);
  }
  if (traits.one_term_off == wrong) {
    patterns.emplace_back("off by about one term");
  } else if (traits.one_step_off == wrong) {
    patterns.emplace_back("off by one step");
  }
  return patterns;
}

double largest_finite(const Array& array) {
  double largest = 0;
  for (int64_t index = 0; index < array.size(); ++index) {
    const double size = std::abs(array.real(index));
    if (std::isfinite(size)) largest = std::max(largest, size);
  }
  return largest;
}

}  // namespace

bool looks_rounded_between_steps(const Mismatch& mismatch) {
  constexpr double roundings = 32;
  const DType dtype = mismatch.output.dtype;
  if (!is_float(dtype) || size_of(dtype) != 2 || !mismatch.expected.estimate) return false;
  if (mismatch.comparison.wrong == 0) return true;  // It is wrong only as a whole.
  const Array& ideal = mismatch.expected.ideal;
  const int64_t worst = mismatch.comparison.worst;
  const double error = std::abs(mismatch.got.real(worst) - ideal.real(worst));
  if (!(error <= roundings * reference::format_of(dtype).roundoff * largest_finite(ideal)))
    return false;
  // A fault at the edge of a tile stays there, and a lost term is named as that.
  const Traits traits = traits_of(mismatch);
  const Dims& shape = mismatch.output.shape;
  for (size_t axis = 0; axis < shape.size() && mismatch.comparison.wrong >= 16; ++axis) {
    const bool is_narrow = 2 * (traits.highest[axis] - traits.lowest[axis] + 1) < shape[axis];
    if (is_narrow && confinement(shape, axis, traits, mismatch.comparison.wrong)) return false;
  }
  return traits.one_term_off < mismatch.comparison.wrong;
}

std::string diagnose(const Mismatch& mismatch) {
  const reference::Expected& expected = mismatch.expected;
  const int64_t worst = mismatch.comparison.worst;
  const int64_t wrong = mismatch.comparison.wrong;
  const auto bound = static_cast<double>(
      expected.estimate ? expected.estimate(worst, mismatch.contract).bound : 0);
  const std::vector<std::string> patterns = patterns_of(mismatch);
  return concat(wrong, " of ", mismatch.got.size(), " elements of ", mismatch.output.name,
                wrong == 1 ? " is" : " are", " wrong",
                patterns.empty() ? "" : " (" + join(patterns, "; ") + ")", "; worst at ",
                reference::coordinates_of(mismatch.output.shape, worst), ": got ",
                element_text(mismatch.got, worst), ", wanted ", element_text(expected.ideal, worst),
                ", bound ", in_digits(bound, 3));
}

}  // namespace assay::harness
