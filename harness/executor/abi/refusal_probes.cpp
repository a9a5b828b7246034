// Calls that a plugin must refuse, with the right status and a message.
#include <algorithm>

#include "assay/op.hpp"
#include "harness/executor/abi/probe.hpp"
#include "harness/verdict/memory.hpp"

namespace assay::harness {
namespace {

/// In every operand alike, so that their shapes still agree.
Problem with_negative_extents(Problem problem) {
  for (auto* tensors : {&problem.inputs, &problem.outputs}) {
    for (Tensor& tensor : *tensors) {
      if (tensor.rank() > 0) tensor.shape.front() *= -1;
    }
  }
  return problem;
}

Problem with_shorter_output(Problem problem) {
  Dims& shape = problem.outputs.front().shape;
  if (!shape.empty()) --shape.front();
  return problem;
}

bool is_impossible(const Problem& problem) {
  try {
    resolve(problem);
    return false;
  } catch (const Error& error) {
    return error.status() == Status::invalid_argument;
  }
}

}  // namespace

void AbiProbe::expect_refusal(const std::string& what, std::initializer_list<Status> expected,
                              const std::function<void()>& call) {
  try {
    call();
    breaches_.push_back(concat(what, " succeeded; expected ", join(expected, " or ")));
  } catch (const Error& error) {
    // The harness replaces a worker whose device has failed.
    if (error.status() == Status::device_error) fail(error.status(), what, ": ", error.what());
    if (std::ranges::count(expected, error.status()) == 0) {
      breaches_.push_back(concat(what, " gave ", error.status(), " (", error.what(), "); expected ",
                                 join(expected, " or ")));
    } else if (error.what() == to_string(error.status())) {  // Which stands in for an empty one.
      breaches_.push_back(concat(what, " gave ", error.status(), " with no message"));
    }
  }
}

void AbiProbe::expect_no_plan(const std::string& what, std::initializer_list<Status> expected,
                              const Problem& problem, const Query& query) {
  expect_refusal("list_algorithms with " + what, expected,
                 [&] { context_.algorithms(problem, query); });
  expect_refusal("create_plan with " + what, expected, [&] { context_.plan(problem, query); });
}

void AbiProbe::expect_no_execution(
    const std::string& what, Status expected,
    const std::function<void(const host::Stream&, DeviceMemory&)>& execute) {
  const host::Stream stream = context_.create_stream();
  DeviceMemory memory(context_, stream);
  memory.upload(request_.runs.front(), before_.front());
  const size_t earlier_breaches = breaches_.size();
  expect_refusal("execute with " + what, {expected}, [&] { execute(stream, memory); });
  stream.synchronize();
  // The first run's `after` images may hold a control's result.
  std::vector<std::vector<std::byte>> copies;
  for (const auto& image : before_.front()) copies.emplace_back(image.size());
  const Images left(copies.begin(), copies.end());
  memory.download(left);
  if (breaches_.size() == earlier_breaches && !same_images(left, before_.front())) {
    breaches_.push_back(concat("execute with ", what, " was refused, but wrote to its operands"));
  }
}

void AbiProbe::probe_errors() {
  Problem renamed = problem_;
  renamed.op = "no_such_op";
  expect_no_plan("an unknown op", {Status::unsupported}, renamed);
  // Only a user knows the versions of their own op.
  if (find_op(problem_) != nullptr) {
    Problem later = problem_;
    later.version += 1000;
    expect_no_plan("an unknown version of the op", {Status::unsupported}, later);
  }
  expect_no_plan("an unknown algorithm", {Status::unsupported}, problem_,
                 {.algorithm = "no_such_algorithm"});

  if (const Problem negative = with_negative_extents(problem_); is_impossible(negative)) {
    expect_no_plan("negative extents", {Status::invalid_argument}, negative);
  }
  // A plugin that takes only some shapes need not work out whether others are possible.
  if (const Problem shorter = with_shorter_output(problem_); is_impossible(shorter)) {
    expect_no_plan("an output of the wrong shape", {Status::invalid_argument, Status::unsupported},
                   shorter);
  }
}

void AbiProbe::probe_broken_alignment() {
  const host::Plan plan = new_plan();
  const uint64_t bytes = plan.algorithm().workspace_bytes;
  for (size_t moved = 0; moved < problem_.operand_count(); ++moved) {
    const Tensor& tensor = problem_.operand(moved);
    const int64_t element = size_of(tensor.dtype);
    if (tensor.alignment <= element || tensor.element_count() == 0 || !tensor.alias.empty()) {
      continue;
    }
    // Its aliases move with it, so that no other promise is broken. A guard band takes the excess.
    const auto execute = [&](const host::Stream& stream, DeviceMemory& memory) {
      std::vector<Binding> operands = memory.operands();
      for (size_t index = 0; index < operands.size(); ++index) {
        if (memory_owner(problem_, index) == moved) operands[index].offset += element;
      }
      plan.execute(stream, operands, memory.fresh_workspace(bytes), bytes);
    };
    expect_no_execution(concat(tensor.name, " one element off its promised alignment"),
                        Status::invalid_argument, execute);
  }
}

void AbiProbe::probe_attribute() {
  Problem extended = problem_;
  extended.attributes["no_such_attribute"] = int64_t{1};
  expect_no_plan("an unknown attribute", {Status::unsupported}, extended);
}

void AbiProbe::probe_short_workspace() {
  const host::Plan plan = new_plan();
  const uint64_t needed = plan.algorithm().workspace_bytes;
  if (needed == 0) return;
  // The memory is there in full, so that a plugin that goes ahead harms nothing.
  expect_no_execution(concat("a workspace of ", needed - 1, " bytes for ", needed),
                      Status::workspace_too_small,
                      [&](const host::Stream& stream, DeviceMemory& memory) {
                        const Binding workspace = memory.fresh_workspace(needed);
                        plan.execute(stream, memory.operands(), workspace, needed - 1);
                      });
  if (!breaches_.empty()) return;  // It would only crash, and lose that message.
  expect_no_execution("no workspace", Status::workspace_too_small,
                      [&](const host::Stream& stream, DeviceMemory& memory) {
                        plan.execute(stream, memory.operands());
                      });
}

}  // namespace assay::harness
