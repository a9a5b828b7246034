// Compiled once for each instruction set, with Eigen's namespace renamed, so that the linker cannot
// hand one's instantiations to a processor that lacks it, or mix them with a user's own Eigen.
#include "reference/products/eigen_gemm.hpp"

#ifndef ASSAY_INSTRUCTION_SET
#define ASSAY_INSTRUCTION_SET portable
#define ASSAY_HAS_LONG_DOUBLE_GEMM
#define Eigen Eigen_portable
#endif

#include <Eigen/Core>

namespace assay::reference::ASSAY_INSTRUCTION_SET {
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

}  // namespace

void multiply_add(const Gemm<float>& gemm) { eigen_multiply_add(gemm); }
void multiply_add(const Gemm<double>& gemm) { eigen_multiply_add(gemm); }
#ifdef ASSAY_HAS_LONG_DOUBLE_GEMM
void multiply_add(const Gemm<long double>& gemm) { eigen_multiply_add(gemm); }
#endif

}  // namespace assay::reference::ASSAY_INSTRUCTION_SET
