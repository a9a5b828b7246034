// How the kernels on mma.sync lay out tiles of 16-bit lines in shared memory.

#include "backends/common/dialect/warp_matrix.cl"

// The bytes of a line. An odd number of chunks spreads a matrix over the banks.
#define PITCH(size) (2 * (size) + 16)

#define lane_id() ((u32)local_id() % 32)

// A lane's offset for load_matrices in a block of 16 lines by 16 elements. The first gives a left
// factor, or transposed a right one whose sums run over the lines. The second gives a right factor
// whose sums run along the lines.
#define DOWN_THEN_ACROSS(size) (lane_id() % 16 * PITCH(size) + lane_id() / 16 * 16)
#define ACROSS_THEN_DOWN(size) \
  ((lane_id() / 16 * 8 + lane_id() % 8) * PITCH(size) + lane_id() / 8 % 2 * 16)
