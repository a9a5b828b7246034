// NVIDIA's warp-wide matrix instructions and asynchronous copies (sm_80), as inline PTX, which its
// OpenCL compiler takes too. Whatever the type, one product takes 32 bytes of depth.
//
//   MMA_SUM              the type of the sums: i32, f32 or f64; MMA_F64 is 1 for the last
//   MMA_SHAPE_AND_TYPES  as in "m16n8k16.row.col.f32.f16.f16.f32"

#include "backends/common/dialect/numbers.cl"

typedef MMA_SUM fragment_t;
#define SUM_IN_OUT(sum) PASTE(IN_OUT_, MMA_SUM)(sum)
#define IN_OUT_i32 "+r"
#define IN_OUT_f32 "+f"
#define IN_OUT_f64 "+d"

// A warp's 16 x 8 sums. Lane l has rows l / 4 and l / 4 + 8, at columns 2 * (l % 4) and the next.
#define FRAGMENT(f) SUM_IN_OUT(f[0]), SUM_IN_OUT(f[1]), SUM_IN_OUT(f[2]), SUM_IN_OUT(f[3])

// SHARED_BYTES of it, which may be more than a static array can have in CUDA.
#ifdef __OPENCL_VERSION__
#define DECLARE_SHARED_MEMORY(name) SHARED u8 name[SHARED_BYTES] __attribute__((aligned(128)))
#else
#define DECLARE_SHARED_MEMORY(name) extern __shared__ __align__(128) u8 name[]
#endif

FUNCTION u32 shared_address(SHARED_POINTER const void* pointer) {
#ifdef __OPENCL_VERSION__
  return (u32)(size_t)pointer;
#else
  return __cvta_generic_to_shared(pointer);
#endif
}

#if MMA_F64
// A lane has one number of each of its two rows, and one of its column.
typedef f64 factor_t;
FUNCTION void mma(fragment_t* sums, const f64* a, const f64* b) {
  asm volatile("mma.sync.aligned." MMA_SHAPE_AND_TYPES
               " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
               : FRAGMENT(sums)
               : "d"(a[0]), "d"(a[1]), "d"(b[0]));
}

FUNCTION f64 load_shared_f64(u32 from) {
  f64 value;
  asm volatile("ld.shared.f64 %0, [%1];" : "=d"(value) : "r"(from));
  return value;
}
#else
typedef u32 factor_t;
FUNCTION void mma(fragment_t* sums, const u32* a, const u32* b) {
  asm volatile("mma.sync.aligned." MMA_SHAPE_AND_TYPES
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : FRAGMENT(sums)
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
#endif

// Two floats, rounded to f16 or bf16, in one word.
#define ROUND_PAIR(type, low, high) PASTE(round_pair_, type)(low, high)
#define DEFINE_ROUND_PAIR(type)                                                   \
  FUNCTION u32 round_pair_##type(float low, float high) {                         \
    u32 pair;                                                                     \
    asm("cvt.rn." #type "x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low)); \
    return pair;                                                                  \
  }
DEFINE_ROUND_PAIR(f16)
DEFINE_ROUND_PAIR(bf16)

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

// Of an 8 x 8 matrix of 16-bit elements, of which lane l has two in row l / 4.
FUNCTION u32 transposed_matrix(u32 pair) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair));
  return pair;
}

FUNCTION u32 load_shared_word(u32 from) {
  u32 word;
  asm volatile("ld.shared.b32 %0, [%1];" : "=r"(word) : "r"(from));
  return word;
}

FUNCTION void load_shared_pair(u32* words, u32 from) {
  asm volatile("ld.shared.v2.b32 {%0, %1}, [%2];" : "=r"(words[0]), "=r"(words[1]) : "r"(from));
}

FUNCTION void store_shared_pair(u32 to, const u32* words) {
  asm volatile("st.shared.v2.b32 [%0], {%1, %2};" ::"r"(to), "r"(words[0]), "r"(words[1])
               : "memory");
}

// A chunk is 16 aligned bytes.
FUNCTION void load_shared_chunk(u32* words, u32 from) {
  asm volatile("ld.shared.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(from));
}

FUNCTION void store_shared_chunk(u32 to, const u32* words) {
  asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(to), "r"(words[0]), "r"(words[1]),
               "r"(words[2]), "r"(words[3])
               : "memory");
}

// Starts to copy 4, 8 or 16 bytes, or to write zeros if they do not exist: `from` is then not read.
// Only whole chunks can pass by the first cache.
FUNCTION void copy_async(u32 to, GLOBAL const void* from, const int bytes, bool exists) {
#define COPY_ASYNC(cache, size)                                                     \
  asm volatile(                                                                     \
      "{ .reg .pred absent; setp.eq.b32 absent, %2, 0;\n"                           \
      "cp.async." cache ".shared.global [%0], [%1], " size ", absent; }" ::"r"(to), \
      "l"(from), "r"((int)exists)                                                   \
      : "memory")
  if (bytes == 4) COPY_ASYNC("ca", "4");
  if (bytes == 8) COPY_ASYNC("ca", "8");
  if (bytes == 16) COPY_ASYNC("cg", "16");
}

FUNCTION void commit_copies(void) { asm volatile("cp.async.commit_group;" ::: "memory"); }
// Until at most `pending` of this item's commits are unfinished.
#define wait_for_copies(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")
