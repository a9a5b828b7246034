#include "harness/checks/program/arena_run.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "harness/verdict/data_fault.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

constexpr uint64_t arena_guard_bytes = 4096;
static_assert(arena_guard_bytes % ASSAY_WORKSPACE_ALIGNMENT == 0);

template <class... Parts>
[[noreturn]] void fail_in_arena(const Parts&... parts) {
  throw ArenaFailure(concat(parts...));
}

bool same_memory(const std::byte* a, const std::byte* b, size_t bytes) {
  return bytes == 0 || std::memcmp(a, b, bytes) == 0;
}

bool same_elements(const TensorMemory& a, const TensorMemory& b, const host::View& view) {
  return same_memory(a.read(view).data(), b.read(view).data(),
                     view.tensor.element_count() * size_of(view.tensor.dtype));
}

/// The tensors that two right runs may leave with other bits.
std::set<std::string> unrepeatable_tensors(const Candidate& candidate) {
  std::set<std::string> names;
  const auto is_listed = [&](const host::View& view) { return names.contains(view.tensor.name); };
  for (size_t index = 0; index < candidate.step_algorithms.size(); ++index) {
    const host::Program::Step& step = candidate.spec_case->program().steps[index];
    // After a fault, every output is unspecified.
    if (candidate.spec_case->expected_fault != Status::ok ||
        !candidate.step_algorithms[index].contract.deterministic ||
        std::ranges::any_of(step.views, is_listed)) {
      for (const host::View& output : outputs_of(step)) names.insert(output.tensor.name);
    }
  }
  return names;
}

std::vector<const host::View*> lasting_tensors(const host::Program& program) {
  const std::vector<host::Lifetime> lives = host::lifetimes(program);
  std::vector<const host::View*> lasting;
  for (size_t index = 0; index < lives.size(); ++index) {
    if (lives[index].last == program.steps.size())
      lasting.push_back(&program.variables[index].whole);
  }
  return lasting;
}

/// Euclidean, over the elements that are finite in `from`. With no `to`, from 0.
double distance(const reference::Array& from, const reference::Array* to) {
  double squares = 0;
  for (int64_t index = 0; index < from.size(); ++index) {
    if (!std::isfinite(from.real(index))) continue;
    const double difference = from.real(index) - (to == nullptr ? 0 : to->real(index));
    squares += std::isnan(difference) ? INFINITY : difference * difference;
  }
  return std::sqrt(squares);
}

}  // namespace

ArenaRun::ArenaRun(const Candidate& candidate, ImagePair& images, const TensorMemory& inputs,
                   double timeout)
    : candidate_(candidate),
      program_(candidate.spec_case->program()),
      images_(images),
      inputs_(inputs),
      timeout_(timeout),
      layout_(
          candidate.backend->worker->plan_program({program_, candidate.step_algorithms}, timeout)),
      apart_(inputs),
      arena_(program_, layout_, arena_guard_bytes),
      map_{{arena_.bytes().size()}, {{0, arena_guard_bytes}}} {
  restart();
}

std::span<const std::byte> ArenaRun::restart() {
  arena_ = TensorMemory(program_, layout_, arena_guard_bytes);
  for (const auto& [whole, role] : program_.variables) {
    if (role == host::Program::Role::input) arena_.write(whole, inputs_.read(whole));
  }
  return arena_.bytes();
}

request::Execute::Reply ArenaRun::execute(request::StepRange steps) {
  std::ranges::copy(arena_.bytes(), images_.before.view(map_).front().begin());
  images_.after.view(map_);  // Only this process can make room.
  return candidate_.backend->worker->execute({steps, map_}, timeout_);
}

void ArenaRun::expect_intact(const host::View& view, std::string_view when) const {
  if (same_elements(apart_, arena_, view)) return;
  fail_in_arena("the arena's layout is wrong: ", view.tensor.name, " is overwritten ", when);
}

