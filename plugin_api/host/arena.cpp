// Where a program's tensors and workspaces lie in its one block of memory.
#include <algorithm>
#include <functional>

#include "assay/program.hpp"

namespace assay::host {
namespace {

struct ArenaBlock {
  uint64_t bytes;
  Lifetime lifetime;
  uint64_t* offset;
};

/// The lowest offset that is free for all of the block's life. `placed` is in order of offsets.
uint64_t lowest_free_offset(const ArenaBlock& block, const std::vector<ArenaBlock>& placed) {
  uint64_t offset = 0;
  for (const ArenaBlock& other : placed) {
    if (other.lifetime.last < block.lifetime.first || block.lifetime.last < other.lifetime.first) {
      continue;
    }
    if (offset + block.bytes <= *other.offset) break;
    offset = std::max(offset, *other.offset + other.bytes);
  }
  return offset;
}

}  // namespace

std::vector<Lifetime> lifetimes(const Program& program) {
  const size_t end = program.steps.size();
  std::vector<Lifetime> lives(program.variables.size(), {end, end});
  for (size_t index = 0; index < end; ++index) {
    const Program::Step& step = program.steps[index];
    for (size_t operand = 0; operand < step.views.size(); ++operand) {
      Lifetime& life = lives[program.index_of(step.views[operand])];
      // What is written and not read again can only be meant for the host.
      life = {std::min(life.first, index), operand < step.problem.inputs.size() ? index : end};
    }
  }
  for (size_t index = 0; index < lives.size(); ++index) {
    const Program::Role role = program.variables[index].role;
    if (role == Program::Role::input) lives[index].first = 0;
    if (role != Program::Role::intermediate) lives[index].last = end;
  }
  return lives;
}

ArenaLayout lay_out_arena(const Program& program, const std::vector<uint64_t>& workspace_bytes) {
  ArenaLayout layout{.variables = std::vector<uint64_t>(program.variables.size()),
                     .workspaces = std::vector<uint64_t>(program.steps.size()),
                     .workspace_bytes = workspace_bytes};
  std::vector<ArenaBlock> blocks;
  const std::vector<Lifetime> lives = lifetimes(program);
  for (size_t index = 0; index < lives.size(); ++index) {
    blocks.push_back(
        {program.variables[index].whole.end_byte(), lives[index], &layout.variables[index]});
  }
  for (size_t step = 0; step < program.steps.size(); ++step) {
    blocks.push_back({workspace_bytes.at(step), {step, step}, &layout.workspaces[step]});
  }

  // The largest go first, and the small ones then fill the gaps between them.
  std::ranges::stable_sort(blocks, std::greater(), &ArenaBlock::bytes);
  std::vector<ArenaBlock> placed;
  for (ArenaBlock& block : blocks) {
    constexpr uint64_t most_bytes = uint64_t{1} << 62;
    if (block.bytes > most_bytes - std::min(layout.bytes, most_bytes)) {
      fail(Status::out_of_memory, "the program needs more than 2^62 bytes");
    }
    block.bytes = round_up(static_cast<int64_t>(block.bytes), ASSAY_WORKSPACE_ALIGNMENT);
    *block.offset = lowest_free_offset(block, placed);
    layout.bytes = std::max(layout.bytes, *block.offset + block.bytes);
    const auto offset_of = [](const ArenaBlock& other) { return *other.offset; };
    placed.insert(std::ranges::upper_bound(placed, *block.offset, {}, offset_of), block);
  }
  return layout;
}

}  // namespace assay::host
