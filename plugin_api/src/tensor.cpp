#include "assay/tensor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "assay/error.hpp"

namespace assay {
namespace {

/// Leaves room to multiply by an element's size, and to add a few such numbers, in 64 bits.
constexpr int64_t max_elements = int64_t{1} << 56;

struct MemoryAxis {
  int64_t stride;
  int64_t extent;
  auto operator<=>(const MemoryAxis&) const = default;
};

/// The axes that move through memory, a blocked channel axis counting as two.
std::vector<MemoryAxis> memory_axes(const Tensor& tensor) {
  std::vector<MemoryAxis> axes;
  if (tensor.channel_block > 1) axes.push_back({1, tensor.channel_block});
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    const int64_t extent = tensor.shape[axis] / (axis == 1 ? tensor.channel_block : 1);
    if (extent > 1) axes.push_back({tensor.strides[axis], extent});
  }
  return axes;
}

void check_shape(const Tensor& tensor) {
  const std::string& name = tensor.name;
  if (tensor.rank() > ASSAY_MAX_RANK) {
    refuse(name, name, " has rank ", tensor.rank(), "; the most is ", ASSAY_MAX_RANK);
  }
  int64_t count = 1;
  for (const int64_t extent : tensor.shape) {
    if (extent < 0) refuse(name, name, " has a negative extent in its shape ", tensor.shape);
    if (__builtin_mul_overflow(count, std::max<int64_t>(extent, 1), &count) ||
        count > max_elements) {
      refuse(name, "the size of ", name, " overflows: its shape ", tensor.shape,
             " has more than 2^56 elements");
    }
  }
}

void check_strides(const Tensor& tensor) {
  const std::string& name = tensor.name;
  if (tensor.strides.size() != tensor.shape.size()) {
    refuse(name, name, " has ", tensor.strides.size(), " strides for its ", tensor.rank(), " axes");
  }
  const int64_t block = tensor.channel_block;
  if (block < 1 || !std::has_single_bit(static_cast<uint64_t>(block))) {
    refuse(name, "the channel block of ", name, " is ", block, "; expected a power of two");
  }
  if (block > 1 && (tensor.rank() < 2 || tensor.shape[1] % block != 0)) {
    refuse(name, "the channel block of ", block, " does not divide the channels of ", name, " ",
           tensor.shape);
  }
  int64_t span = 0;
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    const int64_t stride = tensor.strides[axis];
    if (stride < 0) refuse(name, name, " has a negative stride in ", tensor.strides);
    int64_t reach = 0;
    if (__builtin_mul_overflow(stride, std::max<int64_t>(tensor.shape[axis] - 1, 0), &reach) ||
        std::max(stride, reach) > max_elements - span) {
      refuse(name, "the size of ", name, " overflows: its strides ", tensor.strides,
             " reach past 2^56 elements");
    }
    span += reach;
  }
}

void check_quantization(const Tensor& tensor, const Quantization& quantization) {
  const std::string& name = tensor.name;
  if (!is_byte_integer(tensor.dtype) && tensor.dtype != DType::i32) {
    refuse(name, name, " is ", tensor.dtype, " and has a scale; only i8, u8 and i32 are quantized");
  }
  if (quantization.axis < -1 || quantization.axis >= tensor.rank()) {
    refuse(name, name, " is quantized along axis ", quantization.axis, " but has rank ",
           tensor.rank());
  }
  const size_t count = quantization.per_axis() ? tensor.shape[quantization.axis] : 1;
  if (quantization.scales.size() != count || quantization.zero_points.size() != count) {
    refuse(name, name, " has ", quantization.scales.size(), " scales and ",
           quantization.zero_points.size(), " zero points; expected ", count, " of each");
  }
  for (const double scale : quantization.scales) {
    if (!(scale > 0) || !std::isnormal(static_cast<float>(scale))) {
      refuse(name, name, " has the scale ", scale, "; expected a positive number in f32's range");
    }
  }
  const auto [lowest, highest] = integer_range(tensor.dtype);
  for (const int64_t zero_point : quantization.zero_points) {
    if (zero_point < lowest || zero_point > highest) {
      refuse(name, name, " has the zero point ", zero_point, "; ", tensor.dtype, " holds ", lowest,
             " to ", highest);
    }
  }
}

}  // namespace

int64_t product(const Dims& extents) {
  int64_t count = 1;
  for (const int64_t extent : extents) count *= extent;
  return count;
}

int64_t Tensor::element_count() const { return product(shape); }

int64_t Tensor::span() const {
  if (element_count() == 0) return 0;
  int64_t last = 0;
  for (const MemoryAxis& axis : memory_axes(*this)) last += axis.stride * (axis.extent - 1);
  return last + 1;
}

bool Tensor::has_distinct_addresses() const {
  if (element_count() == 0) return true;
  std::vector<MemoryAxis> axes = memory_axes(*this);
  std::sort(axes.begin(), axes.end());
  int64_t last = 0;
  for (const MemoryAxis& axis : axes) {
    if (axis.stride <= last) return false;
    last += axis.stride * (axis.extent - 1);
  }
  return true;
}

double Tensor::scale(int64_t index) const {
  // An empty axis has no scales, and callers that want a typical one ask for the first.
  if (!quantization || quantization->scales.empty()) return 1;
  return quantization->scales[quantization->per_axis() ? index : 0];
}

int64_t Tensor::zero_point(int64_t index) const {
  if (!quantization || quantization->zero_points.empty()) return 0;
  return quantization->zero_points[quantization->per_axis() ? index : 0];
}

void lay_out(Tensor& tensor, Layout layout) {
  check_shape(tensor);
  const int rank = tensor.rank();
  if (rank < 3) layout = Layout::nchw;
  tensor.channel_block = layout == Layout::nchw4 ? 4 : layout == Layout::nchw32 ? 32 : 1;
  tensor.strides.assign(rank, 0);
  int64_t stride = tensor.channel_block;
  const auto place = [&](int axis) {
    tensor.strides[axis] = stride;
    stride *= std::max<int64_t>(tensor.shape[axis] / (axis == 1 ? tensor.channel_block : 1), 1);
  };
  if (layout == Layout::nhwc) place(1);
  for (int axis = rank - 1; axis >= 0; --axis) {
    if (axis != 1 || layout != Layout::nhwc) place(axis);
  }
}

bool has_layout(const Tensor& tensor, Layout layout) {
  Tensor model = tensor;
  lay_out(model, layout);
  return same_view(tensor, model);
}

bool same_view(const Tensor& a, const Tensor& b) {
  return a.dtype == b.dtype && a.shape == b.shape && a.channel_block == b.channel_block &&
         memory_axes(a) == memory_axes(b);
}

void check_tensor(const Tensor& tensor) {
  const std::string& name = tensor.name;
  if (std::find(all_dtypes.begin(), all_dtypes.end(), tensor.dtype) == all_dtypes.end()) {
    throw Error(Status::unsupported, concat(name, " has the unknown dtype ", tensor.dtype), name);
  }
  check_shape(tensor);
  check_strides(tensor);
  if (tensor.alignment < size_of(tensor.dtype) ||
      !std::has_single_bit(static_cast<uint64_t>(tensor.alignment))) {
    refuse(name, name, " promises an alignment of ", tensor.alignment,
           " bytes; expected a power of two from ", size_of(tensor.dtype));
  }
  if (tensor.quantization) check_quantization(tensor, *tensor.quantization);
}

}  // namespace assay
