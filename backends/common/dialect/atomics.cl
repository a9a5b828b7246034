// Atomic updates of global and shared memory. They order no other access.
//
//   USES_ATOMICS64  1 for the 64-bit ones. A device that lacks them is not offered the kernel

#include "backends/common/dialect/numbers.cl"

// These return the old value, and take a pointer into either memory. max compares as the
// pointer's type is signed or not; add64 and cas64 take u64 only.
#ifdef __OPENCL_VERSION__
#define atomic_add32 atomic_add
#define atomic_max32 atomic_max
#define atomic_or32 atomic_or
#define atomic_cas32 atomic_cmpxchg
#if USES_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define atomic_add64 atom_add
#define atomic_max64 atom_max
#define atomic_cas64 atom_cmpxchg
#endif
#define BITS_OF_F64 as_ulong
#define F64_OF_BITS as_double
#else
#define atomic_add32 atomicAdd
#define atomic_max32 atomicMax
#define atomic_or32 atomicOr
#define atomic_cas32 atomicCAS
#if USES_ATOMICS64
#define atomic_add64 atomicAdd
#define atomic_max64 atomicMax
#define atomic_cas64 atomicCAS
#endif
#define BITS_OF_F64(value) ((u64)__double_as_longlong(value))
#define F64_OF_BITS __longlong_as_double
#endif

// Replaces the u32 or u64 at `word`, in the `space` GLOBAL or SHARED_POINTER, by `updated`: an
// expression of `old`, its present value. OpenCL 1.2 has no atomic load, but the loop is right
// whatever the plain one gives.
#define ATOMIC_UPDATE(width, space, word, updated)                               \
  for (u##width old = *(volatile space u##width*)(word), seen;; old = seen) {    \
    seen = atomic_cas##width((space u##width*)(word), old, (u##width)(updated)); \
    if (seen == old) break;                                                      \
  }

// Float sums. With HAS_PTX, those of f32 in global memory FLUSH SUBNORMALS, which the algorithm's
// contract must declare: see float_atomics_flush().
FUNCTION void atomic_add_global_f32(GLOBAL f32* sum, f32 term) {
#if HAS_PTX && defined(__OPENCL_VERSION__)
  asm volatile("red.global.add.f32 [%0], %1;" : : "l"(sum), "f"(term) : "memory");
#elif HAS_PTX
  atomicAdd(sum, term);
#else
  ATOMIC_UPDATE(32, GLOBAL, sum, bits_of(float_of(old) + term))
#endif
}

// Four neighbours, aligned to 16 bytes. Each is atomic on its own.
FUNCTION void atomic_add4_global_f32(GLOBAL f32* sums, f32 a, f32 b, f32 c, f32 d) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1201
  asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};"
               :
               : "l"(__cvta_generic_to_global(sums)), "f"(a), "f"(b), "f"(c), "f"(d)
               : "memory");
#else
  atomic_add_global_f32(sums, a);
  atomic_add_global_f32(sums + 1, b);
  atomic_add_global_f32(sums + 2, c);
  atomic_add_global_f32(sums + 3, d);
#endif
}

FUNCTION void atomic_add_shared_f32(SHARED_POINTER f32* sum, f32 term) {
#ifdef __OPENCL_VERSION__
  ATOMIC_UPDATE(32, SHARED_POINTER, sum, bits_of(float_of(old) + term))
#else
  atomicAdd(sum, term);
#endif
}

#if HAS_F64 && USES_ATOMICS64
FUNCTION void atomic_add_global_f64(GLOBAL f64* sum, f64 term) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
  atomicAdd(sum, term);
#else
  ATOMIC_UPDATE(64, GLOBAL, sum, BITS_OF_F64(F64_OF_BITS(old) + term))
#endif
}

FUNCTION void atomic_add_shared_f64(SHARED_POINTER f64* sum, f64 term) {
  ATOMIC_UPDATE(64, SHARED_POINTER, sum, BITS_OF_F64(F64_OF_BITS(old) + term))
}
#endif
