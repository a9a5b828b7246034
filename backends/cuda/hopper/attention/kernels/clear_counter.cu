// Clears the counter of scheduler.cu. The kernel that follows starts as soon as all earlier work
// has ended, and need wait for this one only when it claims its second tiles.

KERNEL(1) clear_counter(BUFFER(u32, counter)) {
  OPEN(u32, counter);
  asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
  *counter = 0;
}
