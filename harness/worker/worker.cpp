#include "harness/worker/worker.hpp"

#include <cstdio>
#include <mutex>
#include <set>

#include "harness/worker/protocol_wire.hpp"

namespace assay::harness {
namespace {

template <class Request>
constexpr bool needs_the_device_alone =
    std::is_same_v<Request, request::Time> || std::is_same_v<Request, request::TimeSteps> ||
    std::is_same_v<Request, request::MeasureLimit>;

/// Once for all jobs, and all restarts.
void warn_once(const std::string& plugin, const std::string& warning) {
  static std::mutex mutex;
  static std::set<std::string> shown;
  const std::lock_guard lock(mutex);
  const auto [line, is_new] = shown.insert(concat("assay: warning: ", plugin, ": ", warning, "\n"));
  if (is_new) std::fputs(line->c_str(), stderr);
}

}  // namespace

template <class Request>
typename Request::Reply Worker::call(const Request& request, double timeout) {
  std::string message;
  wire::put(message, request::Any(request));
  std::optional<DeviceGate::Pass> pass;
  if (gate_ != nullptr) pass.emplace(*gate_, needs_the_device_alone<Request>);
  try {
    message = process_->exchange(message, timeout);
  } catch (...) {
    process_.reset();
    throw;
  }
  std::string_view reply = message;
  const auto outcome = wire::take<request::Outcome>(reply);
  for (const std::string& warning : outcome.warnings) warn_once(plugin_.name, warning);
  // A CUDA context that has faulted fails every later call, and only a new process is clean.
  if (outcome.status == Status::device_error) process_.reset();
  if (outcome.status != Status::ok) throw Error(outcome.status, outcome.message);
  return wire::take<typename Request::Reply>(reply);
}

Worker::Worker(const std::string& plugin_file, const ImagePair& images, double start_timeout)
    : images_(&images), load_{plugin_file}, start_timeout_(start_timeout) {
  start();
}

void Worker::start() {
  knows_problem_ = false;
  has_timing_data_ = false;
  process_ = std::make_unique<WorkerProcess>(*images_);
  try {
    plugin_ = call(load_, start_timeout_);
    if (device_) call(*device_, start_timeout_);
  } catch (...) {
    process_.reset();
    throw;
  }
}

void Worker::catch_up(double timeout) {
  if (!process_) start();
  if (!knows_problem_ && problem_) call(request::SetProblem{*problem_}, timeout);
  knows_problem_ = true;
}

void Worker::open(const request::OpenDevice& device, DeviceGate& gate) {
  gate_ = &gate;
  if (!process_) start();
  call(device, start_timeout_);
  device_ = device;
}

void Worker::set_problem(const Problem& problem) {
  problem_ = problem;
  knows_problem_ = false;
  has_timing_data_ = false;
}

void Worker::free_buffers() {
  knows_problem_ = false;
  has_timing_data_ = false;
  try {
    if (process_) call(request::FreeBuffers{}, start_timeout_);
  } catch (const std::exception&) {
    stop();
  }
}

void Worker::stop() {
  std::optional<DeviceGate::Pass> pass;
  if (gate_ != nullptr) pass.emplace(*gate_, false);
  process_.reset();
}

std::vector<Algorithm> Worker::algorithms(const Query& query, double timeout) {
  catch_up(timeout);
  return call(request::ListAlgorithms{query}, timeout);
}

request::Execute::Reply Worker::execute(const Algorithm& algorithm, const MemoryMap& memory,
                                        double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  return call(request::Execute{algorithm, memory}, timeout);
}

void Worker::upload_timing_data(const MemoryMap& memory, double timeout) {
  catch_up(timeout);
  if (!has_timing_data_) call(request::Upload{memory}, timeout);
  has_timing_data_ = true;
}

void Worker::prepare_timing(const Algorithm& algorithm, const MemoryMap& memory, double timeout) {
  upload_timing_data(memory, timeout);
  call(request::BuildPlan{algorithm}, timeout);
}

std::vector<Sample> Worker::time(const request::Time& timing, const MemoryMap& memory,
                                 double timeout) {
  upload_timing_data(memory, timeout);
  return call(timing, timeout);
}

host::ArenaLayout Worker::plan_program(const request::PlanProgram& plan, double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  return call(plan, timeout);
}

request::Execute::Reply Worker::execute(const request::ExecuteSteps& steps, double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  return call(steps, timeout);
}

std::vector<Sample> Worker::time(const request::TimeSteps& timing, const MemoryMap& memory,
                                 double timeout) {
  upload_timing_data(memory, timeout);
  return call(timing, timeout);
}

std::vector<std::string> Worker::probe_abi(const request::ProbeAbi& probe, double timeout) {
  catch_up(timeout);
  return call(probe, timeout);
}

std::optional<double> Worker::measure_limit(const request::MeasureLimit& limit, double timeout) {
  catch_up(timeout);
  return call(limit, timeout);
}

}  // namespace assay::harness
