#include "backends/common/products/runs.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace assay::backend {
namespace {

/// One of the axes that make up a row, a column or a depth.
struct Digit {
  int64_t extent;
  int64_t stride;
  bool meets_padding = false;
};
/// Innermost first, without axes of one element.
using Digits = std::vector<Digit>;

/// `step` is how far one index moves through `a`; other operands have no window, and pass null.
Digits digits_of(const Contraction& c, const View& view, Digit own, bool own_is_inner,
                 int64_t Window::*extent, int64_t Window::*step) {
  Digits digits;
  for (int axis = window_axes - 1; axis >= 0; --axis) {
    const Window& window = c.window[axis];
    digits.push_back({window.*extent, view.spatial[axis] * (step != nullptr ? window.*step : 1),
                      step != nullptr && !window.stays_inside()});
  }
  digits.insert(own_is_inner ? digits.begin() : digits.end(), own);
  std::erase_if(digits, [](const Digit& digit) { return digit.extent <= 1; });
  return digits;
}

Digits row_digits(const Contraction& c, const View& view, int64_t Window::*step = nullptr) {
  return digits_of(c, view, {c.batch, view.outer}, c.batch_is_inner, &Window::outputs, step);
}

Digits depth_digits(const Contraction& c, const View& view, int64_t Window::*step = nullptr) {
  return digits_of(c, view, {c.channels, view.block > 1 ? 1 : view.channel}, c.channel_is_inner,
                   &Window::taps, step);
}

Digits column_digits(const Contraction& c, int64_t stride) {
  return c.columns > 1 ? Digits{{c.columns, stride}} : Digits{};
}

int64_t first_stride(const Digits& digits) {
  return digits.empty() ? INT64_MAX : std::abs(digits.front().stride);
}

/// With one column, neighbouring work-items go across the groups.
int64_t column_stride(const Contraction& c, const View& view, int64_t stride) {
  if (c.columns > 1) return stride;
  return c.groups.empty() ? INT64_MAX : view.group.front();
}

/// `start` is the offset of the first element from the view's.
bool has_runs(const View& view, const Digits& along, const Digits& across, int64_t length,
              int64_t start = 0) {
  int64_t run = 1;
  auto rest = along.begin();
  for (; rest != along.end() && rest->stride == run && !rest->meets_padding; ++rest) {
    run *= rest->extent;
  }
  const auto is_aligned = [&](int64_t stride) { return stride % length == 0; };
  const auto steps_aligned = [&](const Digit& digit) { return is_aligned(digit.stride); };
  return view.block == 1 && is_aligned(run) && is_aligned(start) &&
         view.alignment >= std::min<int64_t>(length * view.element_bytes, 16) &&
         std::all_of(rest, along.end(), steps_aligned) &&
         std::ranges::all_of(across, steps_aligned) && std::ranges::all_of(view.group, is_aligned);
}

/// Of 32 bytes, under the first 32 indices. An axis with fewer counts as if it went on alike.
double sectors_per_warp(const View& view, const Digits& digits) {
  std::set<int64_t> sectors;
  int64_t count = 0;
  for (; count < 32; ++count) {
    int64_t rest = count, offset = 0;
    for (const Digit& digit : digits) {
      offset += rest % digit.extent * std::abs(digit.stride);
      rest /= digit.extent;
    }
    if (rest > 0) break;
    sectors.insert(offset * view.element_bytes / 32);
  }
  return 32.0 * static_cast<double>(sectors.size()) / static_cast<double>(count);
}

std::optional<int64_t> even_stride(const Digits& digits) {
  const auto jumps = [](const Digit& inner, const Digit& outer) {
    return outer.stride != inner.stride * inner.extent;
  };
  if (digits.empty() || std::ranges::adjacent_find(digits, jumps) != digits.end())
    return std::nullopt;
  return digits.front().stride;
}

}  // namespace

bool a_along_depth(const Contraction& c) {
  return first_stride(depth_digits(c, c.a)) <= first_stride(row_digits(c, c.a));
}

bool b_along_depth(const Contraction& c) {
  return first_stride(depth_digits(c, c.b)) <= column_stride(c, c.b, c.b.outer);
}

bool y_along_columns(const Contraction& c) {
  return column_stride(c, c.y, c.y.channel) <= first_stride(row_digits(c, c.y));
}

Sectors a_sectors(const Contraction& c) {
  return {sectors_per_warp(c.a, depth_digits(c, c.a, &Window::dilation)),
          sectors_per_warp(c.a, row_digits(c, c.a, &Window::stride))};
}

Sectors b_sectors(const Contraction& c) {
  return {sectors_per_warp(c.b, depth_digits(c, c.b)),
          sectors_per_warp(c.b, column_digits(c, c.b.outer))};
}

double y_sectors(const Contraction& c) {
  return std::min(sectors_per_warp(c.y, column_digits(c, c.y.channel)),
                  sectors_per_warp(c.y, row_digits(c, c.y)));
}

bool a_has_runs(const Contraction& c, int64_t length) {
  const Digits rows = row_digits(c, c.a, &Window::stride);
  const Digits depth = depth_digits(c, c.a, &Window::dilation);
  int64_t start = 0;
  for (int axis = 0; axis < window_axes; ++axis) start -= c.window[axis].pad * c.a.spatial[axis];
  return a_along_depth(c) ? has_runs(c.a, depth, rows, length, start)
                          : has_runs(c.a, rows, depth, length, start);
}

bool b_has_runs(const Contraction& c, int64_t length) {
  const Digits columns = column_digits(c, c.b.outer);
  const Digits depth = depth_digits(c, c.b);
  return b_along_depth(c) ? has_runs(c.b, depth, columns, length)
                          : has_runs(c.b, columns, depth, length);
}

bool y_has_runs(const Contraction& c, int64_t length) {
  const Digits columns = column_digits(c, c.y.channel);
  const Digits rows = row_digits(c, c.y);
  return y_along_columns(c) ? has_runs(c.y, columns, rows, length)
                            : has_runs(c.y, rows, columns, length);
}

bool has_column_runs(const Contraction& c, const View& view, int64_t length) {
  return has_runs(view, column_digits(c, view.channel), row_digits(c, view), length);
}

bool stores_single_halves(const Contraction& c) {
  if (c.y.element_bytes != 2) return false;
  return y_along_columns(c) ? c.y.channel != 1 && c.columns > 1 : !y_has_runs(c, 4);
}

std::string padding_test(const Contraction& c) {
  const auto has_few_taps = [](const Window& window) {
    constexpr int64_t axis_bits = 10;
    return (window.taps - 1) * window.dilation < axis_bits;
  };
  if (c.stays_inside()) return "no_padding";
  if (std::ranges::all_of(c.window, has_few_taps)) return "few_taps";
  return std::ranges::all_of(c.window, has_few_taps, exchanged) ? "few_outputs" : "any_padding";
}

std::optional<int64_t> b_depth_stride(const Contraction& c) {
  return c.b.block > 1 ? std::nullopt : even_stride(depth_digits(c, c.b));
}

std::optional<int64_t> y_row_stride(const Contraction& c) {
  return even_stride(row_digits(c, c.y));
}

void define_y_runs(KernelSource& kernel, const Contraction& c, int64_t length) {
  kernel.defines["Y_RUN"] = std::to_string(length);
  kernel.defines["Y_ALONG_COLUMNS"] = flag(y_along_columns(c));
}

}  // namespace assay::backend