void ArenaRun::expect_no_other_change(size_t step, std::span<const std::byte> after) const {
  const std::span<const std::byte> wanted = arena_.bytes();
  if (same_memory(wanted.data(), after.data(), wanted.size())) return;
  const uint64_t byte = std::ranges::mismatch(wanted, after).in1 - wanted.begin();
  std::string place = "where no live tensor lies";
  const std::vector<host::Lifetime> lives = host::lifetimes(program_);
  for (size_t index = 0; index < lives.size(); ++index) {
    const host::View& whole = program_.variables[index].whole;
    const uint64_t start = arena_.offset_of(whole);
    if (lives[index].first <= step && step <= lives[index].last && byte >= start &&
        byte < start + whole.tensor.span_bytes()) {
      place = concat("which is byte ", byte - start, " of ", whole.tensor.name);
    }
  }
  fail_in_arena("wrote outside its outputs and workspace, first at byte ",
                static_cast<int64_t>(byte - arena_guard_bytes), " of the arena, ", place);
}

std::vector<reference::Array> ArenaRun::execute_step(size_t index) {
  const host::Program::Step& step = program_.steps[index];
  for (size_t input = 0; input < step.problem.inputs.size(); ++input) {
    expect_intact(step.views[input], "before this step reads it");
  }
  const auto reply = execute({index, index + 1});
  if (const auto wrong = unexpected_fault(Status::ok, reply))
    fail_in_arena("in the arena, it ", *wrong);

  const std::span<const std::byte> after = images_.after.view(map_).front();
  const uint64_t workspace = arena_guard_bytes + layout_.workspaces[index];
  std::ranges::copy(after.subspan(workspace, layout_.workspace_bytes[index]),
                    arena_.bytes().subspan(workspace).begin());
  std::vector<reference::Array> outputs;
  for (const host::View& view : outputs_of(step)) {
    const uint64_t offset = arena_.offset_of(view);
    reference::copy_elements(view.tensor, after.data() + offset, arena_.bytes().data() + offset);
    apart_.write(view, outputs.emplace_back(arena_.read(view)));
  }
  expect_no_other_change(index, after);
  return outputs;
}

void ArenaRun::execute_whole() {
  const size_t end = program_.steps.size();
  const std::vector<const host::View*> lasting = lasting_tensors(program_);
  const Status expected = candidate_.spec_case->expected_fault;
  if (expected == Status::ok) {
    for (const host::View* view : lasting) expect_intact(*view, "before the program ends");
  }

  restart();
  constexpr std::string_view context = "with its steps enqueued at once, the program ";
  if (const auto wrong = unexpected_fault(expected, execute({0, end})))
    fail_in_arena(context, *wrong);
  const std::span<const std::byte> after = images_.after.view(map_).front();
  for (const uint64_t guard : {uint64_t{0}, arena_guard_bytes + layout_.bytes}) {
    if (!same_memory(&after[guard], &arena_.bytes()[guard], arena_guard_bytes)) {
      fail_in_arena(context, "wrote outside its arena");
    }
  }
  std::ranges::copy(after, arena_.bytes().begin());
  const std::set<std::string> unrepeatable = unrepeatable_tensors(candidate_);
  for (const host::View* view : lasting) {
    if (unrepeatable.contains(view->tensor.name) || same_elements(apart_, arena_, *view)) continue;
    fail_in_arena(context, "left other bits in ", view->tensor.name,
                  " than it did step by step: does a step start before the last has ended?");
  }
}

void ArenaRun::expect_same_results(std::span<const std::byte> other_arena) const {
  TensorMemory other = arena_;
  std::ranges::copy(other_arena, other.bytes().begin());
  const std::set<std::string> unrepeatable = unrepeatable_tensors(candidate_);
  for (const host::View* view : lasting_tensors(program_)) {
    if (same_elements(apart_, other, *view)) continue;
    if (!unrepeatable.contains(view->tensor.name)) {
      fail_in_arena("it left other bits in ", view->tensor.name, " than it did step by step");
    }
    if (!is_float(view->tensor.dtype)) continue;  // A tie may fall either way.
    // Another order of sums moves a result about as far as it did in the whole run, and work that
    // was not done moves it by its own size.
    const reference::Array wanted = apart_.read(*view);
    const double size = distance(wanted, nullptr);
    const reference::Array whole_run = arena_.read(*view);
    const reference::Array got = other.read(*view);
    if (distance(wanted, &got) > std::max(size / 10, 4 * distance(wanted, &whole_run))) {
      fail_in_arena("it left ", view->tensor.name, " far from what it made step by step");
    }
  }
}

}  // namespace assay::harness
