// Listing and running cases through the command line, which every later release keeps.
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>

#include "assay/files.hpp"
#include "assay/gtest_suite.hpp"
#include "assay/host.hpp"
#include "harness/gtest/case_outcome.hpp"
#include "harness/gtest/child_process.hpp"
#include "harness/gtest/test_names.hpp"

namespace assay::gtest {
namespace {

/// Keeps a command line short, and a long suite reporting as it goes.
constexpr size_t max_batch_size = 500;
constexpr int failed_status = 1;
constexpr int unavailable_status = 3;

using Words = std::vector<std::string>;

void add_each(Words& command, const char* option, const Words& values) {
  for (const std::string& value : values) {
    if (!value.empty()) command.push_back(concat(option, "=", value));
  }
}

/// `assay` has one exit status for a missing device and for a file that is no working plugin, and
/// the second must not end in a skip.
bool lacks_device(const Options& options) {
  if (options.backend.find_first_of("/.") == std::string::npos) return true;
  std::optional<host::Plugin> plugin;
  try {
    plugin = host::Plugin::load(options.backend);
    plugin->devices();
    return false;
  } catch (const Error& error) {
    return plugin && error.status() == Status::unavailable;
  }
}

}  // namespace

struct Suite::State {
  std::string program;
  Options options;
  Words ids;
  Words names;
  std::map<size_t, Outcome> waiting;
  std::set<size_t> reported;  ///< In this round of --gtest_repeat.

  Words command(const char* verb, const Words& filters) const {
    Words words{program, verb, options.abi_checks ? "--abi" : "--no-abi"};
    words.insert(words.end(), options.specs.begin(), options.specs.end());
    add_each(words, "--op", options.ops);
    add_each(words, "--tag", options.tags);
    add_each(words, "--dtype", options.dtypes);
    add_each(words, "--filter", filters);
    return words;
  }

  Words run_command(const std::vector<size_t>& batch, const ScratchFile& results) const {
    Words filters;
    for (const size_t test : batch) filters.push_back(ids[test]);
    Words words = command("run", filters);
    add_each(words, "--backend", {options.backend});
    add_each(words, "--device", {options.device});
    add_each(words, "--algorithm", {options.algorithm});
    add_each(words, "--seed", {concat(options.seed)});
    add_each(words, "--known-failures", {options.known_failures});
    add_each(words, "--shard", {"1/1"});  // In a Slurm job array too.
    add_each(words, "--json", {results.path()});
    if (options.no_vendor) words.emplace_back("--no-vendor");
    if (options.strict) words.emplace_back("--strict");
    words.insert(words.end(), options.arguments.begin(), options.arguments.end());
    return words;
  }

  void run_batch(const std::vector<size_t>& batch) {
    const ScratchFile file;
    const FinishedProcess process = run_process(run_command(batch, file));
    const std::string results = read_file(file.path());
    const bool is_unavailable = process.status == unavailable_status;
    Outcome fallback{Outcome::Kind::fail, concat("assay run gave no verdict, and exit status ",
                                                 process.status, "\n", process.err)};
    std::map<std::string, Outcome> outcomes;
    if (!results.empty() && (process.status <= failed_status || is_unavailable)) {
      outcomes = outcomes_in(results, options);
      std::fputs(process.err.c_str(), stderr);  // Warnings, and what the plugin printed.
    } else if (is_unavailable) {
      const bool skips = !options.require_device && lacks_device(options);
      fallback = {skips ? Outcome::Kind::skip : Outcome::Kind::fail, process.err};
    }
    for (const size_t test : batch) {
      const auto found = outcomes.find(ids[test]);
      waiting[test] = found == outcomes.end() ? fallback : found->second;
    }
    // It is no case's fault, and some test must show it.
    const auto shutdown = outcomes.find("abi/shutdown");
    if (shutdown != outcomes.end() && shutdown->second.kind == Outcome::Kind::fail) {
      Outcome& first = waiting[batch.front()];
      first = {Outcome::Kind::fail, first.message + "\n" + shutdown->second.message};
    }
  }
};

Suite::Suite(std::string program, Options options)
    : state_(std::make_shared<State>(State{std::move(program), std::move(options)})) {
  const FinishedProcess listing = run_process(state_->command("list", state_->options.filters));
  if (listing.status != 0) {
    throw std::runtime_error(
        concat("assay list gave exit status ", listing.status, "\n", listing.err));
  }
  std::istringstream lines(listing.out);
  for (std::string id; std::getline(lines, id);) state_->ids.push_back(id);
  state_->names = test_names_of(state_->ids);
}

const std::vector<std::string>& Suite::test_names() const { return state_->names; }

Outcome Suite::run(size_t test, const std::function<bool(size_t)>& is_selected) {
  State& state = *state_;
  if (state.reported.contains(test)) state.reported.clear();
  if (!state.waiting.contains(test)) {
    std::vector<size_t> batch{test};
    for (size_t other = 0; other < state.ids.size() && batch.size() < max_batch_size; ++other) {
      const bool is_due = !state.waiting.contains(other) && !state.reported.contains(other);
      if (other != test && is_due && is_selected(other)) batch.push_back(other);
    }
    state.run_batch(batch);
  }
  state.reported.insert(test);
  return std::move(state.waiting.extract(test).mapped());
}

}  // namespace assay::gtest
