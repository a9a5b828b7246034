// Eigen's matrix product, in a namespace for each instruction set that it is compiled for.
#pragma once

#include "reference/products/gemm.hpp"

namespace assay::reference {

namespace portable {
void multiply_add(const Gemm<float>& gemm);
void multiply_add(const Gemm<double>& gemm);
void multiply_add(const Gemm<long double>& gemm);
}  // namespace portable

namespace avx2 {
void multiply_add(const Gemm<float>& gemm);
void multiply_add(const Gemm<double>& gemm);
}  // namespace avx2

namespace avx512 {
void multiply_add(const Gemm<float>& gemm);
void multiply_add(const Gemm<double>& gemm);
}  // namespace avx512

}  // namespace assay::reference
