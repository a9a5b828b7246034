// Problems for the backends' tests, and one whose answer the host can work out.
#pragma once

#include <cstdint>
#include <vector>

#include "assay/host.hpp"

namespace assay::test {

/// Dense and well aligned.
Tensor dense_tensor(const char* name, DType dtype, Dims shape, Layout layout = Layout::nchw);

/// All resolved. Products of i8 give i32.
Problem add_problem(DType dtype, const Dims& shape);
Problem matmul_problem(DType dtype, int64_t m, int64_t n, int64_t k);
struct ConvLayer {
  int64_t batch, channels, size, filters, taps, stride, groups;
};
Problem conv_problem(const char* op, DType dtype, Layout layout, const ConvLayer& layer);

/// An f32 problem with small whole numbers in two inputs on a device, and room for its output.
class BoundProblem {
 public:
  /// `add`, `matmul`, or `conv` in nchw with one tap, one image and one group.
  BoundProblem(const host::Context& context, const Problem& problem, int seed = 0);

  std::vector<Binding> operands() const;
  void execute(const host::Plan& plan, const host::Stream& stream);
  std::vector<float> result(const host::Stream& stream) const;
  const std::vector<float>& expected() const { return expected_; }

 private:
  host::Context context_;
  std::vector<host::Buffer> buffers_;
  host::Buffer workspace_;
  std::vector<float> expected_;
};

}  // namespace assay::test
