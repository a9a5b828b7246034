#include "harness/executor/session.hpp"

#include <cmath>

#include "assay/fault.hpp"
#include "harness/executor/abi/probe.hpp"
#include "harness/executor/changing_data.hpp"
#include "harness/executor/host_wait.hpp"
#include "harness/executor/run_images.hpp"
#include "harness/executor/stream_timer.hpp"

namespace assay::harness {
namespace {

/// A driver's queue is finite, and enqueuing on a held stream that is full would wait for ever.
constexpr size_t max_held_steps = 64;
constexpr int64_t wandering_stripes = 32;

}  // namespace

// Inputs are read-only here, so that a stray write cannot change what a result is judged against.
Session::Session(Descriptor before, Descriptor after, PluginLoader load)
    : before_(std::move(before), SharedImages::Access::read),
      after_(std::move(after), SharedImages::Access::write),
      load_(std::move(load)) {}

std::vector<std::string> Session::take_warnings() {
  const std::lock_guard lock(warnings_mutex_);
  return std::exchange(warnings_, {});
}

PluginInfo Session::answer(const request::LoadPlugin& load) {
  std::tie(plugin_, info_) = load_(load.file);
  return info_;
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
  problem_ = set.problem;
  return {};
}

request::Done Session::answer(const request::CleanUp& clean_up) {
  switch (clean_up.stage) {
    case request::CleanUp::Stage::plans:
      plans_.clear();
      program_.reset();
      break;
    case request::CleanUp::Stage::buffers:
      memory_ = std::make_unique<DeviceMemory>(context_, stream_);
      break;
    case request::CleanUp::Stage::stream:
      memory_.reset();
      stream_ = {};
      break;
    case request::CleanUp::Stage::context: context_ = {}; break;
  }
  return {};
}

std::vector<Algorithm> Session::answer(const request::ListAlgorithms& list) {
  return context_.algorithms(problem_, list.query);
}

void Session::check_built_as_listed(const Algorithm& built, const Algorithm& listed) const {
  if (built.name != listed.name || (built.contract != listed.contract && !info_.is_python) ||
      built.workspace_bytes > listed.workspace_bytes) {
    fail(Status::internal_error, "the plan for ", listed.name,
         " has another name, another contract or a larger workspace than was listed");
  }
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
  stripes_wandered_ = 0;
  return {};
}

request::Execute::Reply Session::execute_once(const std::function<void()>& enqueue,
                                              const MemoryMap& memory) {
  request::Execute::Reply reply;
  try {
    enqueue();
    stream_.synchronize();
  } catch (const Error& error) {
    // A plan that was built lacks nothing, and must not get its case skipped.
    if (error.status() == Status::unavailable)
      fail(Status::internal_error, "execute answered unavailable: ", error.what());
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
  const std::span outputs = std::span(execute.memory.operands).subspan(problem_.inputs.size());
  Images inputs = before_.view(execute.memory);
  // Outputs that nobody will read need no poison.
  for (size_t output = 0; output < outputs.size() && !execute.reads_back; ++output) {
    if (problem_.outputs[output].alias.empty()) inputs[outputs[output].buffer] = {};
  }
  memory_->upload(execute.memory, inputs);
  const Binding workspace = memory_->fresh_workspace(workspace_bytes);
  request::Execute::Reply reply = execute_once(
      [&] { built.plan.execute(stream_, memory_->operands(), workspace, workspace_bytes); },
      execute.reads_back ? execute.memory : MemoryMap());
  built.has_run = true;
  if (execute.reads_back) {
    reply.workspace_damage = memory_->workspace_damage();
    memory_->remember(after_.view(execute.memory));
  } else {
    // If it changed an input, that shows when the same plan's next run is read back.
    for (const MemoryMap::Place& output : outputs) inputs[output.buffer] = {};
    memory_->remember(inputs);
  }
  return reply;
}

/// Drivers load a kernel at its first launch, which may wait for the stream: never a held one.
std::function<void()> Session::warmed_up(const request::Time& time) {
  if (!time.algorithm) {
    if (!std::exchange(program_has_run_, true) || info_.is_python)
      enqueue_steps({0, program().step_count()});
    return [this, steps = time.steps] { enqueue_steps(steps); };
  }
  BuiltPlan& built = plan_for(*time.algorithm);
  const uint64_t bytes = built.plan.algorithm().workspace_bytes;
  const auto enqueue = [this, &built, bytes, workspace = memory_->fresh_workspace(bytes)] {
    built.plan.execute(stream_, memory_->operands(), workspace, bytes);
  };
  // Another job may have used the cache since this plan last ran. Python wraps new addresses.
  if (!std::exchange(built.has_run, true) || time.warm || info_.is_python) enqueue();
  return enqueue;
}

std::vector<Sample> Session::answer(const request::Time& time) {
  const std::function<void()> enqueue = warmed_up(time);
  const StreamTimer timer(stream_, enqueue);
  const bool hold = time.steps.end - time.steps.first <= max_held_steps;
  const MemoryMap& map = time.memory.map;
  const auto before =
      images_of_runs(before_, std::vector(std::max<int64_t>(time.data_sets, 1) + 1, map));
  const auto after = images_of_runs(after_, std::vector(time.data_sets, map));
  const ChangingData data(stream_, *memory_, time.memory);
  const HostWait wait;

  std::vector<Sample> samples;
  std::vector<std::vector<host::Buffer>> vacated;
  const auto take_sample = [&](const Images& set, double from, double to) {
    if (std::ssize(samples) * time.placements / time.samples > std::ssize(vacated)) {
      vacated.push_back(memory_->relocate(map, request::Time::page_bytes));
      enqueue();  // What a plan does once for new addresses is not timed.
    }
    data.advance(set, from, to);
    samples.push_back(timer.take(time.warm, hold));
  };
  while (time.data_sets == 0 && std::ssize(samples) < time.samples) {
    const auto [round, stripe] = std::div(stripes_wandered_++, wandering_stripes);
    const double width = 1.0 / wandering_stripes;
    take_sample(before[1 - round % 2], width * stripe, width * (stripe + 1));
  }
  // Each batch has other edges, so that none repeats the blends of an earlier one.
  const double shift = std::fmod(0.618 * static_cast<double>(++batches_timed_), 1.0);
  for (int64_t set = 0; set < time.data_sets; ++set) {
    const int64_t count = time.first_sample(set + 1) - time.first_sample(set);
    data.begin(before[set + 1]);
    double edge = 0;
    for (int64_t stripe = 1; stripe <= count; ++stripe) {
      const double from = std::exchange(edge, (stripe + shift) / (count + shift));
      take_sample(before[set + 1], from, edge);
    }
    memory_->download(after[set]);
  }
  const double host_wait = wait.share();
  for (Sample& sample : samples) sample.host_wait = host_wait;
  if (!info_.is_python) timer.verify(samples);  // Its wall clock is mostly the interpreter's.
  return samples;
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

std::vector<std::string> Session::answer(const request::ProbeAbi& probe) {
  return AbiProbe(context_, problem_, probe, before_, after_).run();
}

std::optional<MeasuredRate> Session::answer(const request::MeasureLimit& measure) {
  const HostWait wait;
  const auto rate = stream_.measure_limit(measure.limit, measure.dtype, measure.math);
  return rate > 0 ? std::optional(MeasuredRate{*rate, wait.share()}) : std::nullopt;
}

}  // namespace assay::harness
