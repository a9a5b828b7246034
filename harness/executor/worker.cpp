#include "harness/executor/worker.hpp"

#include <algorithm>

#include "harness/executor/protocol_wire.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

template <class Request>
constexpr bool needs_the_device_alone =
    std::is_same_v<Request, request::Time> || std::is_same_v<Request, request::MeasureLimit>;

/// These take seconds of the host and next to nothing of a GPU, so a timing need not wait for them.
template <class Request>
constexpr bool compiles =
    std::is_same_v<Request, request::ListAlgorithms> || std::is_same_v<Request, request::BuildPlan>;

}  // namespace

template <class Request>
typename Request::Reply Worker::call(const Request& request, double timeout) {
  std::string message;
  wire::put(message, request::Any(request));
  Gate::Permit permit;
  if (!compiles<Request> || place_.slot == host_slot) {
    permit = pass_gate(needs_the_device_alone<Request> ? Gate::Use::timing : Gate::Use::shared);
  }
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

Worker::Worker(WorkerCommand command, const std::string& plugin_file, const ImagePair& images,
               double start_timeout)
    : command_(std::move(command)),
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
  process_ = std::make_unique<WorkerProcess>(command_, *images_);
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
  try {
    if (!process_) start();
  } catch (const Error& error) {
    throw WorkerCrashed(concat("the plugin did not start again: ", error.what()));
  }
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

bool Worker::note_plan(const Algorithm& algorithm) {
  holds_nothing_ = false;
  const auto is_same = [&](const Algorithm& known) {
    return known.name == algorithm.name && known.knobs == algorithm.knobs;
  };
  if (std::ranges::any_of(planned_, is_same)) return false;
  planned_.push_back(algorithm);
  return true;
}

void Worker::clean_up(request::CleanUp::Stage stage, const char* entry, double timeout) {
  try {
    if (process_) call(request::CleanUp{stage}, timeout);
  } catch (const WorkerCrashed& crash) {
    throw WorkerCrashed(concat("in ", entry, ", ", crash.what()));
  } catch (const WorkerTimedOut& hang) {
    throw WorkerTimedOut(concat("in ", entry, ", ", hang.what()));
  }
}

void Worker::clean_up(double timeout) {
  planned_.clear();
  has_timing_data_ = false;
  if (std::exchange(holds_nothing_, true)) return;
  clean_up(request::CleanUp::Stage::plans, "destroy_plan", timeout);
  clean_up(request::CleanUp::Stage::buffers, "release", timeout);
}

void Worker::shut_down() {
  clean_up(start_timeout_);
  clean_up(request::CleanUp::Stage::stream, "destroy_stream", start_timeout_);
  clean_up(request::CleanUp::Stage::context, "destroy_context", start_timeout_);
  stop();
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
  if (note_plan(execute.algorithm)) call(request::BuildPlan{execute.algorithm}, timeout);
  return call(execute, timeout);
}

void Worker::upload_timing_data(const MemoryMap& memory, double timeout) {
  catch_up(timeout);
  if (!has_timing_data_) call(request::Upload{memory}, timeout);
  has_timing_data_ = true;
}

void Worker::prepare_timing(const Algorithm& algorithm, const MemoryMap& memory, double timeout) {
  note_plan(algorithm);
  upload_timing_data(memory, timeout);
  call(request::BuildPlan{algorithm}, timeout);
}

std::vector<Sample> Worker::time(const request::Time& timing, double timeout) {
  if (timing.algorithm) note_plan(*timing.algorithm);
  upload_timing_data(timing.memory.map, timeout);
  has_timing_data_ = timing.data_sets == 0;
  return call(timing, timeout);
}

host::ArenaLayout Worker::plan_program(const request::PlanProgram& plan, double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  holds_nothing_ = false;
  return call(plan, timeout);
}

request::Execute::Reply Worker::execute(const request::ExecuteSteps& steps, double timeout) {
  catch_up(timeout);
  has_timing_data_ = false;
  return call(steps, timeout);
}

std::vector<std::string> Worker::probe_abi(const request::ProbeAbi& probe, double timeout) {
  catch_up(timeout);
  return call(probe, timeout);
}

std::optional<MeasuredRate> Worker::measure_limit(const request::MeasureLimit& limit,
                                                  double timeout) {
  catch_up(timeout);
  return call(limit, timeout);
}

}  // namespace assay::harness
