// The one matrix product under every oracle.
#pragma once

#include <cstdint>

namespace assay::reference {

enum class Transposed { neither, a, b };

/// c[m, n] += a[m, k] * b[k, n], on row-major matrices with so many elements from row to row.
/// A transposed factor is stored with its axes exchanged.
template <class Scalar>
struct Gemm {
  int64_t m, n, k;
  const Scalar* a;
  int64_t a_pitch;
  const Scalar* b;
  int64_t b_pitch;
  Scalar* c;
  int64_t c_pitch;
  Transposed transposed = Transposed::neither;
};

/// On the calling thread.
void multiply_add(const Gemm<float>& gemm);
void multiply_add(const Gemm<double>& gemm);
void multiply_add(const Gemm<long double>& gemm);

}  // namespace assay::reference
