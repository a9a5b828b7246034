// Compiled once for each instruction set, with Eigen's namespace renamed, so that the linker cannot
// hand one's instantiations to a processor that lacks it, or mix them with a user's own Eigen.
#include "reference/numbers/eigen_kernels.hpp"

#include <Eigen/Core>

#ifndef ASSAY_KERNELS
#define ASSAY_KERNELS portable_kernels
#define ASSAY_IS_PORTABLE
#endif

namespace assay::reference {
namespace {

template <class Scalar>
void eigen_multiply_add(const Gemm<Scalar>& gemm) {
  using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  using Pitch = Eigen::OuterStride<>;
  using Factor = Eigen::Map<const Matrix, Eigen::Unaligned, Pitch>;
  const auto [m, n, k, a, a_pitch, b, b_pitch, c, c_pitch, transposed] = gemm;
  Eigen::Map<Matrix, Eigen::Unaligned, Pitch> sum(c, m, n, Pitch(c_pitch));
  if (transposed == Transposed::a) {
    sum.noalias() += Factor(a, k, m, Pitch(a_pitch)).transpose() * Factor(b, k, n, Pitch(b_pitch));
  } else if (transposed == Transposed::b) {
    sum.noalias() += Factor(a, m, k, Pitch(a_pitch)) * Factor(b, n, k, Pitch(b_pitch)).transpose();
  } else {
    sum.noalias() += Factor(a, m, k, Pitch(a_pitch)) * Factor(b, k, n, Pitch(b_pitch));
  }
}

void eigen_exponentials(double* values, int64_t count) {
  constexpr int64_t length = 256;
  for (; count > 0; values += length, count -= length) {
    Eigen::Map<Eigen::ArrayXd> x(values, count < length ? count : length);
    // Subnormal results would be slow.
    const Eigen::Array<double, Eigen::Dynamic, 1, 0, length> y = x.max(-700).min(300).exp();
#pragma omp simd
    for (Eigen::Index at = 0; at < x.size(); ++at) {
      const double argument = values[at];
      values[at] = argument < -700 ? 0 : argument < __builtin_inf() ? y[at] : argument;
    }
  }
}

}  // namespace

const EigenKernels ASSAY_KERNELS{eigen_multiply_add<float>, eigen_multiply_add<double>,
#ifdef ASSAY_IS_PORTABLE
                                 eigen_multiply_add<long double>,
#else
                                 nullptr,  // No vector holds a long double.
#endif
                                 eigen_exponentials};

}  // namespace assay::reference
