// Bringing a slice of an operand, 128 bytes deep, into shared memory and on into mma fragments.

constexpr int threads = 256;
constexpr int chunk_elements = 16 / sizeof(A_TYPE);  // A chunk is the 16 bytes that move together.
constexpr int slice_depth = 8 * chunk_elements;

enum Fetch {
  along_depth,  // Chunks are contiguous along the depth, and copied asynchronously.
  along_rows,   // Chunks are eight 16-bit rows at one depth; ldmatrix transposes them.
  gathered,     // Any strides: chunks are put together from single elements.
};

// The two operands, alike but for their addresses. A row of `b` is a column of y.
struct OperandA {
  using Element = A_TYPE;
  static FUNCTION index_t rows(const Shape* s) { return s->rows; }
  static FUNCTION Part row(const Shape* s, index_t index) { return a_row_part(s, index); }
  static FUNCTION Part depth(const Shape* s, index_t index) { return a_depth_part(s, index); }
  static constexpr bool has_window = WINDOW_AXES > 0;
  static FUNCTION u32 real_zero(const Shape* s) { return ZERO_POINTS ? (u8)s->a_zero_point : 0; }
};

struct OperandB {
  using Element = B_TYPE;
  static FUNCTION index_t rows(const Shape* s) { return s->columns; }
  static FUNCTION Part row(const Shape* s, index_t index) { return {index * s->b.outer}; }
  static FUNCTION Part depth(const Shape* s, index_t index) {
    return {b_depth_offset(s, depth_coordinates(s, index))};
  }
  static constexpr bool has_window = false;
  static FUNCTION u32 real_zero(const Shape*) { return 0; }
};

template <class Operand, int Rows, Fetch How>
struct Loader {
  using Element = typename Operand::Element;
  static constexpr int bytes = Rows * 128;
  static constexpr int chunks = bytes / 16 / threads;  // Per thread.

  const Element* elements;
  Part rows[How == gathered ? 1 : chunks];

  // The row and depth in the slice of this thread's chunk `i`. Unless it gathers, a thread stays
  // at one depth, so that it decodes one per slice.
  static FUNCTION int row_of(int i) {
    const int thread = threadIdx.x;
    return How == along_depth  ? thread / 8 + 32 * i
           : How == along_rows ? (thread % 4 + 4 * i) * 8
                               : thread % Rows;
  }
  static FUNCTION int depth_of(int i) {
    const int thread = threadIdx.x;
    return How == along_depth  ? thread % 8 * chunk_elements
           : How == along_rows ? thread / 4
                               : (thread / Rows * chunks + i) * chunk_elements;
  }

  // The swizzles put the eight chunks of each store phase, and of each ldmatrix, in distinct banks.
  static FUNCTION u32 chunk_offset(int row, int depth) {
    if (How != along_rows) return row * 128 + (depth / chunk_elements ^ row % 8) * 16;
    return depth * Rows * 2 + (row / 8 ^ (depth % 2 * 4 | depth / 2 % 4)) * 16;
  }

  // Past the edge it repeats the last rows, whose sums are never stored.
  FUNCTION Loader(const Shape* s, const Element* group, index_t first_row) : elements(group) {
    const index_t last = Operand::rows(s) - (How == along_rows ? 8 : 1);
    UNROLL for (int i = 0; i < (How == gathered ? 1 : chunks); ++i) {
      rows[i] = Operand::row(s, least(first_row + row_of(i), last));
    }
  }

  FUNCTION void copy(const Shape* s, u32 slice, index_t first, index_t end) const {
    const Part depth = Operand::depth(s, first + depth_of(0));
    UNROLL for (int i = 0; i < chunks; ++i) {
      const bool exists =
          first + depth_of(0) < end && (!Operand::has_window || is_inside(s, rows[i], depth));
      const u32 to = slice + chunk_offset(row_of(i), depth_of(0));
      if (ZERO_POINTS && !exists) {
        const u32 zeros = Operand::real_zero(s) * 0x01010101;
        asm volatile("st.shared.v4.b32 [%0], {%1, %1, %1, %1};" ::"r"(to), "r"(zeros) : "memory");
      } else {
        const Element* from = elements + (exists ? rows[i].offset + depth.offset : 0);
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from),
                     "r"(exists ? 16 : 0)
                     : "memory");
      }
    }
  }

  // A warp's threads differ only in their rows, so each lane decodes one depth for them all.
  FUNCTION void gather(const Shape* s, u32 slice, index_t first, index_t end) const {
    UNROLL for (int i = 0; i < chunks; ++i) {
      const index_t start = first + depth_of(i);
      const Part own = Operand::depth(s, start + threadIdx.x % chunk_elements);
      u32 words[4] = {};
      UNROLL for (int k = 0; k < chunk_elements; ++k) {
        Part depth = {__shfl_sync(~0u, own.offset, k)};
        if (Operand::has_window)
          FOR_WINDOW(axis) depth.at[axis] = __shfl_sync(~0u, own.at[axis], k);
        u32 bits = Operand::real_zero(s);
        if (start + k < end && (!Operand::has_window || is_inside(s, rows[0], depth))) {
          const Element* from = elements + (rows[0].offset + depth.offset);
          bits = sizeof(Element) == 1   ? *(const u8*)from
                 : sizeof(Element) == 2 ? *(const u16*)from
                                        : *(const u32*)from;
        }
        words[k * sizeof(Element) / 4] |= bits << k * sizeof(Element) % 4 * 8;
      }
      asm volatile("st.shared.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(
                       slice + chunk_offset(row_of(i), depth_of(i))),
                   "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
                   : "memory");
    }
  }

  // Fills `slice` from the depth `first`, with real zeros from `end` on.
  FUNCTION void fetch(const Shape* s, u32 slice, index_t first, index_t end) const {
    How == gathered ? gather(s, slice, first, end) : copy(s, slice, first, end);
  }

  // Sixteen rows of one of the slice's four steps: low rows and high rows at the step's first 16
  // bytes, then both at its last 16.
  static FUNCTION void read(u32 (&fragment)[4], u32 slice, int row, int step) {
    const int lane = threadIdx.x % 32;
    const int depth = (2 * step + lane / 16) * chunk_elements;
    if (How == along_rows) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                   : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
                   : "r"(slice + chunk_offset(row + (lane & 8), depth + lane % 8)));
    } else {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                   : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
                   : "r"(slice + chunk_offset(row + lane % 16, depth)));
    }
  }
};
