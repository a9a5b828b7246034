// For the few loops that every element of a big tensor goes through.
#pragma once

/// Compiles a function for AVX2 as well, and picks when the program is loaded. Its file is listed
/// in CMakeLists.txt among those that the compiler vectorizes.
#if defined(__x86_64__) && !defined(__clang__)
#define ASSAY_VECTOR_CODE [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define ASSAY_VECTOR_CODE
#endif
