// The OpenCL C spelling of the dialect that portable kernels are written in.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define HAS_F64 1
#endif

typedef char i8;
typedef uchar u8;
typedef short i16;
typedef ushort u16;
typedef int i32;
typedef uint u32;
typedef long i64;
typedef ulong u64;

#define KERNEL(group_size) __kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void
// Only CUDA can be told to keep registers for so many work-groups on a compute unit.
#define RESIDENT_KERNEL(group_size, residents) KERNEL(group_size)
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define SHARED __local          // Declares a work-group's memory.
#define SHARED_POINTER __local  // Qualifies a pointer into it.

// A cl_mem has no pointer arithmetic, so an address is two parameters, which OPEN joins.
#define BUFFER(type, name) __global u8 *name##_buffer, u64 name##_offset
#define OPEN(type, name) __global type* const name = (__global type*)(name##_buffer + name##_offset)

#if DEVICE_IS_CPU && !REPAYS_UNROLLING
#define UNROLL
#else
#define UNROLL _Pragma("unroll")
#endif

FUNCTION u32 group_id(void) { return get_group_id(0); }
FUNCTION int local_id(void) { return get_local_id(0); }
#define sync_group() barrier(CLK_LOCAL_MEM_FENCE)

FUNCTION u32 high_product(u32 a, u32 b) { return ((u64)a * b) >> 32; }
FUNCTION int leading_zeros(u64 bits) { return clz(bits); }
FUNCTION u32 bits_of(float value) { return as_uint(value); }
FUNCTION float float_of(u32 bits) { return as_float(bits); }

// vload_half and vstore_half need no cl_khr_fp16.
FUNCTION float widen_f16(u16 bits) { return vload_half(0, (const half*)&bits); }
FUNCTION u16 narrow_f16(float value) {
  u16 bits;
  vstore_half_rte(value, 0, (half*)&bits);
  return bits;
}

FUNCTION u16 narrow_bf16(float value) {
  const u32 bits = as_uint(value);
  return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
