#include "reference/sums/convolution.hpp"

#include <algorithm>

#include "reference/buffer.hpp"
#include "reference/gemm.hpp"
#include "reference/parallel.hpp"

namespace assay::reference {
namespace {

/// Positions in one product, and about the rows of patches in it: together they fit a cache.
constexpr int64_t position_tile = 256;
constexpr int64_t patch_rows = 512;

/// The input that an output meets through the weight stored at `tap`, or -1.
int64_t source_on_axis(const ConvAxis& axis, int64_t output, int64_t tap) {
  const int64_t offset = axis.flip ? axis.taps - 1 - tap : tap;
  const int64_t dilated = output * axis.stride + offset * axis.dilation - axis.pad.before;
  if (dilated < 0 || dilated % axis.input_dilation != 0) return -1;
  const int64_t input = dilated / axis.input_dilation;
  return input < axis.input ? input : -1;
}

}  // namespace

Convolution::Convolution(const ConvGeometry& conv)
    : geometry(conv),
      channels(conv.group_channels()),
      filters(conv.group_filters()),
      inputs(conv.volume(&ConvAxis::input)),
      taps(conv.volume(&ConvAxis::taps)),
      outputs(conv.volume(&ConvAxis::output)) {}

std::vector<int64_t> Convolution::sources(int64_t first, int64_t count) const {
  std::vector<int64_t> table(taps * count);
  std::vector<int64_t> window(taps);
  for (int64_t position = 0; position < count; ++position) {
    int64_t rest = first + position;
    window[0] = rest / outputs * geometry.channels * inputs;
    int64_t filled = 1;  // Taps of the axes done so far, from the last.
    int64_t pitch = 1;
    for (auto axis = geometry.axes.rbegin(); axis != geometry.axes.rend(); ++axis) {
      for (int64_t tap = axis->taps - 1; tap >= 0; --tap) {
        const int64_t input = source_on_axis(*axis, rest % axis->output, tap);
        for (int64_t inner = 0; inner < filled; ++inner) {
          const bool padding = input < 0 || window[inner] < 0;
          window[tap * filled + inner] = padding ? -1 : window[inner] + input * pitch;
        }
      }
      rest /= axis->output;
      filled *= axis->taps;
      pitch *= axis->input;
    }
    for (int64_t tap = 0; tap < taps; ++tap) table[tap * count + position] = window[tap];
  }
  return table;
}

template <class Scalar>
void Convolution::unfold(const Scalar* x, int64_t channel_count, std::span<const int64_t> table,
                         Scalar* patches) const {
  for (int64_t channel = 0; channel < channel_count; ++channel, x += inputs) {
    for (const int64_t source : table) *patches++ = source < 0 ? 0 : x[source];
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
    std::vector<int64_t> table;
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
        const std::vector<int64_t> table = sources(image * outputs + first, count);
        const Scalar* patch = patches.data();
        for (int64_t offset = 0; offset < width; ++offset) {
          Scalar* plane = dx + (group * channels + channel + offset) * inputs;
          for (const int64_t source : table) {
            if (source >= 0) plane[source] += *patch;
            ++patch;
          }
        }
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
  const int64_t shares = std::clamp<int64_t>((1 << 23) / weights, 1, std::min<int64_t>(tiles, 32));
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

template void Convolution::forward(const double*, const double*, double*) const;
template void Convolution::backward_data(const double*, const double*, double*) const;
template void Convolution::backward_filter(const double*, const double*, double*) const;
template void Convolution::forward(const long double*, const long double*, long double*) const;
template void Convolution::backward_data(const long double*, const long double*,
                                         long double*) const;
template void Convolution::backward_filter(const long double*, const long double*,
                                           long double*) const;

}  // namespace assay::reference
