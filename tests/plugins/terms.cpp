#include "tests/plugins/terms.hpp"

#include "assay/ops/conv.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::test {
namespace {

std::vector<TermIndex> matmul_terms(const Dims& a, const Dims& b, const Dims& at) {
  Dims a_at = at;
  Dims b_at = at;
  std::vector<TermIndex> terms;
  for (int64_t k = 0; k < a.back(); ++k) {
    a_at.back() = b_at[at.size() - 2] = k;
    terms.push_back({broadcast_index(a, a_at), broadcast_index(b, b_at)});
  }
  return terms;
}

std::vector<TermIndex> conv_terms(const ConvGeometry& geometry, const Dims& x, const Dims& w,
                                  const Dims& at) {
  const int64_t count = product(w) / w[0];
  std::vector<TermIndex> terms;
  for (int64_t b = at[1] * count; b < (at[1] + 1) * count; ++b) {
    const Dims w_at = reference::coordinates_of(w, b);
    Dims x_at = {at[0], at[1] / geometry.group_filters() * w[1] + w_at[1]};
    bool inside = true;
    for (const ConvAxis& axis : geometry.axes) {
      const int64_t stored = w_at[x_at.size()];
      const int64_t tap = axis.flip ? axis.taps - 1 - stored : stored;
      const int64_t place = at[x_at.size()] * axis.stride + tap * axis.dilation - axis.pad.before;
      inside = inside && place >= 0 && place <= (axis.input - 1) * axis.input_dilation &&
               place % axis.input_dilation == 0;
      x_at.push_back(place / axis.input_dilation);
    }
    terms.push_back({inside ? broadcast_index(x, x_at) : -1, b});
  }
  return terms;
}

}  // namespace

TermLister term_lister(const Problem& problem) {
  if (problem.op == "matmul") {
    return [a = problem["a"].shape, b = problem["b"].shape](const Dims& at) {
      return matmul_terms(a, b, at);
    };
  }
  return [geometry = conv_geometry(problem), x = problem["x"].shape,
          w = problem["w"].shape](const Dims& at) { return conv_terms(geometry, x, w, at); };
}

int64_t broadcast_index(const Dims& shape, const Dims& at) {
  int64_t index = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    index = index * shape[axis] + (shape[axis] == 1 ? 0 : at[at.size() - shape.size() + axis]);
  }
  return index;
}

}  // namespace assay::test
