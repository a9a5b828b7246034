// An author's compiled OpenCL kernel, and its launch.
#pragma once

#include <initializer_list>
#include <memory>
#include <type_traits>
#include <vector>

#include "assay/author.hpp"

struct _cl_kernel;  // NOLINT(bugprone-reserved-identifier): a cl_kernel, without OpenCL's headers.

namespace assay::author {

/// Work-items along one to three axes.
struct OpenClGrid {
  std::vector<size_t> global;
  std::vector<size_t> local = {};  ///< Left empty, the driver chooses.
};

/// A shared handle, which several threads may launch at once.
class OpenClKernel {
 public:
  /// Takes over the caller's reference.
  explicit OpenClKernel(_cl_kernel* kernel);

  /// A Binding fills two parameters of the kernel: a __global pointer, and a ulong offset in bytes.
  /// Anything else is passed by value, and must have the size of its parameter.
  template <class... Values>
  void launch(Stream& stream, const OpenClGrid& grid, const Values&... values) const {
    enqueue(stream, grid, {argument(values)...});
  }

 private:
  struct State;
  struct Argument {
    const void* value;
    size_t bytes;
    bool is_binding;
  };

  template <class Value>
  static Argument argument(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    return {&value, sizeof(Value), std::is_same_v<Value, Binding>};
  }
  void enqueue(Stream& stream, const OpenClGrid& grid,
               std::initializer_list<Argument> arguments) const;

  std::shared_ptr<State> state_;
};

}  // namespace assay::author
