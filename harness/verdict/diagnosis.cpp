#include "harness/verdict/diagnosis.hpp"

#include <array>
#include <charconv>
#include <mutex>

#include "reference/parallel.hpp"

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

/// What the wrong elements have in common.
struct Traits {
  explicit Traits(const Dims& shape) : lowest(shape), highest(shape.size(), -1) {}

  void merge(const Traits& other) {
    for (size_t axis = 0; axis < lowest.size(); ++axis) {
      lowest[axis] = std::min(lowest[axis], other.lowest[axis]);
      highest[axis] = std::max(highest[axis], other.highest[axis]);
    }
    unwritten += other.unwritten;
    became_nan += other.became_nan;
    lost_non_finite += other.lost_non_finite;
    fit_tf32 += other.fit_tf32;
    fit_flushing += other.fit_flushing;
    one_term_off += other.one_term_off;
    one_step_off += other.one_step_off;
  }

  Dims lowest, highest;  ///< Coordinates.
  int64_t unwritten = 0;
  int64_t became_nan = 0;
  int64_t lost_non_finite = 0;
  int64_t fit_tf32 = 0;
  int64_t fit_flushing = 0;
  int64_t one_term_off = 0;
  int64_t one_step_off = 0;
};

void note_wrong_element(const Mismatch& mismatch, int64_t index, Traits& traits) {
  const Dims& shape = mismatch.output.shape;
  int64_t rest = index;
  for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
    traits.lowest[axis] = std::min(traits.lowest[axis], rest % shape[axis]);
    traits.highest[axis] = std::max(traits.highest[axis], rest % shape[axis]);
  }
  const reference::Expected& expected = mismatch.expected;
  const double got = mismatch.got.real(index);
  const double wanted = expected.ideal.real(index);
  const double error = std::abs(got - wanted);
  if (mismatch.got.bits(index) == mismatch.poison) {
    ++traits.unwritten;
  } else if (std::isnan(got)) {
    ++traits.became_nan;
  } else if (!std::isfinite(wanted)) {
    traits.lost_non_finite += std::isfinite(got) ? 1 : 0;
  } else if (!is_float(mismatch.output.dtype)) {
    traits.one_step_off += error == 1 ? 1 : 0;
  } else if (expected.estimate) {
    Contract cutting = mismatch.contract;
    cutting.operand_bits = tf32_bits;
    Contract flushing = mismatch.contract;
    flushing.flushes_subnormals = true;
    traits.fit_tf32 += reference::assess(expected, mismatch.got, index, cutting).passed ? 1 : 0;
    traits.fit_flushing +=
        reference::assess(expected, mismatch.got, index, flushing).passed ? 1 : 0;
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
      if (!reference::assess(mismatch.expected, got, index, mismatch.contract).passed) {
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
  std::vector<std::string> patterns;
  for (size_t axis = 0; axis < mismatch.output.shape.size(); ++axis) {
    if (auto part = confinement(mismatch.output.shape, axis, traits, wrong)) {
      patterns.push_back(*part);
    }
  }
  const auto count = [&](int64_t some, std::string_view what) {
    if (some > 0) patterns.push_back(some == wrong ? std::string(what) : concat(some, " ", what));
  };
  count(traits.unwritten, "never written");
  count(traits.became_nan, "NaN, as from reading outside an input or from unset memory");
  count(traits.lost_non_finite, "finite where NaN or infinity belongs");
  if (traits.fit_flushing == wrong) {
    patterns.emplace_back("looks like subnormals flushed to zero");
  } else if (traits.fit_tf32 == wrong && mismatch.has_f32_factors) {
    patterns.emplace_back("looks like tf32");
  } else if (traits.one_term_off == wrong) {
    patterns.emplace_back("off by about one term");
  } else if (traits.one_step_off == wrong) {
    patterns.emplace_back("off by one step");
  }
  return patterns;
}

}  // namespace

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
