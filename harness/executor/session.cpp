#include "harness/executor/session.hpp"

#include "assay/fault.hpp"
#include "harness/executor/abi/probe.hpp"
#include "harness/executor/stopwatch.hpp"

namespace assay::harness {
namespace {

/// A driver's queue is finite, and enqueuing on a held stream that is full would wait for ever.
constexpr size_t max_held_steps = 64;

void check_built_as_listed(const Algorithm& built, const Algorithm& listed) {
  if (built.name != listed.name || built.contract != listed.contract ||
      built.workspace_bytes > listed.workspace_bytes) {
    fail(Status::internal_error, "the plan for ", listed.name,
         " has another name, another contract or a larger workspace than was listed");
  }
}

}  // namespace

// Inputs are read-only here, so that a stray write cannot change what a result is judged against.
Session::Session(Descriptor before, Descriptor after)
    : before_(std::move(before), SharedImages::Access::read),
      after_(std::move(after), SharedImages::Access::write) {}

std::vector<std::string> Session::take_warnings() {
  const std::lock_guard lock(warnings_mutex_);
  return std::exchange(warnings_, {});
}

PluginInfo Session::answer(const request::LoadPlugin& load) {
  plugin_ = host::Plugin::load(load.file);
  return {plugin_.name(), plugin_.version(), plugin_.devices()};
}

request::Done Session::answer(const request::OpenDevice& open) {
  context_ = plugin_.open({.device_index = open.index,
                           .cache_directory = open.cache_directory,
                           .tuning_file = open.tuning_file,
                           .workspace_limit = open.workspace_limit,
                           .warn = [this](const std::string& warning) {
                             const std::lock_guard lock(warnings_mutex_);
                             warnings_.push_back(warning);
                           }});
  stream_ = context_.create_stream();
  memory_ = std::make_unique<DeviceMemory>(context_, stream_);
  return {};
}

request::Done Session::answer(const request::SetProblem& set) {
  plans_.clear();
  memory_->trim();
  problem_ = set.problem;
  return {};
}

request::Done Session::answer(const request::FreeBuffers& /*free*/) {
  plans_.clear();
  program_.reset();
  memory_ = std::make_unique<DeviceMemory>(context_, stream_);
  return {};
}

std::vector<Algorithm> Session::answer(const request::ListAlgorithms& list) {
  return context_.algorithms(problem_, list.query);
}

Session::BuiltPlan& Session::plan_for(const Algorithm& algorithm) {
  const std::pair key(algorithm.name, algorithm.knobs);
  if (const auto found = plans_.find(key); found != plans_.end()) return found->second;

  const host::Plan plan =
      context_.plan(problem_, {.algorithm = algorithm.name, .knobs = algorithm.knobs});
  check_built_as_listed(plan.algorithm(), algorithm);
  return plans_[key] = {plan};
}

request::Done Session::answer(const request::BuildPlan& build) {
  plan_for(build.algorithm);
  return {};
}

request::Done Session::answer(const request::Upload& upload) {
  memory_->upload(upload.memory, before_.view(upload.memory));
  stream_.synchronize();  // A copy that is still under way would disturb another job's timing.
  return {};
}

request::Execute::Reply Session::execute_once(const std::function<void()>& enqueue,
                                              const MemoryMap& memory) {
  request::Execute::Reply reply;
  try {
    enqueue();
    stream_.synchronize();
  } catch (const Error& error) {
    if (!is_data_fault(error.status())) throw;
    reply.fault = error.status();
    reply.fault_message = error.what();
  }
  memory_->download(after_.view(memory));
  return reply;
}

request::Execute::Reply Session::answer(const request::Execute& execute) {
  BuiltPlan& built = plan_for(execute.algorithm);
  const uint64_t workspace_bytes = built.plan.algorithm().workspace_bytes;
  memory_->upload(execute.memory, before_.view(execute.memory));
  const Binding workspace = memory_->fresh_workspace(workspace_bytes);
  request::Execute::Reply reply = execute_once(
      [&] { built.plan.execute(stream_, memory_->operands(), workspace, workspace_bytes); },
      execute.reads_back ? execute.memory : MemoryMap());
  built.has_run = true;
  if (execute.reads_back) reply.workspace_damage = memory_->workspace_damage();
  return reply;
}

Sample Session::take_sample(const std::function<void()>& enqueue, bool warm, bool hold) const {
  // The flush is waited for, to keep it out of the wall-clock time.
  if (!warm && stream_.flush_cache()) stream_.synchronize();
  const bool held = hold && stream_.hold(true);
  const Stopwatch wall;
  std::optional<host::Event> start;
  std::optional<host::Event> stop;
  try {
    start = stream_.record_event();
    enqueue();
    stop = stream_.record_event();
  } catch (const Error&) {
    if (held) stream_.hold(false);
    throw;
  }
  if (held) stream_.hold(false);
  stream_.synchronize();
  const double wall_seconds = wall.seconds();
  return {start && stop ? stop->seconds_since(*start) : wall_seconds, wall_seconds};
}

std::vector<Sample> Session::take_samples(int64_t count, const std::function<void()>& enqueue,
                                          bool warm, bool hold) const {
  std::vector<Sample> samples(count);
  for (Sample& sample : samples) sample = take_sample(enqueue, warm, hold);
  if (samples.empty() || std::ranges::any_of(samples, &Sample::clocks_agree)) return samples;

  // On a busy host, a driver's threads can wait for a core many times in a row. That ends, while
  // work that is hidden from the events shows every time.
  constexpr double patience_seconds = 1;
  const Stopwatch waited;
  while (!samples.back().clocks_agree() &&
         waited.seconds() + samples.back().wall < patience_seconds) {
    samples.back() = take_sample(enqueue, warm, hold);
  }
  return samples;
}

std::vector<Sample> Session::answer(const request::Time& time) {
  BuiltPlan& built = plan_for(time.algorithm);
  const uint64_t workspace_bytes = built.plan.algorithm().workspace_bytes;
  const Binding workspace = memory_->fresh_workspace(workspace_bytes);
  const auto enqueue = [&] {
    built.plan.execute(stream_, memory_->operands(), workspace, workspace_bytes);
  };
  // Drivers load a kernel at its first launch, which may wait for the stream: never a held one.
  // And another job may have used the cache since this plan last ran.
  if (!built.has_run || time.warm) enqueue();
  stream_.synchronize();
  built.has_run = true;
  return take_samples(time.samples, enqueue, time.warm);
}

host::ArenaLayout Session::answer(const request::PlanProgram& plan) {
  std::vector<Query> queries;
  for (const Algorithm& algorithm : plan.algorithms) {
    queries.push_back({.algorithm = algorithm.name, .knobs = algorithm.knobs});
  }
  program_has_run_ = false;
  const host::ProgramPlan& built = program_.emplace(context_, plan.program, queries);
  for (size_t step = 0; step < built.step_count(); ++step) {
    check_built_as_listed(built.algorithm(step), plan.algorithms[step]);
  }
  return built.layout();
}

const host::ProgramPlan& Session::program() const {
  if (!program_) fail(Status::internal_error, "the worker has no program");
  return *program_;
}

void Session::enqueue_steps(request::StepRange steps) const {
  const Binding arena = memory_->operands().front();
  if (steps.end - steps.first == program().step_count()) return program().execute(stream_, arena);
  for (size_t step = steps.first; step < steps.end; ++step) {
    program().execute_step(step, stream_, arena);
  }
}

request::Execute::Reply Session::answer(const request::ExecuteSteps& execute) {
  memory_->upload(execute.memory, before_.view(execute.memory));
  return execute_once([&] { enqueue_steps(execute.steps); }, execute.memory);
}

std::vector<Sample> Session::answer(const request::TimeSteps& time) {
  if (!std::exchange(program_has_run_, true)) enqueue_steps({0, program().step_count()});
  stream_.synchronize();
  return take_samples(
      time.samples, [&] { enqueue_steps(time.steps); }, time.warm,
      time.steps.end - time.steps.first <= max_held_steps);
}

std::vector<std::string> Session::answer(const request::ProbeAbi& probe) {
  return AbiProbe(context_, problem_, probe, before_, after_).run();
}

std::optional<double> Session::answer(const request::MeasureLimit& measure) {
  return stream_.measure_limit(measure.limit, measure.dtype, measure.math);
}

}  // namespace assay::harness
