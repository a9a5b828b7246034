// It is only built, to see whether a work-group can have BYTES of shared memory.
__kernel void hold_shared(__global int* places) {
  volatile __local char bytes[BYTES];
  bytes[places[0]] = 1;
  places[0] = bytes[places[1]];
}
