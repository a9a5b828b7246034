// The host's side of softmax_terms.cl.
#pragma once

#include "assay/dtype.hpp"

namespace assay::backend {

/// Its TINY_TERMS, for results of this type.
inline const char* tiny_terms(DType dtype) {
  if (dtype == DType::f16) return "NOT_AT_ALL";
  return dtype == DType::bf16 ? "ROUGHLY" : "EXACTLY";
}

}  // namespace assay::backend
