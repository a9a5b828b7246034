// The backends of a run, each open on one device.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/runner/options.hpp"
#include "harness/worker/worker.hpp"

namespace assay::harness {

struct Backend {
  std::string argument;  ///< As --backend takes it.
  std::string label;     ///< In results: the plugin's name, or `argument` if another has that name.
  uint32_t device_index = 0;
  DeviceInfo device;
  std::unique_ptr<Worker> worker;
};

struct LeftOutBackend {
  std::string name;
  std::string reason;
};

struct Backends {
  std::unique_ptr<ImagePair> images = std::make_unique<ImagePair>();
  std::vector<Backend> open;
  std::vector<LeftOutBackend> left_out;
};

/// Loads a plugin in a worker. Throws Status::unavailable with the reason.
std::unique_ptr<Worker> load_backend(const std::string& name_or_file, const ImagePair& images,
                                     const RunOptions& options);

/// Throws Status::unavailable if a named backend cannot be used, or none of the default ones.
Backends open_backends(const RunOptions& options);

/// `wanted` is an index or part of a name; if it is empty, a GPU comes before a CPU.
uint32_t choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted);

}  // namespace assay::harness
