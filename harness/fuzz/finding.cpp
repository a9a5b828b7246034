#include "harness/fuzz/finding.hpp"

#include "assay/files.hpp"
#include "harness/fuzz/shrink.hpp"
#include "harness/report/dump.hpp"
#include "harness/report/repro.hpp"
#include "harness/runner/case_run.hpp"
#include "harness/worker/interrupt.hpp"
#include "harness/worker/stopwatch.hpp"

namespace assay::harness {
namespace {

constexpr double most_shrinking_seconds = 120;

/// The result of the same algorithm on another case, if it ends in the same way.
std::optional<Result> same_failure(const Result& failure, const Case& other, Backends& backends,
                                   RunOptions options) {
  if (failure.algorithm) options.algorithm = failure.algorithm->name;
  const CaseRun run(other, backends, options);
  Results results = run.candidates(*failure.backend, false);
  // A small case has another best guess, and the fault may lie in the knobs of the large one.
  if (failure.algorithm && results.front().algorithm &&
      results.front().algorithm->knobs != failure.algorithm->knobs) {
    for (const Result& setting : run.knob_settings(results.front())) {
      if (setting.algorithm && setting.algorithm->knobs == failure.algorithm->knobs) {
        results.insert(results.begin(), setting);
      }
    }
  }
  run.check(results);
  for (const Result& result : results) {
    const bool is_same = result.verdict == failure.verdict &&
                         result.algorithm.has_value() == failure.algorithm.has_value();
    if (is_same) return result;
  }
  return std::nullopt;
}

void save_finding(Result& result, Case& shrunk, const RunOptions& options,
                  const std::filesystem::path& folder) {
  std::string name = concat(shrunk.id.substr(shrunk.id.find('/') + 1), "-", result.backend->label,
                            result.algorithm ? "-" + result.algorithm->name : "");
  std::ranges::replace(name, '/', '-');
  std::ranges::replace(name, '_', '-');
  name = safe_file_name(name) + ".yaml";
  std::string command = concat("# assay run ", name, repro_options(result, options));
  std::ranges::replace(command, '\n', ' ');
  try {
    std::error_code seen_when_writing;
    create_directories(folder, seen_when_writing);
    write_file_atomically(folder / name, concat(command, "\n", dataless_spec(shrunk)));
    shrunk.position.file = std::make_shared<std::string>(folder / name);
  } catch (const Error& error) {
    result.message += concat("\n", error.what(), "; it would hold:\n", dataless_spec(shrunk));
  }
}

}  // namespace

void shrink_and_save(Result& result, Case& shrunk, Backends& backends, const RunOptions& options,
                     const std::filesystem::path& folder) {
  const Case& drawn = *result.spec_case;
  const Stopwatch elapsed;
  shrunk = drawn;
  try {
    shrink(drawn, [&](const Case& candidate) {
      if (elapsed.seconds() > most_shrinking_seconds) return false;
      if (!has_valid_data(candidate, data_key(candidate, options))) return false;
      const std::optional<Result> repeated = same_failure(result, candidate, backends, options);
      if (!repeated) return false;
      shrunk = candidate;
      result = *repeated;
      return true;
    });
  } catch (const Interrupted&) {
    result.message += "\nshrinking was interrupted";
  }
  result.spec_case = &shrunk;
  save_finding(result, shrunk, options, folder);
}

}  // namespace assay::harness
