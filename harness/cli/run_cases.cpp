// The commands that run cases: refuse bad input, run, and write what was asked for.
#include <unistd.h>

#include <filesystem>
#include <set>
#include <system_error>

#include "assay/files.hpp"
#include "harness/bench/bench.hpp"
#include "harness/cli/commands.hpp"
#include "harness/report/console.hpp"
#include "harness/report/json_report.hpp"
#include "harness/runner/suite.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::cli {
namespace {

namespace fs = std::filesystem;

/// Finds out now, not after an hour's run, and leaves the path untouched.
void check_writable(const std::string& file) {
  if (file.empty()) return;
  const auto refuse_file = [&](int cause) {
    fail(Status::invalid_argument, "cannot write ", file, ": ",
         std::generic_category().message(cause));
  };
  std::error_code missing;
  const fs::file_status status = fs::status(file, missing);
  if (is_directory(status)) refuse_file(EISDIR);
  if (exists(status) && ::access(file.c_str(), W_OK) != 0) refuse_file(errno);
  if (exists(status) && !is_regular_file(status)) return;
  // A regular file is replaced by a new one in its folder.
  const fs::path target = exists(status) ? fs::canonical(file) : fs::absolute(file);
  std::string probe = target.string() + ".XXXXXX";
  if (!Descriptor(::mkstemp(probe.data()))) refuse_file(errno);
  ::unlink(probe.c_str());
}

/// Refuses outputs that cannot be written or would replace another file of the run, and tuning
/// files that cannot be read.
void check_files(const Arguments& arguments, const std::vector<harness::Case>& cases,
                 const std::string& benchmark_output) {
  const std::string& tuning_input = arguments.run.options.tuning_file;
  std::set<std::string> inputs{tuning_input};
  for (const harness::Case& spec_case : cases) inputs.insert(*spec_case.position.file);
  std::set<fs::path> taken;
  std::error_code not_a_file;
  for (const std::string& input : inputs) taken.insert(fs::canonical(input, not_a_file));

  for (const std::string& output :
       {arguments.tuning_output, arguments.json_file, benchmark_output}) {
    check_writable(output);
    if (output.empty() || fs::is_other(output)) continue;
    if (!taken.insert(fs::weakly_canonical(fs::absolute(output), not_a_file)).second) {
      fail(Status::invalid_argument, "cannot write ", output,
           ": this command also uses it for something else");
    }
  }
  if (!tuning_input.empty()) read_tuning_file(tuning_input);
  if (fs::exists(arguments.tuning_output)) read_tuning_file(arguments.tuning_output);
}

void store_tuning(const harness::Results& results, const std::string& file, std::FILE* out) {
  const std::vector<TuningEntry> entries = harness::tuning_entries(results);
  if (entries.empty()) return;
  merge_into_tuning_file(file, entries);
  std::fputs(
      concat("stored the fastest for ", entries.size(), " of the results in ", file, "\n").c_str(),
      out);
}

}  // namespace

int run_cases(Arguments arguments) {
  harness::RunDescription& run = arguments.run;
  harness::BenchmarkDriver driver(arguments.benchmark_flags);
  const harness::SelectedCases selected = load_selected_cases(arguments);
  run.large_left_out = selected.large_left_out;
  check_files(arguments, selected.cases, driver.output_file());

  harness::catch_interrupts();
  harness::Backends backends = harness::open_backends(run.options);
  harness::Bench bench(backends, run.options, driver, run.warm);
  const bool stdout_is_taken = driver.takes_stdout() || arguments.json_file == "/dev/stdout";
  std::FILE* out = stdout_is_taken ? stderr : stdout;
  harness::Console console(out, run, backends, selected.cases.size(), arguments.quiet);

  const harness::Results results =
      harness::run_suite(selected.cases, backends, [&](const harness::Case& spec_case) {
        console.begin_case(spec_case);
        harness::Results of_case = run.command == "bench" ? bench.bench_case(spec_case)
                                   : run.command == "tune"
                                       ? bench.tune_case(spec_case)
                                       : harness::check_case(spec_case, backends, run.options);
        console.end_case(of_case);
        return of_case;
      });

  console.summarize(results);
  if (!arguments.json_file.empty()) {
    write_file_atomically(arguments.json_file, harness::results_json(results, backends, run));
  }
  if (run.command == "tune") store_tuning(results, arguments.tuning_output, out);
  driver.finish();
  return harness::exit_status_of(results, backends, run.options);
}

}  // namespace assay::cli
