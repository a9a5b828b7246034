#include "backends/common/products/rewrite.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/products/runs.hpp"

namespace assay::backend {
namespace {

/// An axis with its stride in each of Contraction::views.
struct JointAxis {
  int64_t extent;
  std::array<int64_t, 6> strides;
};

/// Drops axes of one element, and joins each to the one before if every view continues there.
std::vector<JointAxis> joined(const std::vector<JointAxis>& inner_first) {
  std::vector<JointAxis> axes;
  for (const JointAxis& axis : inner_first) {
    if (axis.extent == 1) continue;
    const auto continues = [&](int64_t outer, int64_t inner) {
      return outer == inner * axes.back().extent;
    };
    if (!axes.empty() && std::equal(axis.strides.begin(), axis.strides.end(),
                                    axes.back().strides.begin(), continues)) {
      axes.back().extent *= axis.extent;
    } else {
      axes.push_back(axis);
    }
  }
  return axes;
}

std::vector<JointAxis> group_axes(Contraction& c) {
  std::vector<JointAxis> axes;
  for (size_t axis = 0; axis < c.groups.size(); ++axis) {
    JointAxis& joint = axes.emplace_back(JointAxis{c.groups[axis], {}});
    for (size_t view = 0; view < joint.strides.size(); ++view)
      joint.strides[view] = c.views()[view]->group[axis];
  }
  return axes;
}

void set_group_axes(Contraction& c, const std::vector<JointAxis>& axes) {
  c.groups.clear();
  for (View* view : c.views()) view->group.clear();
  for (const JointAxis& axis : joined(axes)) {
    c.groups.push_back(axis.extent);
    for (size_t view = 0; view < axis.strides.size(); ++view)
      c.views()[view]->group.push_back(axis.strides[view]);
  }
}

/// The axes of a row. They are plain strides only where the window stays inside the input.
std::vector<JointAxis> row_axes(const Contraction& c) {
  std::vector<JointAxis> axes;
  for (int axis = window_axes - 1; axis >= 0; --axis) {
    axes.push_back({c.window[axis].outputs,
                    {c.a.spatial[axis] * c.window[axis].stride, 0, c.y.spatial[axis],
                     c.bias.spatial[axis], c.side.spatial[axis], 0}});
  }
  axes.insert(c.batch_is_inner ? axes.begin() : axes.end(),
              {c.batch, {c.a.outer, 0, c.y.outer, c.bias.outer, c.side.outer, 0}});
  return joined(axes);
}

std::vector<JointAxis> depth_axes(const Contraction& c) {
  std::vector<JointAxis> axes;
  for (int axis = window_axes - 1; axis >= 0; --axis) {
    axes.push_back(
        {c.window[axis].taps, {c.a.spatial[axis] * c.window[axis].dilation, c.b.spatial[axis]}});
  }
  axes.insert(c.channel_is_inner ? axes.begin() : axes.end(),
              {c.channels, {c.a.channel, c.b.channel}});
  return joined(axes);
}

/// Makes `row` the only axis of a row, and removes the window.
void set_plain_rows(Contraction& c, const JointAxis& row) {
  for (int axis = 0; axis < window_axes; ++axis)
    c.a.advance(-c.window[axis].pad * c.a.spatial[axis]);
  c.window = {};
  c.batch = row.extent;
  for (size_t view = 0; view < row.strides.size(); ++view) {
    c.views()[view]->spatial = {};
    if (c.views()[view] != &c.b) c.views()[view]->outer = row.strides[view];
  }
}

/// Keeps `count` outputs of one axis, `step` apart from `first`, in the views that are like y.
void select_outputs(Contraction& c, int axis, int64_t first, int64_t step, int64_t count) {
  for (View* view : c.output_views()) {
    view->advance(first * view->spatial[axis]);
    view->spatial[axis] *= step;
  }
  Window& window = c.window[axis];
  window.outputs = count;
  window.pad -= first * window.stride;
  window.stride *= step;
}

int64_t phase_period(const Window& window) {
  return window.input_dilation / std::gcd(window.stride, window.input_dilation);
}

/// The outputs `phase`, `phase + period`, ... of one axis, with just the taps that meet elements.
Contraction phase_of(Contraction c, int axis, int64_t phase) {
  Window& window = c.window[axis];
  const int64_t spacing = window.input_dilation;
  const int64_t period = phase_period(window);
  select_outputs(c, axis, phase, period, ceil_div(window.outputs - phase, period));

  const int64_t tap_step = spacing / std::gcd(window.dilation, spacing);
  int64_t first = 0;
  while (first < window.taps && (first * window.dilation - window.pad) % spacing != 0) ++first;
  if (first == window.taps) {
    c.channels = 0;
    window = {.outputs = window.outputs};
    return c;
  }
  c.b.advance(first * c.b.spatial[axis]);
  c.b.spatial[axis] *= tap_step;
  window.taps = ceil_div(window.taps - first, tap_step);
  window.pad = (window.pad - first * window.dilation) / spacing;
  window.stride /= spacing;
  window.dilation = window.dilation * tap_step / spacing;
  window.input_dilation = 1;
  return c;
}

}  // namespace

Contraction simplified(Contraction c) {
  set_group_axes(c, group_axes(c));
  // With nothing to sum or to read, kernels see no channels and one tap.
  if (c.depth() == 0 || c.volume(&Window::input) == 0) {
    c.channels = 0;
    for (Window& window : c.window) window = {.outputs = window.outputs};
    return c;
  }
  // The stride of a single tap must not make `b` look unaligned.
  for (int axis = 0; axis < window_axes; ++axis)
    if (c.window[axis].taps == 1) c.b.spatial[axis] = 0;
  if (!c.stays_inside()) return c;
  const std::vector<JointAxis> rows = row_axes(c);
  const std::vector<JointAxis> depths = depth_axes(c);
  const bool has_taps = c.volume(&Window::taps) > 1;
  if (rows.size() > 1 || depths.size() > 1 || (has_taps && c.a.block * c.b.block > 1)) return c;
  set_plain_rows(c, rows.empty() ? JointAxis{1, {}} : rows.front());
  if (has_taps) {
    c.channels = depths.front().extent;
    c.a.channel = depths.front().strides[0];
    c.b.channel = depths.front().strides[1];
  }
  return c;
}

Contraction in_memory_order(Contraction c) {
  c.batch_is_inner = c.a.outer == 1 && c.batch > 1;
  c.channel_is_inner = c.channels > 1 && (c.a.channel == 1 || c.b.channel == 1 || c.a.block > 1);
  return simplified(c);
}

Contraction with_groups_as_rows(Contraction c) {
  if (c.groups.empty() || c.used_window_axes() > 0) return c;
  std::vector<JointAxis> groups = group_axes(c), rows = row_axes(c);
  const bool shares_b = c.b.group.front() == 0 && c.scales.group.front() == 0;
  rows.push_back(groups.front());
  rows = joined(rows);
  if (!shares_b || rows.size() != 1) return c;
  set_plain_rows(c, rows.front());
  groups.erase(groups.begin());
  set_group_axes(c, groups);
  return c;
}

Contraction as_batched_gemm(Contraction c) {
  std::vector<JointAxis> rows = row_axes(c);
  if (rows.empty()) rows.push_back({1, {}});
  const auto longest =
      std::max_element(rows.begin(), rows.end(),
                       [](const JointAxis& a, const JointAxis& b) { return a.extent < b.extent; });
  set_plain_rows(c, *longest);
  rows.erase(longest);
  std::vector<JointAxis> groups = group_axes(c);
  groups.insert(groups.end(), rows.begin(), rows.end());
  set_group_axes(c, groups);
  return c;
}

Contraction with_inner_depth_as_channels(Contraction c) {
  const std::vector<JointAxis> rows = row_axes(c), depths = depth_axes(c);
  if (rows.size() != 1 || depths.size() != 2 || c.a.block * c.b.block > 1) return c;
  set_plain_rows(c, rows.front());
  const JointAxis &inner = depths[0], &outer = depths[1];
  c.channels = inner.extent;
  c.a.channel = inner.strides[0];
  c.b.channel = inner.strides[1];
  c.window.back() = {.taps = outer.extent, .input = outer.extent};
  c.a.spatial.back() = outer.strides[0];
  c.b.spatial.back() = outer.strides[1];
  c.batch_is_inner = false;
  c.channel_is_inner = true;
  return c;
}

Contraction with_factors_exchanged(Contraction c) {
  std::swap(c.a, c.b);
  std::swap(c.batch, c.columns);
  for (View* view : c.output_views()) *view = transposed(*view);
  return c;
}

std::vector<Contraction> without_input_dilation(const Contraction& c) {
  constexpr int64_t max_phases = 1024;  // Each is a launch.
  std::vector<Contraction> phases = {c};
  for (int axis = 0; axis < window_axes; ++axis) {
    if (c.window[axis].input_dilation == 1) continue;
    const int64_t count = std::min(phase_period(c.window[axis]), c.window[axis].outputs);
    if (count * std::ssize(phases) > max_phases) return {};
    std::vector<Contraction> finer;
    for (const Contraction& coarse : phases) {
      for (int64_t phase = 0; phase < count; ++phase)
        finer.push_back(phase_of(coarse, axis, phase));
    }
    phases = finer;
  }
  for (Contraction& phase : phases) phase = simplified(phase);
  // Phases that interleave element by element would each pass over all of y to write their zeros.
  // And a small y is cleared whole in less time than a launch takes.
  const bool clears_whole = !y_along_columns(c) || c.output_count() * c.y.element_bytes < 8 << 20;
  const auto is_empty = [](const Contraction& phase) { return phase.depth() == 0; };
  if (phases.size() > 1 && clears_whole && !c.side.exists() &&
      std::erase_if(phases, is_empty) > 0) {
    Contraction nothing = c;
    nothing.channels = 0;
    phases.insert(phases.begin(), simplified(nothing));
  }
  return phases;
}

std::vector<Contraction> in_row_chunks(const Contraction& c, int64_t max_rows) {
  if (c.rows() <= max_rows) return {c};
  // Cut the outermost axis that has several indices; -1 stands for the batch.
  int axis = -1;
  int64_t extent = c.batch;
  while (extent == 1) extent = c.window[++axis].outputs;
  const int64_t step = std::max<int64_t>(max_rows / (c.rows() / extent), 1);
  std::vector<Contraction> chunks;
  for (int64_t first = 0; first < extent; first += step) {
    Contraction piece = c;
    const int64_t count = std::min(step, extent - first);
    if (axis >= 0) {
      select_outputs(piece, axis, first, 1, count);
    } else {
      piece.batch = count;
      piece.a.advance(first * piece.a.outer);
      for (View* view : piece.output_views()) view->advance(first * view->outer);
    }
    for (const Contraction& chunk : in_row_chunks(piece, max_rows)) chunks.push_back(chunk);
  }
  return chunks;
}

void lay_rows_out(View& view, const Contraction& c, int64_t pitch) {
  const auto place = [&](int64_t& stride, int64_t extent) {
    stride = pitch;
    pitch *= extent;
  };
  if (c.batch_is_inner) place(view.outer, c.batch);
  for (int axis = window_axes - 1; axis >= 0; --axis)
    place(view.spatial[axis], c.window[axis].outputs);
  if (!c.batch_is_inner) place(view.outer, c.batch);
  for (size_t axis = 0; axis < c.groups.size(); ++axis) place(view.group[axis], c.groups[axis]);
  view.channel = 1;
}

}  // namespace assay::backend
