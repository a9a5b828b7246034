// Pushes earlier data out of the cache by reading. Writing would leave dirty lines, and the next
// kernel would pay for their write-back. The buffer holds zeros, so the store never happens.
__kernel void evict_cache(__global uint4* zeros) {
  const uint4 value = zeros[get_global_id(0)];
  if ((value.x | value.y | value.z | value.w) != 0) zeros[0] = value;
}
