// conv and its two gradients, each as sums over the columns of its second factor.
#include <numeric>

#include "reference/arrays/parallel.hpp"
#include "reference/products/bilinear.hpp"
#include "reference/products/convolution.hpp"

namespace assay::reference {
namespace {

/// A column is a filter.
Bilinear forward_form(const Problem& problem) {
  const Convolution conv(conv_geometry(problem));
  const int64_t terms = conv.channels * conv.taps;
  Dims bias_shape(1 + conv.geometry.axes.size(), 1);
  bias_shape.front() = conv.geometry.filters;
  Bilinear form{.a = "x",
                .b = "w",
                .y = "y",
                .bias_shape = bias_shape,
                .keeps_rows = true,
                .columns = conv.geometry.filters,
                .terms = terms,
                .b_index = [terms](int64_t column, int64_t term) { return column * terms + term; },
                .column_of = AxisIndex{conv.outputs, conv.geometry.filters},
                .column_of_b = AxisIndex{terms, conv.geometry.filters},
                .a_depth = {conv.inputs, conv.channels},
                .b_depth = {conv.taps, conv.channels}};
  form.set_apply([conv](const auto* x, const auto* w, auto* y) { conv.forward(x, w, y); });
  return form;
}

/// A column is the weights that read one input channel.
Bilinear backward_data_form(const Problem& problem) {
  const Convolution conv(conv_geometry(problem));
  Bilinear form{
      .a = "dy",
      .b = "w",
      .y = "dx",
      .keeps_rows = true,
      .columns = conv.geometry.channels,
      .terms = conv.filters * conv.taps,
      .b_index =
          [conv](int64_t column, int64_t term) {
            const int64_t filter = column / conv.channels * conv.filters + term / conv.taps;
            return (filter * conv.channels + column % conv.channels) * conv.taps + term % conv.taps;
          },
      .column_of = AxisIndex{conv.inputs, conv.geometry.channels},
      .column_of_b =
          [conv](int64_t index) {
            const int64_t slice = index / conv.taps;
            return slice / (conv.channels * conv.filters) * conv.channels + slice % conv.channels;
          },
      .a_depth = {conv.outputs, conv.filters},
      .b_depth = {conv.channels * conv.taps, conv.filters}};
  form.set_apply(
      [conv](const auto* dy, const auto* w, auto* dx) { conv.backward_data(dy, w, dx); });
  return form;
}

/// A column is one channel of dy, through the whole batch.
Bilinear backward_filter_form(const Problem& problem) {
  const Convolution conv(conv_geometry(problem));
  const int64_t filters = conv.geometry.filters;
  const int64_t outputs = conv.outputs;
  Bilinear form{.a = "x",
                .b = "dy",
                .y = "dw",
                .channel_axis = 0,
                .columns = filters,
                .terms = conv.geometry.batch * outputs,
                .b_index =
                    [filters, outputs](int64_t column, int64_t term) {
                      return (term / outputs * filters + column) * outputs + term % outputs;
                    },
                .column_of = AxisIndex{conv.channels * conv.taps, filters},
                .column_of_b = AxisIndex{outputs, filters},
                .a_depth = {conv.geometry.channels * conv.inputs, conv.geometry.batch},
                .b_depth = {filters * outputs, conv.geometry.batch}};
  form.set_apply(
      [conv](const auto* x, const auto* dy, auto* dw) { conv.backward_filter(x, dy, dw); });
  return form;
}

/// The same columns, added up.
Bilinear bias_gradient_form(const Problem& problem) {
  const Convolution conv(conv_geometry(problem));
  Bilinear form = backward_filter_form(problem);
  form.a.clear();
  form.y = "dbias";
  form.column_of = AxisIndex{1, form.columns};
  form.set_apply([conv]<class Scalar>(const Scalar* one, const Scalar* dy, Scalar* dbias) {
    const int64_t filters = conv.geometry.filters;
    const int64_t batch = conv.geometry.batch;
    parallel_for(filters, grain_for(16 * batch * conv.outputs), [&](int64_t begin, int64_t end) {
      for (int64_t filter = begin; filter < end; ++filter) {
        for (int64_t image = 0; image < batch; ++image) {
          const Scalar* plane = dy + (image * filters + filter) * conv.outputs;
          dbias[filter] += *one * std::accumulate(plane, plane + conv.outputs, Scalar{0});
        }
      }
    });
  });
  return form;
}

std::vector<Expected> expect_filter_gradients(const Problem& problem, const Inputs& inputs,
                                              DataKind kind) {
  std::vector<Expected> outputs;
  for (const Tensor& output : problem.outputs) {
    const auto form_of = output.name == "dbias" ? bias_gradient_form : backward_filter_form;
    outputs.push_back(expect_sums(problem, form_of(problem), inputs, kind));
  }
  return outputs;
}

Oracle conv_oracle(Bilinear (*form_of)(const Problem&)) {
  Oracle oracle = bilinear_oracle(form_of);
  oracle.working_bytes = [](const Problem& problem) {
    const double scalar_bytes =
        ordinary_accumulator(problem) == DType::f64 ? sizeof(Real) : sizeof(double);
    return sum_working_bytes(problem) +
           Convolution(conv_geometry(problem))
               .scratch_bytes(problem.find("dw") != nullptr, scalar_bytes);
  };
  return oracle;
}

}  // namespace

void define_conv(OracleRegistry& registry) {
  registry["conv"] = conv_oracle(forward_form);
  registry["conv_backward_data"] = conv_oracle(backward_data_form);
  registry["conv_backward_filter"] = conv_oracle(backward_filter_form);
  registry["conv_backward_filter"].expect = expect_filter_gradients;
}

}  // namespace assay::reference
