// The files of --dump: a result's tensors, and a spec that replays them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// A failed write is printed and does not stop the run, whose verdicts matter more.
bool has_lost_a_dump();

class Dump {
 public:
  /// Nothing without --dump, or for a result that has no algorithm.
  static std::optional<Dump> of(const Candidate& candidate, const RunOptions& options);

  /// Writes NAME`suffix`.npy, and returns that name.
  std::string tensor(const Tensor& tensor, const std::string& suffix,
                     const reference::Array& values) const;
  /// Writes the inputs, any stated results, and the case as a spec that reads them. Returns the
  /// spec's path.
  std::string replay(const reference::Inputs& inputs) const;
  /// The same, with what the kernel gave, if it got so far, and what the reference gives.
  std::string failure(const reference::Inputs& inputs,
                      const std::vector<reference::Array>& got) const;

 private:
  Dump(const Case& spec_case, std::filesystem::path folder, std::string command)
      : case_(&spec_case), folder_(std::move(folder)), command_(std::move(command)) {}
  void write(const std::string& name, std::string_view content) const;

  const Case* case_;
  std::filesystem::path folder_;
  std::string command_;  ///< That replays it.
};

}  // namespace assay::harness
