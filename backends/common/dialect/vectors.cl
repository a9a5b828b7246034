// Consecutive elements that move in accesses of up to 16 bytes.

// Declares `name`, with the member lane[lanes]; `lanes` is a power of two.
#define DECLARE_VECTOR(name, type, lanes)                                    \
  typedef struct __attribute__((                                             \
      aligned((lanes) * sizeof(type) < 16 ? (lanes) * sizeof(type) : 16))) { \
    type lane[lanes];                                                        \
  } name;

// `address` is global, and aligned as the vector is; see takes_vectors in axes.hpp.
#define LOAD_VECTOR(name, address) (*(GLOBAL const name*)(address))
#define STORE_VECTOR(name, address, vector) (*(GLOBAL name*)(address) = (vector))
