// The commands that run cases: refuse bad input, run, and write what was asked for.
#include "assay/files.hpp"
#include "harness/bench/bench.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/report/console.hpp"
#include "harness/report/dump.hpp"
#include "harness/report/json_report.hpp"
#include "harness/report/trace.hpp"
#include "harness/runner/suite.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::cli {
namespace {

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
  const bool stdout_is_taken = driver.takes_stdout() || arguments.json_file == "/dev/stdout" ||
                               arguments.trace_file == "/dev/stdout";
  std::FILE* out = stdout_is_taken ? stderr : stdout;
  harness::Console console(out, run, backends, selected.cases.size(), arguments.quiet);

  // Trouble of the harness's own, such as a full disk, ends the run but loses no other output.
  bool had_trouble = false;
  const auto guarded = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (const harness::Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      std::fputs(concat("assay: ", error.what(), "\n").c_str(), stderr);
      had_trouble = true;
    }
  };
  const auto run_case = [&](const harness::Case& spec_case) {
    if (run.command == "bench") return bench.bench_case(spec_case);
    if (run.command == "tune") return bench.tune_case(spec_case);
    return harness::check_case(spec_case, backends, run.options);
  };
  const harness::Results results =
      harness::run_suite(selected.cases, backends, [&](const harness::Case& spec_case) {
        harness::Results of_case;
        if (!had_trouble) {
          guarded([&] {
            console.begin_case(spec_case);
            of_case = run_case(spec_case);
          });
        }
        if (had_trouble) throw harness::Interrupted();
        console.end_case(of_case);
        return of_case;
      });

  console.summarize(results);
  if (!arguments.json_file.empty()) {
    guarded([&] {
      write_file_atomically(arguments.json_file, harness::results_json(results, backends, run));
    });
  }
  if (run.options.trace) {
    guarded([&] {
      write_file_atomically(arguments.trace_file, harness::trace_json(results, backends));
    });
  }
  if (run.command == "tune") guarded([&] { store_tuning(results, arguments.tuning_output, out); });
  guarded([&] { driver.finish(); });
  if (had_trouble || harness::has_lost_a_dump()) return bad_input_exit_status;
  return harness::exit_status_of(results, backends, run.options);
}

}  // namespace assay::cli
