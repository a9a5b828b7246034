// The CUDA C++ spelling of the dialect that portable kernels are written in. It needs no headers.

#define HAS_F64 1

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

#define KERNEL(...) extern "C" __global__ __launch_bounds__(__VA_ARGS__) void
#define RESIDENT_KERNEL KERNEL
#define FUNCTION __device__ __forceinline__
#define GLOBAL
#define SHARED __shared__
#define SHARED_POINTER

#define BUFFER(type, name) type* const name
#if __CUDA_ARCH__ >= 900
// A kernel may start before the one ahead of it in its recipe has ended, so it waits here. Every
// kernel must open its buffers before it can return, or the one after it would wait for too little.
#define OPEN(type, name) asm volatile("griddepcontrol.wait;" ::: "memory")
#else
#define OPEN(type, name)
#endif

#define UNROLL _Pragma("unroll")

FUNCTION u32 group_id() { return blockIdx.x; }
FUNCTION int local_id() { return threadIdx.x; }
#define sync_group() __syncthreads()

FUNCTION u32 high_product(u32 a, u32 b) { return __umulhi(a, b); }
FUNCTION int leading_zeros(u64 bits) { return __clzll(bits); }
FUNCTION u32 bits_of(float value) { return __float_as_uint(value); }
FUNCTION float float_of(u32 bits) { return __uint_as_float(bits); }

FUNCTION float widen_f16(u16 bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}

FUNCTION u16 narrow_f16(float value) {
  u16 bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

FUNCTION u16 narrow_bf16(float value) {
#if __CUDA_ARCH__ >= 800
  u16 bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#else
  const u32 bits = bits_of(value);
  return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
#endif
}
