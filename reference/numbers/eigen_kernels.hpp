// The loops that are Eigen's, compiled for each of several instruction sets.
#pragma once

#include "reference/products/gemm.hpp"

namespace assay::reference {

struct EigenKernels {
  void (*multiply_add_floats)(const Gemm<float>&);
  void (*multiply_add_doubles)(const Gemm<double>&);
  void (*multiply_add_long_doubles)(const Gemm<long double>&);
  /// See exponentials.hpp.
  void (*exponentials)(double* values, int64_t count);
};
extern const EigenKernels portable_kernels, avx2_kernels, avx512_kernels;

/// For this processor.
inline const EigenKernels& fastest_kernels() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return avx512_kernels;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2_kernels;
#endif
  return portable_kernels;
}

}  // namespace assay::reference
