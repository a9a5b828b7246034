#include "harness/fuzz/finding.hpp"

#include "assay/files.hpp"
#include "harness/cases/file_name.hpp"
#include "harness/cases/writer.hpp"
#include "harness/checks/clean_up.hpp"
#include "harness/checks/listing.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/repro.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/executor/stopwatch.hpp"
#include "harness/fuzz/shrink.hpp"

namespace assay::harness {
namespace {

constexpr double most_shrinking_seconds = 120;

/// The result of the same algorithm on another case, if it ends in the same way.
std::optional<Candidate> same_failure(const Candidate& failure, const Case& other,
                                      Backends& backends, RunOptions options) {
  if (failure.algorithm) options.algorithm = failure.algorithm->name;
  Candidates candidates = list_candidates(other, *failure.backend, options, false);
  // A small case has another best guess, and the fault may lie in the knobs of the large one.
  if (failure.algorithm && candidates.front().algorithm &&
      candidates.front().algorithm->knobs != failure.algorithm->knobs) {
    for (const Candidate& setting : knob_settings(candidates.front(), options)) {
      if (setting.algorithm && setting.algorithm->knobs == failure.algorithm->knobs) {
        candidates.insert(candidates.begin(), setting);
      }
    }
  }
  OpCheck(other, backends, options).check(candidates);
  clean_up(candidates, backends, options);
  for (const Candidate& candidate : candidates) {
    const bool is_same = candidate.result.status == failure.result.status &&
                         candidate.algorithm.has_value() == failure.algorithm.has_value();
    if (is_same) return candidate;
  }
  return std::nullopt;
}

void save_finding(Candidate& candidate, Case& shrunk, const RunOptions& options,
                  const std::filesystem::path& folder) {
  std::string name =
      concat(shrunk.id.substr(shrunk.id.find('/') + 1), "-", candidate.backend->label,
             candidate.algorithm ? "-" + candidate.algorithm->name : "");
  std::ranges::replace(name, '/', '-');
  std::ranges::replace(name, '_', '-');
  // An earlier finding may be among this run's specs.
  std::filesystem::path file = folder / (safe_file_name(name) + ".yaml");
  std::error_code unreadable;
  for (int copy = 2;
       exists(file, unreadable) && !read_file(file).ends_with(spec_text({{keys_of(shrunk)}}));
       ++copy) {
    file = folder / concat(safe_file_name(name), "-", copy, ".yaml");
  }
  const std::string text = spec_text({{keys_of(shrunk)}}, replay_command(file, candidate, options));
  try {
    std::error_code seen_when_writing;
    create_directories(folder, seen_when_writing);
    write_file_atomically(file, text);
    shrunk.position.file = std::make_shared<std::string>(file);
  } catch (const Error& error) {
    candidate.result.message += concat("\n", error.what(), "; it would hold:\n", text);
  }
}

}  // namespace

void shrink_and_save(Candidate& candidate, Backends& backends, const RunOptions& options,
                     const std::filesystem::path& folder) {
  const Case& drawn = *candidate.spec_case;
  const Stopwatch elapsed;
  Case shrunk = drawn;
  try {
    shrink(drawn, [&](const Case& smaller) {
      if (elapsed.seconds() > most_shrinking_seconds) return false;
      if (!has_valid_data(smaller, smaller.data_key(options.seed))) return false;
      const std::optional<Candidate> repeated = same_failure(candidate, smaller, backends, options);
      if (!repeated) return false;
      shrunk = smaller;
      candidate = *repeated;
      return true;
    });
  } catch (const Interrupted&) {
    candidate.result.message += "\nshrinking was interrupted";
  }
  candidate.spec_case = &shrunk;
  save_finding(candidate, shrunk, options, folder);
  candidate.move_to(std::move(shrunk));
}

}  // namespace assay::harness
