#include "reference/products/convolution.hpp"

#include <algorithm>
#include <numeric>

#include "reference/arrays/buffer.hpp"
#include "reference/arrays/parallel.hpp"
#include "reference/products/gemm.hpp"

namespace assay::reference {
namespace {

/// Positions in one product, and about the rows of patches in it: together they fit a cache.
constexpr int64_t position_tile = 256;
constexpr int64_t patch_rows = 512;

/// The input that an output meets through the weight stored at `tap`, or -1.
int64_t source_on_axis(const ConvAxis& axis, int64_t output, int64_t tap) {
  const int64_t offset = axis.flip ? axis.taps - 1 - tap : tap;
  const int64_t dilated = output * axis.stride + offset * axis.dilation - axis.pad.before;
  if (axis.input_dilation == 1) return dilated >= 0 && dilated < axis.input ? dilated : -1;
  if (dilated < 0 || dilated % axis.input_dilation != 0) return -1;
  const int64_t input = dilated / axis.input_dilation;
  return input < axis.input ? input : -1;
}

/// Copies of dw that a filter's gradient adds to.
int64_t most_shares(int64_t weights) {
  return std::clamp<int64_t>((1 << 23) / std::max<int64_t>(weights, 1), 1, 32);
}

}  // namespace

Convolution::Convolution(const ConvGeometry& conv)
    : geometry(conv),
      channels(conv.group_channels()),
      filters(conv.group_filters()),
      inputs(conv.volume(&ConvAxis::input)),
      taps(conv.volume(&ConvAxis::taps)),
      outputs(conv.volume(&ConvAxis::output)) {
  const ConvAxis& last = geometry.axes.back();
  const int64_t common = std::gcd(last.stride, last.input_dilation);
  patch_step_ = last.input_dilation / common;
  source_step_ = last.stride / common;
}

double Convolution::scratch_bytes(bool is_filter_gradient, double scalar_bytes) const {
  const int64_t positions = geometry.batch * outputs;
  const auto tile = static_cast<double>(std::min(position_tile, positions));
  const auto patches = static_cast<double>(std::max(taps, std::min(patch_rows, channels * taps)));
  // Each row of outputs has a run for each tap, in a vector that may have just doubled.
  const double rows =
      2 + tile / static_cast<double>(std::max<int64_t>(geometry.axes.back().output, 1));
  const double runs = 2 * std::min(rows, tile) * static_cast<double>(taps);
  const double per_thread =
      (patches + static_cast<double>(filters)) * tile * scalar_bytes + runs * sizeof(Run);
  const int64_t weights = is_filter_gradient ? geometry.filters * channels * taps : 0;
  return static_cast<double>(usable_cores()) * per_thread +
         static_cast<double>(most_shares(weights) * weights) * scalar_bytes;
}

void Convolution::row_starts(int64_t row, std::vector<int64_t>& starts) const {
  starts[0] = row * geometry.axes.back().output / outputs * geometry.channels * inputs;
  int64_t filled = 1;  // Taps of the axes done so far, from the last.
  int64_t pitch = geometry.axes.back().input;
  for (auto axis = geometry.axes.rbegin() + 1; axis != geometry.axes.rend(); ++axis) {
    for (int64_t tap = axis->taps - 1; tap >= 0; --tap) {
      const int64_t input = source_on_axis(*axis, row % axis->output, tap);
      for (int64_t inner = 0; inner < filled; ++inner) {
        const bool padding = input < 0 || starts[inner] < 0;
        starts[tap * filled + inner] = padding ? -1 : starts[inner] + input * pitch;
      }
    }
    row /= axis->output;
    filled *= axis->taps;
    pitch *= axis->input;
  }
}

Convolution::Sources Convolution::sources(int64_t first, int64_t count) const {
  const ConvAxis& axis = geometry.axes.back();
  Sources table{.patches = taps * count};
  std::vector<int64_t> starts(taps / axis.taps);
  int64_t covered = 0;
  for (int64_t done = 0, length = 0; done < count; done += length) {  // One row at a time.
    const int64_t column = (first + done) % axis.output;
    length = std::min(count - done, axis.output - column);
    row_starts((first + done) / axis.output, starts);
    for (int64_t tap = 0; tap < axis.taps; ++tap) {
      int64_t begin = column;
      int64_t last = column + length - 1;
      while (begin <= last && source_on_axis(axis, begin, tap) < 0) ++begin;
      if (begin > last) continue;
      while (source_on_axis(axis, last, tap) < 0) --last;
      const int64_t members = (last - begin) / patch_step_ + 1;
      for (int64_t outer = 0; outer < std::ssize(starts); ++outer) {
        if (starts[outer] < 0) continue;
        table.runs.push_back({(outer * axis.taps + tap) * count + done + begin - column,
                              starts[outer] + source_on_axis(axis, begin, tap), members});
        covered += members;
      }
    }
  }
  table.pads = covered < table.patches;
  return table;
}

template <class Scalar>
void Convolution::unfold(const Scalar* x, int64_t channel_count, const Sources& table,
                         Scalar* patches) const {
  const int64_t to_step = patch_step_;
  const int64_t from_step = source_step_;
  for (int64_t channel = 0; channel < channel_count; ++channel) {
    if (table.pads) std::fill_n(patches, table.patches, Scalar{0});
    for (const auto [patch, source, count] : table.runs) {
      Scalar* __restrict to = patches + patch;
      const Scalar* from = x + channel * inputs + source;
      if (to_step == 1 && from_step == 1) {
        std::copy_n(from, count, to);
      } else {
        for (int64_t at = 0; at < count; ++at) to[at * to_step] = from[at * from_step];
      }
    }
    patches += table.patches;
  }
}

template <class Scalar>
void Convolution::fold(const Scalar* patches, int64_t channel_count, const Sources& table,
                       Scalar* x) const {
  const int64_t from_step = patch_step_;
  const int64_t to_step = source_step_;
  for (int64_t channel = 0; channel < channel_count; ++channel) {
    for (const auto [patch, source, count] : table.runs) {
      Scalar* __restrict to = x + channel * inputs + source;
      const Scalar* from = patches + channel * table.patches + patch;
      if (to_step == 1 && from_step == 1) {
        for (int64_t at = 0; at < count; ++at) to[at] += from[at];
      } else {
        for (int64_t at = 0; at < count; ++at) to[at * to_step] += from[at * from_step];
      }
    }
  }
}

template <class Scalar>
void Convolution::forward(const Scalar* x, const Scalar* w, Scalar* y) const {
  const int64_t positions = geometry.batch * outputs;
  const int64_t tile = std::min(position_tile, positions);
  const int64_t block = std::clamp<int64_t>(patch_rows / taps, 1, channels);
  const int64_t groups = geometry.groups;
  const int64_t grain = grain_for(tile * (filters + 8) * (channels * taps + 8));
  parallel_for(ceil_div(positions, tile) * groups, grain, [&](int64_t begin, int64_t end) {
    Buffer<Scalar> patches(block * taps * tile);
    Buffer<Scalar> sums(filters * tile);
    Sources table;
    for (int64_t task = begin; task < end; ++task) {
      const int64_t group = task % groups;
      const int64_t first = task / groups * tile;
      const int64_t count = std::min(tile, positions - first);
      if (task == begin || group == 0) table = sources(first, count);
      std::ranges::fill(sums, 0);
      for (int64_t channel = 0; channel < channels; channel += block) {
        const int64_t width = std::min(block, channels - channel);
        unfold(x + (group * channels + channel) * inputs, width, table, patches.data());
        multiply_add(Gemm<Scalar>{filters, count, width * taps,
                                  w + (group * filters * channels + channel) * taps,
                                  channels * taps, patches.data(), count, sums.data(), count});
      }
      for (int64_t done = 0, run = 0; done < count; done += run) {  // One image at a time.
        const int64_t image = (first + done) / outputs;
        const int64_t start = (first + done) % outputs;
        run = std::min(count - done, outputs - start);
        for (int64_t filter = 0; filter < filters; ++filter) {
          Scalar* row = y + (image * geometry.filters + group * filters + filter) * outputs + start;
          for (int64_t step = 0; step < run; ++step)
            row[step] += sums[filter * count + done + step];
        }
      }
    }
  });
}

/// A task owns some channels of one image, so no two add to the same element.
template <class Scalar>
void Convolution::backward_data(const Scalar* dy, const Scalar* w, Scalar* dx) const {
  const int64_t tile = std::min(position_tile, outputs);
  const int64_t block = std::clamp<int64_t>(patch_rows / taps, 1, channels);
  const int64_t blocks = ceil_div(channels, block);
  const int64_t grain = grain_for(outputs * (filters + 8) * (block * taps + 8));
  parallel_for(geometry.batch * geometry.groups * blocks, grain, [&](int64_t begin, int64_t end) {
    Buffer<Scalar> patches(block * taps * tile);
    for (int64_t task = begin; task < end; ++task) {
      const int64_t channel = task % blocks * block;
      const int64_t group = task / blocks % geometry.groups;
      const int64_t image = task / blocks / geometry.groups;
      const int64_t width = std::min(block, channels - channel);
      for (int64_t first = 0; first < outputs; first += tile) {
        const int64_t count = std::min(tile, outputs - first);
        std::ranges::fill(patches, 0);
        multiply_add(Gemm<Scalar>{
            width * taps, count, filters, w + (group * filters * channels + channel) * taps,
            channels * taps, dy + (image * geometry.filters + group * filters) * outputs + first,
            outputs, patches.data(), count, Transposed::a});
        fold(patches.data(), width, sources(image * outputs + first, count),
             dx + (group * channels + channel) * inputs);
      }
    }
  });
}

/// A small filter has too few parts to share out, so the positions are split too, each share with
/// its own copy of dw. The split does not depend on the number of cores.
template <class Scalar>
void Convolution::backward_filter(const Scalar* x, const Scalar* dy, Scalar* dw) const {
  const int64_t tile = std::min(position_tile, outputs);
  const int64_t image_tiles = ceil_div(outputs, tile);
  const int64_t tiles = geometry.batch * image_tiles;
  const int64_t block = std::clamp<int64_t>(patch_rows / taps, 1, channels);
  const int64_t blocks = ceil_div(channels, block);
  const int64_t weights = geometry.filters * channels * taps;
  const int64_t shares = std::min(tiles, most_shares(weights));
  Buffer<Scalar> partial(shares * weights);
  const int64_t grain = grain_for(tiles / shares * tile * (filters + 8) * (block * taps + 8));
  parallel_for(shares * geometry.groups * blocks, grain, [&](int64_t begin, int64_t end) {
    Buffer<Scalar> patches(block * taps * tile);
    for (int64_t task = begin; task < end; ++task) {
      const int64_t channel = task % blocks * block;
      const int64_t group = task / blocks % geometry.groups;
      const int64_t share = task / blocks / geometry.groups;
      const int64_t width = std::min(block, channels - channel);
      for (int64_t part = share; part < tiles; part += shares) {
        const int64_t image = part / image_tiles;
        const int64_t first = part % image_tiles * tile;
        const int64_t count = std::min(tile, outputs - first);
        unfold(x + (group * channels + channel) * inputs, width,
               sources(image * outputs + first, count), patches.data());
        multiply_add(Gemm<Scalar>{
            filters, width * taps, count,
            dy + (image * geometry.filters + group * filters) * outputs + first, outputs,
            patches.data(), count,
            partial.data() + share * weights + (group * filters * channels + channel) * taps,
            channels * taps, Transposed::b});
      }
    }
  });
  parallel_each(weights, [&](int64_t index) {
    for (int64_t share = 0; share < shares; ++share) dw[index] += partial[share * weights + index];
  });
}

template void Convolution::forward(const float*, const float*, float*) const;
template void Convolution::backward_data(const float*, const float*, float*) const;
template void Convolution::backward_filter(const float*, const float*, float*) const;
template void Convolution::forward(const double*, const double*, double*) const;
template void Convolution::backward_data(const double*, const double*, double*) const;
template void Convolution::backward_filter(const double*, const double*, double*) const;
template void Convolution::forward(const long double*, const long double*, long double*) const;
template void Convolution::backward_data(const long double*, const long double*,
                                         long double*) const;
template void Convolution::backward_filter(const long double*, const long double*,
                                           long double*) const;

}  // namespace assay::reference
