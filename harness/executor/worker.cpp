#include "harness/executor/worker.hpp"

#include "harness/executor/protocol_wire.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

template <class Request>
constexpr bool needs_the_device_alone =
    std::is_same_v<Request, request::Time> || std::is_same_v<Request, request::TimeSteps> ||
    std::is_same_v<Request, request::MeasureLimit>;

}  // namespace

template <class Request>
typename Request::Reply Worker::call(const Request& request, double timeout) {
  std::string message;
  wire::put(message, request::Any(request));
  const Gate::Permit permit =
      pass_gate(needs_the_device_alone<Request> ? Gate::Use::timing : Gate::Use::shared);
  try {
    message = process_->exchange(message, timeout);
  } catch (...) {
    process_.reset();
    throw;
  }
  std::string_view reply = message;
  const auto outcome = wire::take<request::Outcome>(reply);
  for (const std::string& warning : outcome.warnings) warn_once(plugin_.name + ": " + warning);
  // A CUDA context that has faulted fails every later call, and only a new process is clean.
  if (outcome.status == Status::device_error) process_.reset();
  if (outcome.status != Status::ok) throw Error(outcome.status, outcome.message);
  return wire::take<typename Request::Reply>(reply);
}

Worker::Worker(std::string program, const std::string& plugin_file, const ImagePair& images,
               double start_timeout)
    : program_(std::move(program)),
      images_(&images),
      load_{plugin_file},
      start_timeout_(start_timeout) {
  start();
}

Gate::Permit Worker::pass_gate(Gate::Use use) const {
  return gate_ == nullptr ? nullptr : gate_->use_device(place_, use);
}

void Worker::start() {
  knows_problem_ = false;
  has_timing_data_ = false;
  process_ = std::make_unique<WorkerProcess>(program_, *images_);
  try {
    PluginInfo plugin = call(load_, start_timeout_);
    if (!device_) plugin_ = std::move(plugin);  // From then on, other threads read it.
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

void Worker::open(const request::OpenDevice& device, Gate& gate) {
  gate_ = &gate;
  place_ = place_of(plugin_.devices, device.index);
  if (!process_) start();
  call(device, start_timeout_);
  device_ = device;
}

void Worker::set_problem(const Problem& problem) {
  if (problem_ == problem) return;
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
  const Gate::Permit permit = pass_gate(Gate::Use::shared);
  process_.reset();
}

std::vector<Algorithm> Worker::algorithms(const Query& query, double timeout) {
  catch_up(timeout);
  return call(request::ListAlgorithms{query}, timeout);
}

request::Execute::Reply Worker::execute(const request::Execute& execute, double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  return call(execute, timeout);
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
