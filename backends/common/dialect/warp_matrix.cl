// NVIDIA's warp-wide matrix instructions and asynchronous copies (sm_80), as inline PTX, which its
// OpenCL compiler takes too. Whatever the type, one product takes 32 bytes of depth.
//
//   INTEGER              1 if the factors are integers
//   MMA_SHAPE_AND_TYPES  as in "m16n8k16.row.col.f32.f16.f16.f32"

#include "backends/common/dialect/numbers.cl"

#if INTEGER
typedef i32 fragment_t;
#define SUM_IN_OUT(sum) "+r"(sum)
#else
typedef f32 fragment_t;
#define SUM_IN_OUT(sum) "+f"(sum)
#endif

// A warp's 16 x 8 sums. Lane l has rows l / 4 and l / 4 + 8, at columns 2 * (l % 4) and the next.
#define FRAGMENT(f) SUM_IN_OUT(f[0]), SUM_IN_OUT(f[1]), SUM_IN_OUT(f[2]), SUM_IN_OUT(f[3])

FUNCTION u32 shared_address(SHARED_POINTER const void* pointer) {
#ifdef __OPENCL_VERSION__
  return (u32)(size_t)pointer;
#else
  return __cvta_generic_to_shared(pointer);
#endif
}

FUNCTION void mma(fragment_t* sums, const u32* a, u32 b_low, u32 b_high) {
  asm volatile("mma.sync.aligned." MMA_SHAPE_AND_TYPES
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : FRAGMENT(sums)
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_low), "r"(b_high));
}

// Four 8 x 8 matrices of 16-bit elements. Lane l gives the address of line l % 8 of matrix l / 8.
FUNCTION void load_matrices(u32* to, u32 line, const bool transposed) {
  if (transposed) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(line));
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(line));
  }
}

FUNCTION void load_two_transposed(u32* to, u32 line) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
               : "=r"(to[0]), "=r"(to[1])
               : "r"(line));
}

FUNCTION u32 load_shared_word(u32 from) {
  u32 word;
  asm volatile("ld.shared.b32 %0, [%1];" : "=r"(word) : "r"(from));
  return word;
}

// A chunk is 16 aligned bytes.
FUNCTION void store_shared_chunk(u32 to, const u32* words) {
  asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(to), "r"(words[0]), "r"(words[1]),
               "r"(words[2]), "r"(words[3])
               : "memory");
}

// Starts to copy a chunk, or to write zeros if it does not exist.
FUNCTION void copy_chunk(u32 to, GLOBAL const void* from, bool exists) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from),
               "r"(exists ? 16 : 0)
               : "memory");
}

FUNCTION void commit_copies(void) { asm volatile("cp.async.commit_group;" ::: "memory"); }
// Until at most `pending` of this item's commits are unfinished.
#define wait_for_copies(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")
