// Uses of a plan that the ABI allows, and that checking one case at a time does not make.
#include <algorithm>
#include <array>
#include <barrier>
#include <future>

#include "harness/executor/abi/probe.hpp"
#include "harness/executor/stopwatch.hpp"

namespace assay::harness {
namespace {

// A race may take many tries to show, and a slow kernel must not hold up the run.
constexpr int min_thread_rounds = 3;
constexpr int max_thread_rounds = 32;
constexpr double thread_seconds = 0.02;

}  // namespace

void AbiProbe::run_once(const host::Plan& plan, const host::Stream& stream, DeviceMemory& memory,
                        size_t run, uint64_t spare_workspace) const {
  const uint64_t bytes = plan.algorithm().workspace_bytes + spare_workspace;
  memory.upload(request_.runs[run], before_[run]);
  plan.execute(stream, memory.operands(), memory.fresh_workspace(bytes), bytes);
  stream.synchronize();
  memory.download(after_[run]);
}

void AbiProbe::run_controls() {
  for (size_t run = 0; run < abi_control_runs; ++run) {
    const host::Stream stream = context_.create_stream();
    DeviceMemory memory(context_, stream);
    run_once(new_plan(), stream, memory, run);
  }
}

void AbiProbe::probe_spare_workspace() {
  const host::Stream stream = context_.create_stream();
  DeviceMemory memory(context_, stream);
  run_once(new_plan(), stream, memory, abi_control_runs, 4 * ASSAY_WORKSPACE_ALIGNMENT);
}

void AbiProbe::probe_reuse() {
  // A plan outlives both the description that it was made from and its twin.
  Problem borrowed = problem_;
  const host::Plan plan = context_.plan(borrowed, own_query());
  for (auto* tensors : {&borrowed.inputs, &borrowed.outputs}) {
    for (Tensor& tensor : *tensors) {
      std::ranges::fill(tensor.shape, 0);
      std::ranges::fill(tensor.strides, 0);
    }
  }
  new_plan();

  // With no wait between them, two executions on a stream can still share a workspace.
  const size_t first = abi_control_runs;
  const host::Stream stream = context_.create_stream();
  std::array<DeviceMemory, 2> memories{{{context_, stream}, {context_, stream}}};
  for (size_t turn = 0; turn < memories.size(); ++turn) {
    memories[turn].upload(request_.runs[first + turn], before_[first + turn]);
  }
  const uint64_t bytes = plan.algorithm().workspace_bytes;
  const Binding workspace = memories.front().fresh_workspace(bytes);
  for (const DeviceMemory& memory : memories) {
    plan.execute(stream, memory.operands(), workspace, bytes);
  }
  stream.synchronize();
  for (size_t turn = 0; turn < memories.size(); ++turn) {
    memories[turn].download(after_[first + turn]);
  }

  const host::Stream other_stream = context_.create_stream();
  DeviceMemory other_memory(context_, other_stream);
  run_once(plan, other_stream, other_memory, first + memories.size());
}

void AbiProbe::probe_threads() {
  const host::Plan shared = new_plan();
  const uint64_t bytes = shared.algorithm().workspace_bytes;
  std::barrier together(std::ssize(request_.runs) - static_cast<ptrdiff_t>(abi_control_runs));

  const auto take_rounds = [&](size_t run) {
    const host::Stream stream = context_.create_stream();
    DeviceMemory memory(context_, stream);
    context_.algorithms(problem_, own_query());
    run_once(new_plan(), stream, memory, run);
    const Stopwatch elapsed;
    for (int round = 0; round < max_thread_rounds; ++round) {
      if (round >= min_thread_rounds && elapsed.seconds() > thread_seconds) return;
      // A result that differs from the control's is left for the harness to judge.
      if (shared.algorithm().contract.deterministic &&
          !same_images(after_[run], after_[run % abi_control_runs])) {
        return;
      }
      memory.upload(request_.runs[run], before_[run]);
      const Binding workspace = memory.fresh_workspace(bytes);
      together.arrive_and_wait();
      shared.execute(stream, memory.operands(), workspace, bytes);
      stream.synchronize();
      memory.download(after_[run]);
    }
  };

  std::vector<std::future<void>> threads;
  for (size_t run = abi_control_runs; run < request_.runs.size(); ++run) {
    threads.push_back(std::async(std::launch::async, [&, run] {
      // However a thread ends, the others must not wait for it.
      const std::shared_ptr<void> leave(nullptr, [&](void*) { together.arrive_and_drop(); });
      take_rounds(run);
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace assay::harness
