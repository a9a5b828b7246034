// Makes the default stream of a CUDA device stand for all of its streams.
#pragma once

namespace assay::python {

/// While it lives, the device's primary context, which PyTorch uses too, is current.
class AllStreams {
 public:
  explicit AllStreams(int device_index);
  AllStreams(const AllStreams&) = delete;
  AllStreams& operator=(const AllStreams&) = delete;
  ~AllStreams();

  /// Later work on any stream waits for what the default stream has now.
  void fork() const;
  /// Later work on the default stream waits for what any stream has now.
  void join() const;
  /// Throws Status::device_error if a kernel has faulted.
  void synchronize() const;

 private:
  int device_ = 0;
  void* context_ = nullptr;
  void* earlier_context_ = nullptr;
  void* forked_ = nullptr;
  void* joined_ = nullptr;
};

}  // namespace assay::python
