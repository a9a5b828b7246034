#include "harness/runner/backends.hpp"

#include <algorithm>

#include "harness/runner/installation.hpp"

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

Backend open_backend(const std::string& argument, const ImagePair& images,
                     const RunOptions& options) {
  Backend backend{.argument = argument, .worker = load_backend(argument, images, options)};
  const PluginInfo& plugin = backend.worker->plugin();
  backend.label = plugin.name;
  backend.device_index = choose_device(plugin.devices, options.device);
  backend.device = plugin.devices[backend.device_index];
  or_unavailable([&] {
    backend.worker->open({backend.device_index, options.cache_directory, options.tuning_file,
                          options.workspace_limit});
  });
  return backend;
}

}  // namespace

uint32_t choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted) {
  if (devices.empty()) fail(Status::unavailable, "it lists no device");
  if (wanted.empty()) {
    const auto gpu = std::ranges::find(devices, DeviceKind::gpu, &DeviceInfo::kind);
    return gpu == devices.end() ? 0 : gpu - devices.begin();
  }
  // One or two digits are an index; more are part of a name, as in 4090.
  const bool is_index =
      wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  std::vector<std::string> choices;
  for (uint32_t index = 0; index < devices.size(); ++index) {
    const std::string& name = devices[index].name;
    const bool is_wanted = is_index ? std::stoul(wanted) == index
                                    : lowercase(name).find(lowercase(wanted)) != std::string::npos;
    if (is_wanted) return index;
    choices.push_back(concat(index, " (", name, ")"));
  }
  fail(Status::unavailable, "it has no device '", wanted, "'; expected one of: ", join(choices));
}

std::unique_ptr<Worker> load_backend(const std::string& name_or_file, const ImagePair& images,
                                     const RunOptions& options) {
  // A limit that suits one small kernel is too short for a driver to start in.
  const double start_timeout = std::max(options.timeout_seconds.value_or(60), 10.0);
  const std::string file = plugin_file(name_or_file);
  return or_unavailable([&] { return std::make_unique<Worker>(file, images, start_timeout); });
}

Backends open_backends(const RunOptions& options) {
  const bool named = !options.backends.empty();
  const auto arguments = named ? options.backends : std::vector<std::string>{"opencl", "cuda"};
  Backends backends;
  std::string reasons;
  for (const std::string& argument : arguments) {
    if (std::ranges::count(backends.open, argument, &Backend::argument) > 0) continue;
    try {
      Backend backend = open_backend(argument, *backends.images, options);
      if (std::ranges::count(backends.open, backend.label, &Backend::label) > 0) {
        backend.label = argument;
      }
      backends.open.push_back(std::move(backend));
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
  return backends;
}

}  // namespace assay::harness
