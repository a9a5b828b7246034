// The backends of one job, each open on one device.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/executor/devices.hpp"
#include "harness/executor/measured_limits.hpp"
#include "harness/executor/worker.hpp"
#include "harness/record/run.hpp"

namespace assay::harness {

struct Baseline {
  std::string backend;          ///< A name or a file.
  std::string algorithm = "*";  ///< A glob, or "default".
};

struct BackendOptions {
  std::filesystem::path worker_program;  ///< One that calls `serve_if_worker`.
  std::filesystem::path plugin_folder;   ///< Of the backends that are given by name.
  std::vector<std::string> backends;     ///< Names or files; empty for the GPU backends.
  std::vector<std::string> devices;      ///< As `choose_devices` takes them.
  std::optional<Baseline> baseline;
  std::string cache_directory;
  std::string tuning_file;
  std::optional<uint64_t> workspace_limit;
  std::optional<double> timeout_seconds;
};

/// Each job has its own, so it is the label that tells whether two results are of one backend.
struct Backend {
  std::string argument;  ///< As --backend takes it.
  std::string file;      ///< What its workers load. A source file is built once for all jobs.
  std::string label;     ///< In results: the plugin's name, or `argument` if another has that name.
  std::string plugin_hash;    ///< Of its file. Only the first job has it.
  bool is_installed = false;  ///< So `argument` is a name, and no path.
  bool is_baseline = false;
  std::vector<uint32_t> device_indices;  ///< Of all jobs, which take them in turn.
  uint32_t device_index = 0;
  DeviceInfo device;
  DeviceSlot slot = host_slot;
  std::unique_ptr<Worker> worker;
  std::shared_ptr<MeasuredLimits> limits = std::make_shared<MeasuredLimits>();
  Gate* gate = nullptr;  ///< Its job's.
};

struct Backends {
  std::unique_ptr<ImagePair> images = std::make_unique<ImagePair>();
  std::vector<Backend> open;  ///< The baseline, if there is one, is last.
  std::vector<LeftOutRecord> left_out;

  void stop_workers() const {
    for (const Backend& backend : open) backend.worker->stop();
  }
};

/// Loads a plugin in a worker. Throws Status::unavailable with the reason.
std::unique_ptr<Worker> load_backend(const std::string& name_or_file, const ImagePair& images,
                                     const BackendOptions& options);

/// Throws Status::unavailable if a named backend cannot be used, or none of the default ones.
Backends open_backends(const BackendOptions& options, Gate& gate);
/// The same backends for a further job, on that job's devices. Throws Status::unavailable.
Backends open_backends_like(const Backends& first, size_t job, const BackendOptions& options,
                            Gate& gate);

}  // namespace assay::harness
