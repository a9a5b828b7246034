// assay run --op add --backend add_opencl.cpp
#include <assay/launch_opencl.hpp>

// Each operand arrives as a buffer and an offset in bytes, since a cl_mem has no arithmetic.
constexpr const char* source = R"(
__kernel void add(__global const float* a, ulong a_offset, __global const float* b, ulong b_offset,
                  __global float* y, ulong y_offset, long count) {
  const long i = get_global_id(0);
  if (i < count) y[y_offset / 4 + i] = a[a_offset / 4 + i] + b[b_offset / 4 + i];
})";

auto add(assay::Call& call) {
  const auto a = call.input<float>("a"), b = call.input<float>("b");
  const auto y = call.output<float>("y");
  call.require(a.shape == b.shape, "a and b of one shape");
  const assay::CompiledKernel kernel(call, source, "add");
  const size_t items = assay::round_up(y.element_count(), 64);
  return [=] { kernel({.global = {items}, .local = {64}}, a, b, y, y.element_count()); };
}
ASSAY_LAUNCH("add", add);
