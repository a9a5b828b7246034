// How cases are run, as opposed to which.
#pragma once

#include <cstdint>
#include <string>

#include "assay/algorithm.hpp"
#include "harness/executor/backends.hpp"

namespace assay::harness {

struct RunOptions : BackendOptions {
  // As the user would type them, for repro commands.
  std::string program = "assay";
  std::string command = "run";
  std::string selection;  ///< The arguments that select cases, or what `fuzz` draws near, quoted.

  std::string algorithm = "*";  ///< A glob, or "default".
  Knobs knobs;
  bool all_knobs = false;
  bool fastest_only = false;  ///< Of own algorithms, `bench` takes the default and the best other.
  bool no_vendor = false;
  bool deterministic = false;

  std::optional<Math> math;          ///< Has replaced that of every case.
  std::vector<std::string> without;  ///< Optional outputs that the cases have lost.
  uint64_t seed = 0;
  bool strict = false;
  bool warm = false;  ///< The device's cache is not flushed between samples.

  std::string dump_directory;
  bool trace = false;  ///< Whether results that pass get their `trace`.

  bool is_timed() const { return command == "bench" || command == "tune"; }
};

}  // namespace assay::harness
