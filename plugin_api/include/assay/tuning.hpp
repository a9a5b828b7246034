// Tuning files: the fastest algorithm found for each problem on each device.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "assay/algorithm.hpp"

namespace assay {

struct TuningEntry {
  // The key.
  std::string backend;
  std::string device;
  std::string driver;
  std::string problem;  ///< Its canonical_text.

  std::string algorithm;
  std::string library;
  Knobs knobs;
  double time_us = 0;

  bool operator==(const TuningEntry&) const = default;
};

/// Throws an Error if the file is missing, damaged or of a later format version.
std::vector<TuningEntry> read_tuning_file(const std::filesystem::path& path);

/// Adds entries to the file, replacing only those with the same key. Safe against other writers.
/// A file that cannot be read is left as it is, and the Error is passed on.
void merge_into_tuning_file(const std::filesystem::path& path,
                            const std::vector<TuningEntry>& entries);

}  // namespace assay
