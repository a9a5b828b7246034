#include "assay/view.hpp"

#include <algorithm>

#include "assay/error.hpp"

namespace assay::host {
namespace {

struct StridedRun {
  int64_t extent;
  int64_t stride;
};

/// The axes of more than one element, with neighbours merged where they step evenly.
std::vector<StridedRun> strided_runs(const Tensor& tensor) {
  std::vector<StridedRun> runs;
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    StridedRun run{tensor.shape[axis], tensor.strides[axis]};
    if (run.extent == 1) continue;
    if (!runs.empty() && runs.back().stride == run.extent * run.stride) {
      run.extent *= runs.back().extent;
      runs.pop_back();
    }
    runs.push_back(run);
  }
  return runs;
}

int view_axis(const Tensor& tensor, int64_t axis) {
  if (axis < -tensor.rank() || axis >= tensor.rank()) {
    refuse(tensor.name, tensor.name, " ", tensor.shape, " has no axis ", axis);
  }
  return static_cast<int>(axis < 0 ? axis + tensor.rank() : axis);
}

void refuse_channel_blocks(const Tensor& tensor, std::string_view verb) {
  if (tensor.channel_block == 1) return;
  refuse(tensor.name, "cannot ", verb, " ", tensor.name,
         ", which has blocks of channels; copy it to another layout first");
}

/// Row-major, with the extent -1 filled in.
Tensor with_shape(const Tensor& from, const Dims& shape) {
  Tensor to = from;
  to.shape = shape;
  const auto open = std::ranges::find(to.shape, -1);
  if (open != to.shape.end()) *open = 1;
  lay_out(to, Layout::nchw);  // Refuses an extent that is negative or overflows.
  if (open != to.shape.end() && to.element_count() > 0) {
    *open = from.element_count() / to.element_count();
    lay_out(to, Layout::nchw);
  }
  if (to.element_count() != from.element_count()) {
    refuse(from.name, "cannot reshape ", from.name, " ", from.shape, " to ", shape, "; expected ",
           from.element_count(), " elements");
  }
  return to;
}

int quantized_axis_after_reshape(const Tensor& from, int axis, const Dims& shape) {
  const int64_t inner = product({from.shape.begin() + axis + 1, from.shape.end()});
  for (auto extent = shape.begin(); extent != shape.end(); ++extent) {
    if (*extent == from.shape[axis] && product({extent + 1, shape.end()}) == inner) {
      return static_cast<int>(extent - shape.begin());
    }
  }
  refuse(from.name, "cannot reshape ", from.name, " ", from.shape, " to ", shape,
         ": its scales run along axis ", axis, ", which must stay an axis");
}

}  // namespace

View View::reshape(Dims shape) const {
  refuse_channel_blocks(tensor, "reshape");
  View view{with_shape(tensor, shape), offset};
  shape = view.tensor.shape;
  if (auto& quantization = view.tensor.quantization; quantization && quantization->per_axis()) {
    quantization->axis = quantized_axis_after_reshape(tensor, quantization->axis, shape);
  }
  if (tensor.element_count() == 0) return view;

  // From the last axis on, each is cut off the last run that is left.
  std::vector<StridedRun> runs = strided_runs(tensor);
  for (int axis = view.tensor.rank() - 1; axis >= 0; --axis) {
    if (shape[axis] == 1) continue;
    StridedRun& run = runs.back();
    if (run.extent % shape[axis] != 0) {
      refuse(tensor.name, "cannot view ", tensor.name, " ", tensor.shape, " with strides ",
             tensor.strides, " as ", shape, "; copy it to a row-major layout first");
    }
    view.tensor.strides[axis] = run.stride;
    run = {run.extent / shape[axis], run.stride * shape[axis]};
    if (run.extent == 1) runs.pop_back();
  }
  return view;
}

View View::slice(int64_t axis, int64_t begin, int64_t end, int64_t step) const {
  const int along = view_axis(tensor, axis);
  const int64_t extent = tensor.shape[along];
  const int64_t first = begin < 0 ? begin + extent : begin;
  const int64_t stop = end < 0 ? end + extent : end;
  if (first < 0 || first > stop || stop > extent || step < 1) {
    refuse(tensor.name, "cannot slice axis ", along, " of ", tensor.name, " ", tensor.shape,
           " from ", begin, " to ", end, " in steps of ", step,
           "; expected a forward range within its ", extent, " elements");
  }
  const int64_t block = along == 1 ? tensor.channel_block : 1;
  if (block > 1 && (step != 1 || first % block != 0 || stop % block != 0)) {
    refuse(tensor.name, "a slice of the channels of ", tensor.name, " must take whole blocks of ",
           block);
  }
  View view = *this;
  const int64_t count = first == stop ? 0 : (stop - first - 1) / step + 1;
  view.tensor.shape[along] = count;
  if (count > 1) view.tensor.strides[along] *= step;
  if (view.tensor.element_count() > 0) view.offset += first / block * tensor.strides[along];
  if (tensor.quantization && tensor.quantization->axis == along) {
    Quantization& taken = view.tensor.quantization.emplace(Quantization{.axis = along});
    for (int64_t index = 0; index < count; ++index) {
      taken.scales.push_back(tensor.scale(first + index * step));
      taken.zero_points.push_back(tensor.zero_point(first + index * step));
    }
  }
  return view;
}

View View::transpose(const Dims& order) const {
  refuse_channel_blocks(tensor, "transpose");
  std::vector<int> sources;
  for (const int64_t axis : order) sources.push_back(view_axis(tensor, axis));
  const auto repeats = [&](int axis) { return std::ranges::count(sources, axis) > 1; };
  if (std::ssize(sources) != tensor.rank() || std::ranges::any_of(sources, repeats)) {
    refuse(tensor.name, "cannot transpose ", tensor.name, " ", tensor.shape, " by ", order,
           "; expected each of its axes once");
  }
  View view = *this;
  auto& quantization = view.tensor.quantization;
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    view.tensor.shape[axis] = tensor.shape[sources[axis]];
    view.tensor.strides[axis] = tensor.strides[sources[axis]];
    if (quantization && tensor.quantization && tensor.quantization->axis == sources[axis]) {
      quantization->axis = axis;
    }
  }
  return view;
}

}  // namespace assay::host
