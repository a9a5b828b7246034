// How cases are run, as opposed to which.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "assay/algorithm.hpp"

namespace assay::harness {

struct Baseline {
  std::string backend;          ///< A name or a file.
  std::string algorithm = "*";  ///< A glob, or "default".
};

struct RunOptions {
  std::string program = "assay";  ///< As the user would type it, for repro commands.

  std::vector<std::string> backends;  ///< Names or files; empty for the GPU backends.
  std::vector<std::string> devices;   ///< As `choose_devices` takes them.
  std::optional<Baseline> baseline;
  std::optional<uint64_t> jobs;
  std::string cache_directory;
  std::string tuning_file;
  std::optional<uint64_t> workspace_limit;

  std::string algorithm = "*";  ///< A glob, or "default".
  Knobs knobs;
  bool all_knobs = false;
  bool fastest_only = false;  ///< Of own algorithms, `bench` takes the default and the best other.
  bool no_vendor = false;
  bool deterministic = false;

  uint64_t seed = 0;
  std::optional<double> timeout_seconds;
  bool strict = false;

  std::string dump_directory;
  bool trace = false;  ///< Whether results that pass get their `step_seconds`.
};

}  // namespace assay::harness
