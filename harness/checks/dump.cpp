#include "harness/checks/dump.hpp"

#include <atomic>
#include <cstdio>

#include "assay/fault.hpp"
#include "assay/files.hpp"
#include "harness/cases/file_name.hpp"
#include "harness/cases/npy.hpp"
#include "harness/cases/writer.hpp"
#include "harness/checks/repro.hpp"

namespace assay::harness {
namespace {

std::atomic<bool> any_dump_failed = false;

}  // namespace

bool has_lost_a_dump() { return any_dump_failed; }

std::optional<Dump> Dump::of(const Candidate& candidate, const RunOptions& options) {
  if (options.dump_directory.empty() || !candidate.algorithm) return std::nullopt;
  const Knobs& knobs = candidate.algorithm->knobs;
  const std::string who = concat(candidate.backend->label, "-", candidate.algorithm->name,
                                 knobs.empty() ? "" : "-", describe(knobs));
  const auto folder = std::filesystem::path(options.dump_directory) /
                      safe_file_name(candidate.spec_case->id) / safe_file_name(who);
  return Dump(*candidate.spec_case, folder,
              replay_command(folder / "replay.yaml", candidate, options));
}

void Dump::write(const std::string& name, std::string_view content) const {
  try {
    std::error_code seen_when_writing;
    create_directories(folder_, seen_when_writing);
    write_file_atomically(folder_ / name, content);
  } catch (const Error& error) {
    std::fputs(concat("assay: ", error.what(), "\n").c_str(), stderr);
    any_dump_failed = true;
  }
}

std::string Dump::tensor(const Tensor& tensor, const std::string& suffix,
                         const reference::Array& values) const {
  std::string name = concat(safe_file_name(tensor.name), suffix, ".npy");
  write(name, npy_content(tensor.shape, values));
  return name;
}

std::string Dump::replay(const reference::Inputs& inputs) const {
  std::vector<std::string> files;
  for (size_t operand = 0; operand < case_->data.size(); ++operand) {
    const Tensor& described = case_->problem.operand(operand);
    const auto& stated = case_->data[operand].values;
    files.push_back(operand < inputs.size() ? tensor(described, "", inputs[operand])
                    : stated                ? tensor(described, ".stated", *stated)
                                            : "");
  }
  write("replay.yaml", spec_text({{keys_of(*case_, files)}}, command_));
  return folder_ / "replay.yaml";
}

std::string Dump::failure(const reference::Inputs& inputs,
                          const std::vector<reference::Array>& got) const {
  const Problem& problem = case_->problem;
  for (size_t output = 0; output < got.size(); ++output) {
    tensor(problem.outputs[output], ".got", got[output]);
  }
  try {
    const auto wanted = case_->oracle().expect(problem, inputs, reference::DataKind::exact);
    for (size_t output = 0; output < wanted.size(); ++output) {
      tensor(problem.outputs[output], ".wanted", wanted[output].ideal);
    }
  } catch (const Error& error) {
    if (!is_data_fault(error.status())) throw;  // Bad indices have no right candidate.
  }
  return replay(inputs);
}

}  // namespace assay::harness
