// Each run of the library would start its reports afresh, so runs are collected and written once.
#include "harness/checks/timing/benchmark_driver.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <map>
#include <regex>
#include <sstream>
#include <utility>

#include "assay/files.hpp"

namespace assay::harness {
namespace {

/// Keeps one request to a worker short when --benchmark_min_time asks for many iterations.
constexpr int64_t max_samples_per_request = 100;

bool take_flag_value(const std::string& flag, std::string_view name, std::string& value) {
  const std::string prefix = concat("--benchmark_", name, "=");
  if (!flag.starts_with(prefix)) return false;
  value = flag.substr(prefix.size());
  return true;
}

void check_report_format(const std::string& format) {
  if (format == "json" || format == "console") return;
  fail(Status::invalid_argument, unknown_name("benchmark format", format, {"json", "console"}));
}

/// For the values that the library would take, and then time nothing.
void check_flag(const std::string& flag) {
  std::string value;
  if (take_flag_value(flag, "repetitions", value) && std::strtol(value.c_str(), nullptr, 10) < 1) {
    fail(Status::invalid_argument, flag, " is not a positive integer");
  }
  if (flag.starts_with("--benchmark_list_tests")) {
    fail(Status::invalid_argument, "names are known only once a case has run; use `assay list`");
  }
  if (!take_flag_value(flag, "filter", value)) return;
  try {
    const std::regex compiled(value.substr(value.starts_with('-') ? 1 : 0), std::regex::extended);
  } catch (const std::regex_error& error) {
    fail(Status::invalid_argument, flag, " is not a regular expression: ", error.what());
  }
}

std::vector<Sample> take_samples(int64_t count, const Sampler& sampler) {
  std::vector<Sample> samples;
  while (std::ssize(samples) < count) {
    const auto batch = sampler(std::min(count - std::ssize(samples), max_samples_per_request));
    if (batch.empty()) return {};
    samples.insert(samples.end(), batch.begin(), batch.end());
  }
  return samples;
}

}  // namespace

class BenchmarkDriver::Collector : public benchmark::BenchmarkReporter {
 public:
  // A name that --benchmark_filter leaves out is no error here.
  Collector() { SetErrorStream(&discarded_); }

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      // The count differs from run to run, and tools that compare reports match by name.
      runs_[run.run_name.function_name].emplace_back(run).run_name.iterations.clear();
    }
  }
  void forget(const std::string& name) { runs_.erase(name); }

  std::string render(const std::string& format, const std::vector<std::string>& names) const {
    std::vector<Run> runs;
    for (const std::string& name : names) {
      const auto found = runs_.find(name);
      if (found != runs_.end()) runs.insert(runs.end(), found->second.begin(), found->second.end());
    }
    benchmark::JSONReporter json;
    benchmark::ConsoleReporter console(benchmark::ConsoleReporter::OO_Tabular);
    BenchmarkReporter& reporter =
        format == "json" ? static_cast<BenchmarkReporter&>(json) : console;
    Context context;
    context.name_field_width = 0;
    for (const Run& run : runs) {
      context.name_field_width = std::max(context.name_field_width, run.benchmark_name().size());
    }
    std::ostringstream text;
    reporter.SetOutputStream(&text);
    reporter.SetErrorStream(&text);
    reporter.ReportContext(context);
    reporter.ReportRuns(runs);
    reporter.Finalize();
    return text.str();
  }

 private:
  std::ostream discarded_{nullptr};
  std::map<std::string, std::vector<Run>> runs_;
};

BenchmarkDriver::BenchmarkDriver(const std::vector<std::string>& flags)
    : collector_(std::make_unique<Collector>()), is_used_(!flags.empty()) {
  if (!is_used_) return;
  // The library takes its defaults from the environment, where another program's may be set.
  for (const char* setting : {"filter=.", "list_tests=false", "repetitions=1", "out=",
                              "format=console", "out_format=json", "time_unit=us", "color=auto"}) {
    arguments_.push_back(concat("--benchmark_", setting));
  }
  for (const std::string& flag : flags) {
    check_flag(flag);
    has_min_time_ |= flag.starts_with("--benchmark_min_time=");
    if (!take_flag_value(flag, "format", stdout_format_) &&
        !take_flag_value(flag, "out", output_file_) &&
        !take_flag_value(flag, "out_format", output_format_)) {
      arguments_.push_back(flag);
    }
  }
  check_report_format(output_format_);
  if (takes_stdout()) check_report_format(stdout_format_);

  std::vector<char*> pointers(arguments_.size() + 1);
  std::ranges::transform(arguments_, pointers.begin(), [](auto& word) { return word.data(); });
  int unrecognized_end = static_cast<int>(arguments_.size());
  // It would print its usage and exit with 0.
  benchmark::Initialize(&unrecognized_end, pointers.data(), [] {
    fail(Status::invalid_argument,
         "Google Benchmark refuses the value of a --benchmark_ flag; a time unit, for one, is ns, "
         "us, ms or s");
  });
  if (unrecognized_end > 1) {
    fail(Status::invalid_argument, "Google Benchmark does not take ", pointers[1],
         "; its flags are written --benchmark_NAME=VALUE");
  }
}

BenchmarkDriver::~BenchmarkDriver() = default;

std::vector<Sample> BenchmarkDriver::measure(const std::string& name, int64_t iterations,
                                             const Cost& cost, const Sampler& sampler) {
  if (!is_used_) return take_samples(iterations, sampler);

  std::vector<Sample> all_samples;
  std::exception_ptr trouble;
  bool has_failed = false;
  const auto body = [&](benchmark::State& state) {
    std::vector<Sample> samples;
    try {
      // A worker takes them in batches, so that the harness sleeps while they are timed.
      if (!has_failed) samples = take_samples(state.max_iterations, sampler);
    } catch (...) {
      trouble = std::current_exception();
    }
    has_failed = samples.empty();
    if (has_failed) return state.SkipWithError("the plugin failed");
    auto sample = samples.begin();
    for ([[maybe_unused]] const auto iteration : state) state.SetIterationTime(sample++->seconds);
    constexpr auto rate = benchmark::Counter::kIsIterationInvariantRate;
    state.counters["flops_per_second"] = {cost.flops, rate};
    state.counters["bytes_per_second"] = {cost.bytes, rate};
    all_samples.insert(all_samples.end(), samples.begin(), samples.end());
  };

  const std::lock_guard lock(library_mutex_);
  auto* registered = benchmark::RegisterBenchmark(name.c_str(), body);
  registered->UseManualTime();
  if (!has_min_time_) registered->Iterations(iterations);
  collector_->forget(name);
  benchmark::RunSpecifiedBenchmarks(collector_.get());
  benchmark::ClearRegisteredBenchmarks();
  if (trouble) std::rethrow_exception(trouble);
  if (has_failed) return {};
  ++(all_samples.empty() ? left_out_ : timed_);
  return all_samples;
}

void BenchmarkDriver::write_output_file(const std::vector<std::string>& names) {
  const std::lock_guard lock(library_mutex_);
  write_file_atomically(output_file_, collector_->render(output_format_, names));
}

void BenchmarkDriver::finish(const std::vector<std::string>& names) const {
  if (takes_stdout()) std::cout << collector_->render(stdout_format_, names) << std::flush;
  if (left_out_ > 0 && timed_ == 0) {
    fail(Status::invalid_argument,
         "nothing was timed: --benchmark_filter matches no CASE/BACKEND/ALGORITHM/KNOBS");
  }
}

}  // namespace assay::harness
