// What warpgroups with different roles need: registers of their own, and barriers among a few.

// A warpgroup gives registers to the block's pool, or takes them from it.
template <int Count>
FUNCTION void shrink_registers_to() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}
template <int Count>
FUNCTION void grow_registers_to() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count));
}

// A block has 16 named barriers, of which __syncthreads takes the first. One opens when `threads`
// have come to it, to wait or only to arrive.
FUNCTION void named_barrier_wait(u32 name, u32 threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(name), "r"(threads) : "memory");
}
FUNCTION void named_barrier_arrive(u32 name, u32 threads) {
  asm volatile("bar.arrive %0, %1;" ::"r"(name), "r"(threads) : "memory");
}
