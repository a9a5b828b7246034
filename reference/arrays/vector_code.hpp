// For the few loops that every element of a big tensor goes through.
#pragma once

/// Compiles a function for AVX2 and AVX-512 as well, and picks when the program is loaded. Its file
/// is listed in CMakeLists.txt among those that the compiler vectorizes.
#if defined(__x86_64__) && !defined(__clang__)
#define ASSAY_VECTOR_CODE [[gnu::flatten, gnu::target_clones("avx512f", "avx2", "default")]]
/// Before a loop that writes nothing which it reads elsewhere.
#define ASSAY_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#else
#define ASSAY_VECTOR_CODE
#define ASSAY_INDEPENDENT_ITERATIONS
#endif
