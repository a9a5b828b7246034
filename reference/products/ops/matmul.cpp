// matmul: one product for each index of the broadcast batch axes.
#include "assay/ops/matmul.hpp"

#include "reference/arrays/parallel.hpp"
#include "reference/products/bilinear.hpp"
#include "reference/products/gemm.hpp"

namespace assay::reference {
namespace {

Dims batch_axes(const Tensor& tensor) { return {tensor.shape.begin(), tensor.shape.end() - 2}; }

struct BatchedProduct {
  MatmulGeometry geometry;
  BroadcastIndex a_batch, b_batch;

  template <class Scalar>
  void operator()(const Scalar* a, const Scalar* b, Scalar* y) const {
    const int64_t m = geometry.m;
    const int64_t n = geometry.n;
    const int64_t k = geometry.k;
    // Large tiles are packed less often, but there must be some for every core.
    const int64_t tile =
        product(geometry.batch) * ceil_div(m, 512) * ceil_div(n, 512) < 48 ? 256 : 512;
    const int64_t across = ceil_div(n, tile);
    const int64_t tiles = ceil_div(m, tile) * across;
    const int64_t grain = grain_for(std::min(m, tile) * std::min(n, tile) * k + 256);
    parallel_for(product(geometry.batch) * tiles, grain, [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task) {
        const int64_t batch = task / tiles;
        const int64_t row = task % tiles / across * tile;
        const int64_t column = task % across * tile;
        multiply_add(Gemm<Scalar>{std::min(tile, m - row), std::min(tile, n - column), k,
                                  a + (a_batch(batch) * m + row) * k, k,
                                  b + b_batch(batch) * k * n + column, n,
                                  y + (batch * m + row) * n + column, n});
      }
    });
  }
};

Bilinear matmul_form(const Problem& problem) {
  const MatmulGeometry geometry = matmul_geometry(problem);
  const int64_t m = geometry.m;
  const int64_t n = geometry.n;
  const int64_t k = geometry.k;
  const BroadcastIndex b_batch(batch_axes(problem["b"]), geometry.batch);
  const Tensor* bias = problem.find("bias");
  Bilinear form{
      .a = "a",
      .b = "b",
      .y = "y",
      .channel_axis = problem["y"].rank() - 1,
      .bias_shape = bias == nullptr ? Dims{} : bias->shape,
      .keeps_rows = problem["b"].rank() == 2,
      .columns = product(batch_axes(problem["b"])) * n,
      .terms = k,
      .b_index = [=](int64_t column,
                     int64_t term) { return (column / n * k + term) * n + column % n; },
      .column_of = [=](int64_t index) { return b_batch(index / (m * n)) * n + index % n; },
      .column_of_b = [=](int64_t index) { return index / (k * n) * n + index % n; },
      .a_depth = {1, k},
      .b_depth = {n, k}};
  form.set_apply(BatchedProduct{geometry, {batch_axes(problem["a"]), geometry.batch}, b_batch});
  return form;
}

}  // namespace

void define_matmul(OracleRegistry& registry) { registry["matmul"] = bilinear_oracle(matmul_form); }

}  // namespace assay::reference
