// Google Benchmark, for a run that gives one of its flags. It then decides how many samples to
// take, and writes its own report of them. It drives one measurement at a time, on whichever
// device.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "assay/op.hpp"
#include "harness/checks/timing/samples.hpp"

namespace assay::harness {

class BenchmarkDriver {
 public:
  /// `flags` are --benchmark_* arguments. Throws an Error for one that is unknown or bad.
  explicit BenchmarkDriver(const std::vector<std::string>& flags);
  BenchmarkDriver(const BenchmarkDriver&) = delete;
  BenchmarkDriver& operator=(const BenchmarkDriver&) = delete;
  ~BenchmarkDriver();

  /// Takes `iterations` samples, unless the flags ask for others; none if they filter `name` out.
  /// What `sampler` throws is passed on. Any thread may call it.
  std::vector<Sample> measure(const std::string& name, int64_t iterations, const Cost& cost,
                              const Sampler& sampler);

  /// Whether --benchmark_format asks for Google Benchmark's report on stdout.
  bool takes_stdout() const { return !stdout_format_.empty(); }
  /// The file of --benchmark_out, or nothing.
  const std::string& output_file() const { return output_file_; }
  /// These two report the named measurements, in that order.
  void write_output_file(const std::vector<std::string>& names);
  /// Prints if the flags ask for that. Throws an Error if they have left out every measurement.
  void finish(const std::vector<std::string>& names) const;

 private:
  class Collector;
  std::mutex library_mutex_;  ///< The library's list of benchmarks is global.
  std::unique_ptr<Collector> collector_;
  std::vector<std::string> arguments_{"assay"};  ///< The library keeps pointers into them.
  std::string stdout_format_;
  std::string output_file_;
  std::string output_format_ = "json";
  bool is_used_;
  bool has_min_time_ = false;
  size_t timed_ = 0;
  size_t left_out_ = 0;
};

}  // namespace assay::harness
