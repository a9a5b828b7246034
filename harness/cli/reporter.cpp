#include "harness/cli/reporter.hpp"

#include "assay/files.hpp"
#include "harness/report/dump.hpp"
#include "harness/report/json_report.hpp"
#include "harness/report/trace.hpp"
#include "harness/runner/suite.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::cli {

Reporter::Reporter(const Arguments& arguments, harness::Backends& backends, size_t case_count,
                   bool stdout_is_taken)
    : arguments_(&arguments),
      backends_(&backends),
      out_(stdout_is_taken || arguments.json_file == "/dev/stdout" ||
                   arguments.trace_file == "/dev/stdout"
               ? stderr
               : stdout),
      console_(out_, arguments.run, backends, case_count, arguments.quiet) {}

void Reporter::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const harness::Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    std::fputs(concat("assay: ", error.what(), "\n").c_str(), stderr);
    had_trouble_ = true;
  }
}

harness::Results Reporter::run(
    const std::vector<harness::Case>& cases,
    const std::function<harness::Results(const harness::Case&)>& run_case) {
  return harness::run_suite(cases, *backends_, [&](const harness::Case& spec_case) {
    harness::Results of_case;
    if (!had_trouble_) {
      guarded([&] {
        console_.begin_case(spec_case);
        of_case = run_case(spec_case);
      });
    }
    if (had_trouble_) throw harness::Interrupted();
    console_.end_case(of_case);
    return of_case;
  });
}

void Reporter::finish(const harness::Results& results) {
  const harness::RunDescription& description = arguments_->run;
  console_.summarize(results);
  if (!arguments_->json_file.empty()) {
    guarded([&] {
      write_file_atomically(arguments_->json_file,
                            harness::results_json(results, *backends_, description));
    });
  }
  if (description.options.trace) {
    guarded([&] {
      write_file_atomically(arguments_->trace_file, harness::trace_json(results, *backends_));
    });
  }
}

int Reporter::exit_status(const harness::Results& results) const {
  if (had_trouble_ || harness::has_lost_a_dump()) return bad_input_exit_status;
  return harness::exit_status_of(results, *backends_, arguments_->run.options);
}

}  // namespace assay::cli
