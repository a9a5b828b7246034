// Consecutive elements that move in accesses of up to 16 bytes.

// Declares `name`, with the member lane[lanes]; `lanes` is a power of two.
#define DECLARE_VECTOR(name, type, lanes)                                    \
  typedef struct __attribute__((                                             \
      aligned((lanes) * sizeof(type) < 16 ? (lanes) * sizeof(type) : 16))) { \
    type lane[lanes];                                                        \
  } name;

// The compiler of Mesa 22 crashes on copies of some structs at a cast pointer, unless that has
// an index whose value it cannot know. Launches have no global offset, so this one is 0.
#ifdef DRIVER_IS_RUSTICL
#define STRUCT_AT(pointer) (pointer)[get_global_offset(0)]
#else
#define STRUCT_AT(pointer) *(pointer)
#endif

// `address` is global, and aligned as the vector is; see takes_vectors in axes.hpp.
#define LOAD_VECTOR(name, address) (STRUCT_AT((GLOBAL const name*)(address)))
#define STORE_VECTOR(name, address, vector) (STRUCT_AT((GLOBAL name*)(address)) = (vector))

// Hides what a u32 of narrow lanes holds. Otherwise NVIDIA's compilers widen them once, and keep
// the results for a later use, in twice the registers.
#if HAS_PTX
#define KEEP_PACKED(word) asm volatile("" : "+r"(word))
#else
#define KEEP_PACKED(word)
#endif
