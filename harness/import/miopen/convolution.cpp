#include "harness/import/miopen/convolution.hpp"

#include <algorithm>

#include "assay/op.hpp"
#include "harness/import/left_out.hpp"
#include "harness/import/miopen/flags.hpp"

namespace assay::importer {
namespace {

const std::map<std::string, DType> convolution_kinds{{"conv", DType::f32},
                                                     {"convfp16", DType::f16},
                                                     {"convbfp16", DType::bf16},
                                                     {"convint8", DType::i8}};

/// The bits of --forw, where 0 means all.
enum Direction { forward = 1, backward_data = 2, backward_filter = 4 };

class DriverConvolution {
 public:
  DriverConvolution(DType dtype, const DriverCommand& command)
      : dtype_(dtype), flags_(std::span(command.words).subspan(1)), is_logged_(command.is_logged) {
    require("mode", {"conv", "trans"});
    require("pad_mode", {"default", "same", "valid"});
    require("spatial_dim", {"2", "3"});
    require("forw", {"0", "1", "2", "3", "4", "5", "6", "7"});
    require("math_type", {"-1", "0", "1"});
    for (const char* cast : {"in_cast_type", "wei_cast_type", "out_cast_type"})
      require(cast, {"-1"});
    require("tensor_vect", {"0"});
    require("vector_length", {"1"});
    // Assay's op for these has no bias.
    if (is_transposed() || dtype == DType::i8) require("bias", {"0"});
    find_geometry();
  }

  Convolutions convolutions() const {
    const int64_t all = dtype_ == DType::i8 ? forward : forward | backward_data | backward_filter;
    const int64_t directions = flags_.integer("forw") == 0 ? all : flags_.integer("forw");
    std::vector<Problem> found;
    if ((directions & forward) != 0)
      found.push_back(is_transposed() ? data_gradient() : convolution());
    if ((directions & backward_data) != 0)
      found.push_back(is_transposed() ? convolution() : data_gradient());
    if ((directions & backward_filter) != 0) found.push_back(filter_gradient());
    for (Problem& problem : found) {
      if (dtype_ == DType::f32 && flags_.text("math_type") == "0") problem.math = Math::tf32;
      resolve(problem);
    }
    return {found, doubts_};
  }

 private:
  bool is_transposed() const { return flags_.text("mode") == "trans"; }

  void require(const std::string& flag, const std::vector<std::string>& choices) const {
    if (std::ranges::count(choices, flags_.text(flag)) > 0) return;
    leave_out("Assay's op lacks a mode", concat("--", flag, " ", flags_.text(flag)));
  }

  Dims per_axis(const std::string& stem) const {
    Dims values{flags_.integer(stem + "_h"), flags_.integer(stem + "_w")};
    if (flags_.integer("spatial_dim") == 3)
      values.insert(values.begin(), flags_.integer(stem + "_d"));
    return values;
  }

  Tensor described(int64_t outer, int64_t channels, Dims shape,
                   const std::string& layout_flag) const {
    shape.insert(shape.begin(), {outer, channels});
    Tensor tensor{.dtype = dtype_, .shape = shape, .strides = Dims(shape.size())};
    const std::string axes = shape.size() == 5 ? "NCDHW" : "NCHW";
    const std::string order = flags_.text(layout_flag).empty() ? axes : flags_.text(layout_flag);
    if (!std::ranges::is_permutation(order, axes)) require(layout_flag, {});
    int64_t stride = 1;
    for (auto letter = order.rbegin(); letter != order.rend(); ++letter) {
      tensor.strides[axes.find(*letter)] = stride;
      if (__builtin_mul_overflow(stride, shape[axes.find(*letter)], &stride)) {
        leave_out("a tensor is too large", concat(shape));
      }
    }
    return tensor;
  }

  /// The driver's `same` drops the odd step, and it ignores the mode for a dilated filter.
  int64_t padding(size_t axis) const {
    const auto is_all_ones = [&](const char* stem) {
      return std::ranges::max(per_axis(stem)) == 1;
    };
    const std::string& mode = flags_.text("pad_mode");
    if (mode == "default" || is_transposed() || !(is_all_ones("dilation") || is_all_ones("fil"))) {
      return per_axis("pad")[axis];
    }
    const int64_t last_step = (per_axis("in")[axis] - 1) % per_axis("conv_stride")[axis] + 1;
    return mode == "valid" ? 0 : std::max<int64_t>(per_axis("fil")[axis] - last_step, 0) / 2;
  }

