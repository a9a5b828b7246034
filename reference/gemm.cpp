// Compiled twice on x86-64: as it is, and with ASSAY_GEMM_AVX2 and Eigen's namespace renamed, so
// that the linker cannot hand AVX2 instantiations to a processor that lacks them.
#include "reference/gemm.hpp"

#include <Eigen/Core>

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

}  // namespace

void multiply_add_avx2(const Gemm<double>& gemm);

#ifdef ASSAY_GEMM_AVX2

void multiply_add_avx2(const Gemm<double>& gemm) { eigen_multiply_add(gemm); }

#else

void multiply_add(const Gemm<double>& gemm) {
#ifdef ASSAY_HAS_GEMM_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return multiply_add_avx2(gemm);
  }
#endif
  eigen_multiply_add(gemm);
}

void multiply_add(const Gemm<long double>& gemm) { eigen_multiply_add(gemm); }

#endif

}  // namespace assay::reference
