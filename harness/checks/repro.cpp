#include "harness/checks/repro.hpp"

#include "harness/executor/python.hpp"
#include "harness/record/printable.hpp"

namespace assay::harness {
namespace {

/// After a space, a value that starts with a dash would be read as another option.
std::string option_text(std::string_view option, const std::string& value) {
  return value.empty() ? "" : concat(" ", option, value[0] == '-' ? "=" : " ", shell_quote(value));
}

std::string as_given(const std::string& path) { return path; }

std::string from_anywhere(const std::string& path) {
  return path.empty() ? path
                      : std::filesystem::weakly_canonical(std::filesystem::absolute(path)).string();
}

/// Never `tune`, which would write to the tuning file.
const char* command_of(const RunOptions& options) {
  return !options.is_timed() ? "run" : options.warm ? "bench --warm" : "bench";
}

/// Those that do not select the case, each after a space.
std::string repro_options(const Candidate& candidate, const RunOptions& options,
                          std::string (*path)(const std::string&)) {
  std::string line;
  const auto add = [&](std::string_view option, const std::string& value) {
    line += option_text(option, value);
  };
  const Backend& backend = *candidate.backend;
  add("--backend", backend.is_installed ? backend.argument : path(backend.argument));
  // A fault may lie in one card of several.
  const bool is_on_a_twin = backend.device_index != backend.device_indices.front();
  if (!options.devices.empty() || (is_on_a_twin && is_failure(candidate.result.status, false))) {
    add("--device", concat(backend.device_index));
  }
  if (candidate.algorithm && candidate.step_algorithms.empty()) {
    add("--algorithm", candidate.algorithm->name);
    add("--knobs", describe(candidate.algorithm->knobs));
  } else {
    if (options.algorithm != "*") add("--algorithm", options.algorithm);
    add("--knobs", describe(options.knobs));
    if (options.all_knobs) line += " --all-knobs";
    if (options.no_vendor || (candidate.algorithm && !candidate.is_vendor()))
      line += " --no-vendor";
    add("--tuning", path(options.tuning_file));
    if (options.deterministic) line += " --deterministic";
  }
  if (options.math) add("--math", to_string(*options.math));
  for (const std::string& output : options.without) add("--without", output);
  add("--seed", concat(options.seed));
  if (options.timeout_seconds) add("--timeout", concat(*options.timeout_seconds));
  if (options.workspace_limit) add("--workspace-limit", concat(*options.workspace_limit));
  add("--cache-dir", path(options.cache_directory));
  if (options.strict) line += " --strict";
  return line;
}

}  // namespace

std::string repro_command(const Candidate& candidate, const RunOptions& options) {
  // No command reaches a function of another process.
  const std::optional<PythonBackend> python = python_backend(candidate.backend->argument);
  if (python && python->caller) return {};
  const Case& spec_case = *candidate.spec_case;
  if (options.command == "fuzz" && spec_case.position.file->empty()) {
    // A drawn case is in no file, and its id ends in its number.
    return concat(shell_quote(options.program), " fuzz", options.selection, " --first ",
                  spec_case.id.substr(spec_case.id.rfind('/') + 1), " --cases 1",
                  repro_options(candidate, options, as_given));
  }
  return concat(
      shell_quote(options.program), " ", command_of(options), " ",
      shell_quote(*spec_case.position.file),
      option_text("--filter", spec_case.parent_id.empty() ? spec_case.id : spec_case.parent_id),
      spec_case.has_tag(abi_tag) ? " --abi" : "",
      spec_case.has_tag(large_tag) ? " --tag large" : "",
      repro_options(candidate, options, as_given));
}

std::string repro_of_run(const Candidate& candidate, const RunOptions& options) {
  return concat(shell_quote(options.program), " ",
                options.command == "fuzz" ? "fuzz" : command_of(options), options.selection,
                repro_options(candidate, options, as_given));
}

std::string replay_command(const std::filesystem::path& spec, const Candidate& candidate,
                           const RunOptions& options) {
  const bool is_on_path = options.program.find('/') == std::string::npos;
  return concat(shell_quote(is_on_path ? options.program : from_anywhere(options.program)), " ",
                command_of(options), " ", shell_quote(from_anywhere(spec)),
                repro_options(candidate, options, from_anywhere));
}

}  // namespace assay::harness
