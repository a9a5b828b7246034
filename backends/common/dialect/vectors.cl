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

// LOAD_VECTOR, for a work-group that reads a narrow strip of columns. With FETCHES_AROUND, which
// takes sm_80, the cache gets the neighbouring strips too, in one access to the DRAM.
#if FETCHES_AROUND
#define LOAD_AROUND "ld.global.L2::256B"
FUNCTION void load_words_in_strip(u32* words, GLOBAL const void* address, const int bytes) {
  if (bytes == 16) {
    asm volatile(LOAD_AROUND ".v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "l"(address));
  }
  if (bytes == 8) {
    asm volatile(LOAD_AROUND ".v2.b32 {%0, %1}, [%2];"
                 : "=r"(words[0]), "=r"(words[1])
                 : "l"(address));
  }
  if (bytes == 4) asm volatile(LOAD_AROUND ".b32 %0, [%1];" : "=r"(words[0]) : "l"(address));
  if (bytes == 2) asm volatile(LOAD_AROUND ".u16 %0, [%1];" : "=r"(words[0]) : "l"(address));
  if (bytes == 1) asm volatile(LOAD_AROUND ".u8 %0, [%1];" : "=r"(words[0]) : "l"(address));
}
// Joining two words would wait for their load.
FUNCTION void load_longs_in_strip(u64* longs, GLOBAL const void* address, const int bytes) {
  if (bytes == 16) {
    asm volatile(LOAD_AROUND ".v2.b64 {%0, %1}, [%2];"
                 : "=l"(longs[0]), "=l"(longs[1])
                 : "l"(address));
  }
  if (bytes == 8) asm volatile(LOAD_AROUND ".b64 %0, [%1];" : "=l"(longs[0]) : "l"(address));
}
#define LOAD_IN_STRIP(name, vector, address)                    \
  if (sizeof(name) > 16) {                                      \
    (vector) = LOAD_VECTOR(name, address);                      \
  } else {                                                      \
    union {                                                     \
      u32 words[4];                                             \
      u64 longs[2];                                             \
      name whole;                                               \
    } loaded;                                                   \
    if (sizeof(loaded.whole.lane[0]) == 8) {                    \
      load_longs_in_strip(loaded.longs, address, sizeof(name)); \
    } else {                                                    \
      load_words_in_strip(loaded.words, address, sizeof(name)); \
    }                                                           \
    (vector) = loaded.whole;                                    \
  }
#else
#define LOAD_IN_STRIP(name, vector, address) \
  { (vector) = LOAD_VECTOR(name, address); }
#endif

// Both hide what a vector holds. Otherwise NVIDIA's compilers keep what they have made of it for a
// later use, such as its lanes widened, in further registers. The first costs nothing, but their
// assembler may see through it. The second adds the group's number on the third axis, which is 0.
#define PREFER_PACKED(name, vector) PASS_WORDS_THROUGH("", name, vector)
#define KEEP_PACKED(name, vector)                                                                \
  PASS_WORDS_THROUGH("{ .reg .u32 zero; mov.u32 zero, %%ctaid.z; add.u32 %0, %0, zero; }", name, \
                     vector)

#if HAS_PTX
#define PASS_WORDS_THROUGH(code, name, vector)                                   \
  {                                                                              \
    union {                                                                      \
      name whole;                                                                \
      u32 words[(sizeof(name) + 3) / 4];                                         \
    } hidden = {vector};                                                         \
    _Pragma("unroll") for (int word = 0; word < (int)sizeof(name) / 4; ++word) { \
      asm volatile(code : "+r"(hidden.words[word]));                             \
    }                                                                            \
    (vector) = hidden.whole;                                                     \
  }
#else
#define PASS_WORDS_THROUGH(code, name, vector)
#endif