  /// For a transposed convolution the logger writes those of one group, and the driver reads all.
  int64_t output_channels(int64_t groups) {
    const int64_t stated = flags_.integer("out_channels");
    if (!is_transposed() || groups == 1) return stated;
    if (is_logged_ || stated % groups != 0) return stated * groups;
    doubts_.emplace_back(
        "-k of a grouped `-m trans` is taken for all groups, as MIOpenDriver takes it; MIOpen logs "
        "it for one group, so keep the `Command [...]` of lines from a log");
    return stated;
  }

  void find_geometry() {
    const Dims input = per_axis("in");
    const Dims stride = per_axis("conv_stride");
    const Dims dilation = per_axis("dilation");
    if (std::ranges::min(stride) == 0) leave_out("a flag has a bad value", "a stride of 0");
    if (is_logged_ && is_transposed() && std::ranges::max(stride) > 1) {
      doubts_.emplace_back(
          "MIOpen does not log the output padding of `-m trans`; it is taken as 0");
    }
    Dims output;
    IntPairs pads;
    for (size_t axis = 0; axis < input.size(); ++axis) {
      const int64_t window = (per_axis("fil")[axis] - 1) * dilation[axis] + 1;
      const int64_t pad = padding(axis);
      const int64_t extra = is_transposed() ? per_axis("trans_output_pad")[axis] : 0;
      output.push_back(is_transposed()
                           ? (input[axis] - 1) * stride[axis] + window - 2 * pad + extra
                           : std::max<int64_t>(input[axis] + 2 * pad - window, 0) / stride[axis] +
                                 1);
      pads.push_back({pad, extra < stride[axis] ? pad : pad - extra});
    }
    const int64_t groups = std::max<int64_t>(flags_.integer("group_count"), 1);
    attributes_ = {{"stride", stride}, {"dilation", dilation}, {"pad", pads}, {"groups", groups}};

    const int64_t batch = flags_.integer("batchsize");
    x_ = described(batch, flags_.integer("in_channels"), input, "in_layout");
    y_ = described(batch, output_channels(groups), output, "out_layout");
    // A transposed convolution is the data gradient of one that runs the other way.
    if (is_transposed()) std::swap(x_, y_);
    w_ = described(y_.shape[1], x_.shape[1] / groups, per_axis("fil"), "fil_layout");
    if (dtype_ == DType::i8) y_.dtype = DType::i32;
  }

  static Tensor named(const char* name, Tensor tensor) {
    tensor.name = name;
    return tensor;
  }
  std::vector<Tensor> with_bias(std::vector<Tensor> tensors, const char* name) const {
    if (flags_.integer("bias") != 0) tensors.push_back({name, dtype_, {y_.shape[1]}, {1}});
    return tensors;
  }

  Problem convolution() const {
    return {.op = "conv",
            .inputs = with_bias({named("x", x_), named("w", w_)}, "bias"),
            .outputs = {named("y", y_)},
            .attributes = attributes_};
  }
  Problem data_gradient() const {
    return {.op = "conv_backward_data",
            .inputs = {named("dy", y_), named("w", w_)},
            .outputs = {named("dx", x_)},
            .attributes = attributes_};
  }
  Problem filter_gradient() const {
    return {.op = "conv_backward_filter",
            .inputs = {named("x", x_), named("dy", y_)},
            .outputs = with_bias({named("dw", w_)}, "dbias"),
            .attributes = attributes_};
  }

  DType dtype_;
  ConvolutionFlags flags_;
  bool is_logged_;
  std::vector<std::string> doubts_;
  Tensor x_, w_, y_;
  decltype(Problem::attributes) attributes_;
};

}  // namespace

Convolutions miopen_convolutions(const DriverCommand& command) {
  const std::string& kind = command.words.front();
  if (!convolution_kinds.contains(kind)) {
    leave_out(kind.starts_with("conv") ? "Assay has no such type" : "it is no convolution", kind);
  }
  Convolutions found = DriverConvolution(convolution_kinds.at(kind), command).convolutions();
  // The logger writes these last. Without them, defaults would stand in for what was cut off.
  const auto has = [&](const char* flag) { return std::ranges::count(command.words, flag) > 0; };
  if (command.is_logged && !has("-F") && !has("-t")) leave_out("its line is cut short", kind);
  return found;
}

}  // namespace assay::importer
