// Neighbouring work-items write neighbouring bytes, and go on in steps of the whole launch.
__kernel void fill_bytes(__global uchar* buffer, ulong begin, ulong end, uchar value) {
  for (ulong at = begin + get_global_id(0); at < end; at += get_global_size(0)) buffer[at] = value;
}
