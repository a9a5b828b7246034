#include "harness/executor/backends.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/executor/plugin_files.hpp"
#include "harness/executor/python.hpp"
#include "harness/executor/source_plugin.hpp"

namespace assay::harness {
namespace {

/// Whatever keeps a plugin from starting, a crash included, makes it unavailable.
template <class Step>
auto or_unavailable(Step step) {
  try {
    return step();
  } catch (const std::runtime_error& error) {
    fail(Status::unavailable, error.what());
  }
}

std::filesystem::path file_to_load(const std::string& argument, const BackendOptions& options) {
  if (python_backend(argument)) return argument;
  if (!is_source_file(argument)) return plugin_file(argument, options.plugin_folder);
  const std::filesystem::path installation = options.plugin_folder.parent_path().parent_path();
  return build_source_plugin(argument, installation, options.cache_directory);
}

std::unique_ptr<Worker> load_python(const std::string& argument, const PythonBackend& python,
                                    const ImagePair& images, const BackendOptions& options) {
  // Importing a file may compile a whole extension.
  const double start_timeout = std::max(options.timeout_seconds.value_or(600), 60.0);
  const std::vector<std::string> words = python_command("assay._worker");
  try {
    return std::make_unique<Worker>(WorkerCommand{words.front(), words, python.caller}, argument,
                                    images, start_timeout);
  } catch (const WorkerCrashed& crash) {
    fail(Status::unavailable, crash.what(), "; ", words.front(),
         " needs the package assay-kernels, and ASSAY_PYTHON names another Python");
  }
}

void open_device(Backend& backend, size_t job, const BackendOptions& options) {
  const std::vector<DeviceInfo>& devices = backend.worker->plugin().devices;
  backend.device_index = backend.device_indices[job % backend.device_indices.size()];
  if (backend.device_index >= devices.size()) {
    fail(Status::unavailable, "it no longer lists device ", backend.device_index);
  }
  backend.device = devices[backend.device_index];
  backend.slot = slot_of(devices, backend.device_index);
  or_unavailable([&] {
    backend.worker->open({backend.device_index, options.cache_directory, options.tuning_file,
                          options.workspace_limit},
                         *backend.gate);
  });
}

/// Plugins number their devices differently, so the baseline finds its rival's by name.
std::vector<uint32_t> devices_like(const Backend& rival, const std::vector<DeviceInfo>& devices) {
  const std::vector<DeviceInfo>& rivals = rival.worker->plugin().devices;
  std::vector<uint32_t> chosen;
  for (const uint32_t wanted : rival.device_indices) {
    for (uint32_t index = 0; index < devices.size(); ++index) {
      if (devices[index].name == rivals[wanted].name &&
          slot_of(devices, index) == slot_of(rivals, wanted)) {
        chosen.push_back(index);
        break;
      }
    }
  }
  return chosen;
}

void add_backend(Backends& backends, const std::string& argument, bool is_baseline,
                 const BackendOptions& options, Gate& gate) {
  const std::filesystem::path file = file_to_load(argument, options);
  const std::optional<PythonBackend> python = python_backend(argument);
  const std::filesystem::path code = python ? python->file : file;
  Backend backend{
      .argument = argument,
      .file = file,
      .is_installed =
          code.empty() || std::ranges::count(known_backends(options.plugin_folder), argument) > 0,
      .is_baseline = is_baseline,
      .worker = load_backend(file, *backends.images, options),
      .gate = &gate};
  const PluginInfo& plugin = backend.worker->plugin();
  backend.label = plugin.name;
  backend.plugin_hash =
      hex(std::hash<std::string>()(code.empty() ? plugin.version : read_file(code)));
  if (std::ranges::count(backends.open, backend.label, &Backend::label) > 0) {
    backend.label = is_baseline ? "baseline:" + plugin.name : argument;
  }
  if (is_baseline) backend.device_indices = devices_like(backends.open.front(), plugin.devices);
  if (backend.device_indices.empty()) {
    backend.device_indices = choose_devices(plugin.devices, options.devices);
  }
  open_device(backend, 0, options);
  backends.open.push_back(std::move(backend));
}

void add_baseline(Backends& backends, const std::string& argument, const BackendOptions& options,
                  Gate& gate) {
  try {
    add_backend(backends, argument, true, options, gate);
  } catch (const Error& error) {
    fail(error.status(), "the baseline ", argument, " is unavailable: ", error.what());
  }
}

}  // namespace

std::unique_ptr<Worker> load_backend(const std::string& name_or_file, const ImagePair& images,
                                     const BackendOptions& options) {
  if (const std::optional<PythonBackend> python = python_backend(name_or_file)) {
    return or_unavailable([&] { return load_python(name_or_file, *python, images, options); });
  }
  // A limit that suits one small kernel is too short for a driver to start in.
  const double start_timeout = std::max(options.timeout_seconds.value_or(60), 10.0);
  const std::string file = file_to_load(name_or_file, options);
  return or_unavailable([&] {
    return std::make_unique<Worker>(WorkerCommand{options.worker_program}, file, images,
                                    start_timeout);
  });
}

Backends open_backends(const BackendOptions& options, Gate& gate) {
  const bool named = !options.backends.empty();
  const auto arguments = named ? options.backends : std::vector<std::string>{"opencl", "cuda"};
  Backends backends;
  std::string reasons;
  for (const std::string& argument : arguments) {
    if (std::ranges::count(backends.open, argument, &Backend::argument) > 0) continue;
    try {
      add_backend(backends, argument, false, options, gate);
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      if (named) {
        fail(Status::unavailable, "the backend ", argument, " is unavailable: ", error.what());
      }
      backends.left_out.push_back({argument, error.what()});
      reasons += concat("\n  ", argument, ": ", error.what());
    }
  }
  if (backends.open.empty()) {
    fail(Status::unavailable, "no backend is available (--backend reference needs no device)",
         reasons);
  }
  if (options.baseline) add_baseline(backends, options.baseline->backend, options, gate);
  return backends;
}

Backends open_backends_like(const Backends& first, size_t job, const BackendOptions& options,
                            Gate& gate) {
  Backends backends;
  for (const Backend& model : first.open) {
    Backend backend{.argument = model.argument,
                    .file = model.file,
                    .label = model.label,
                    .is_installed = model.is_installed,
                    .is_baseline = model.is_baseline,
                    .device_indices = model.device_indices,
                    .worker = load_backend(model.file, *backends.images, options),
                    .limits = model.limits,
                    .gate = &gate};
    open_device(backend, job, options);
    backends.open.push_back(std::move(backend));
  }
  return backends;
}

}  // namespace assay::harness
