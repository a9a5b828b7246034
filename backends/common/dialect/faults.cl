// Reporting bad data to the host. A kernel declares BUFFER(Fault, fault), bound to fault_place().

#include "backends/common/dialect/numbers.cl"

// The ABI's statuses.
#define INDEX_OUT_OF_RANGE 6
#define INVALID_LENGTHS 7

typedef struct {
  i32 status;  // 0 until there is a fault.
  i64 value, lowest, highest;
} Fault;

#ifdef __OPENCL_VERSION__
#define CLAIM_FAULT(fault, code) (atomic_cmpxchg(&(fault)->status, 0, code) == 0)
#else
#define CLAIM_FAULT(fault, code) (atomicCAS(&(fault)->status, 0, code) == 0)
#endif

// Only the first fault since the host last looked is kept.
FUNCTION void record_fault(GLOBAL Fault* fault, i32 status, i64 value, i64 lowest, i64 highest) {
  if (!CLAIM_FAULT(fault, status)) return;
  fault->value = value;
  fault->lowest = lowest;
  fault->highest = highest;
}

// Counts a negative index from the end. The result is below `extent` only if the index is in range.
// The sign comes from a shift, since on Mesa 22 an int that was widened is never below zero.
FUNCTION u64 from_start(i64 index, index_t extent) {
  return (u64)index + (u64)(extent & index >> 63);
}

// As from_start, but an index out of range is recorded, and gives -1.
FUNCTION index_t checked_index(GLOBAL Fault* fault, i64 index, index_t extent) {
  if (from_start(index, extent) < (u64)extent) return (index_t)from_start(index, extent);
  record_fault(fault, INDEX_OUT_OF_RANGE, index, -extent, extent - 1);
  return -1;
}

// The same, where a negative index is out of range too.
FUNCTION index_t checked_position(GLOBAL Fault* fault, i64 position, index_t extent) {
  if ((u64)position < (u64)extent) return (index_t)position;
  record_fault(fault, INDEX_OUT_OF_RANGE, position, 0, extent - 1);
  return -1;
}
