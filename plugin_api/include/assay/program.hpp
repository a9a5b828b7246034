// Ops over named tensors, planned once and run from one block of device memory.
//
//   assay::host::Program program;
//   const auto x = program.input({.name = "x", .shape = {8, 64}});
//   const auto w = program.input({.name = "w", .shape = {10, 64}});
//   const auto logits = program.apply("logits", "matmul", {{"a", x}, {"b", w.transpose({1, 0})}});
//   const auto y = program.apply("y", "softmax", {{"x", logits}});
//
//   const assay::host::ProgramPlan plan(context, program);
//   const auto arena = context.allocate(plan.layout().bytes);
//   stream.write(arena.at(plan.offset_of(x)), pixels, x.tensor.span_bytes());
//   plan.execute(stream, arena.at(0));
//   stream.read(arena.at(plan.offset_of(y)), scores, y.tensor.span_bytes());
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assay/host.hpp"
#include "assay/view.hpp"

namespace assay::host {

/// Each of an op's operand names, with what it is bound to.
using Operands = std::vector<std::pair<std::string, View>>;
using Attributes = decltype(Problem::attributes);

struct Call {
  std::string op;
  Operands inputs;
  Operands outputs;
  Attributes attributes;
  Math math = Math::strict;
  /// If unstated, a step whose op may be a user's is checked by the plugin, when it is planned.
  Definer definer = Definer::unstated;
};

/// Build it with its methods, which refuse a wrong step with an assay::Error and leave the program
/// as it was.
struct Program {
  enum class Role {
    input,         ///< The host writes it. It lasts, with any updates, from one run to the next.
    intermediate,  ///< Its memory is reused after the last step that reads it.
    result,        ///< It lasts until the next run.
  };
  struct Variable {
    View whole;
    Role role = Role::intermediate;
  };
  struct Step {
    Problem problem;          ///< Resolved, with its aliases and alignments.
    std::vector<View> views;  ///< One per operand.
  };

  std::vector<Variable> variables;
  std::vector<Step> steps;

  View input(Tensor tensor, int64_t offset = 0);
  /// A tensor that a later step writes, in whole, before any step reads it.
  View declare(Tensor tensor, int64_t offset = 0);
  /// Makes a result of a tensor that steps read. One that none reads is a result already.
  void keep(const View& view);

  /// An output that is also an input works in place, where the op allows that.
  void add(const Call& call);
  /// Declares `name` as the op's first output, row-major and of the shape and type that the op
  /// infers, and adds the step.
  View apply(const std::string& name, const std::string& op, const Operands& inputs,
             const Attributes& attributes = {});

  /// Null if there is no such tensor.
  const Variable* find(std::string_view name) const;
  size_t index_of(const View& view) const;
  /// As in "step 2 (conv -> t)" for index 1.
  std::string describe_step(size_t index) const;
};

/// The steps, first and last included, during which a tensor holds its memory. One that outlasts
/// the run ends past the last step.
struct Lifetime {
  size_t first = 0;
  size_t last = 0;
};
/// One per variable.
std::vector<Lifetime> lifetimes(const Program& program);

/// In bytes. Every offset is a multiple of ASSAY_WORKSPACE_ALIGNMENT.
struct ArenaLayout {
  uint64_t bytes = 0;
  std::vector<uint64_t> variables;   ///< The offset of each.
  std::vector<uint64_t> workspaces;  ///< The offset of each step's.
  std::vector<uint64_t> workspace_bytes;
};
/// Tensors and workspaces share memory wherever their lifetimes do not meet.
ArenaLayout lay_out_arena(const Program& program, const std::vector<uint64_t>& workspace_bytes);

/// It holds no memory for tensors, so threads may share it, each with an arena of its own.
class ProgramPlan {
 public:
  /// Builds each step's first algorithm under `query`. An Error names the step.
  ProgramPlan(const Context& context, const Program& program, const Query& query = {});
  /// With a query for each step.
  ProgramPlan(const Context& context, Program program, const std::vector<Query>& queries);

  const ArenaLayout& layout() const { return layout_; }
  /// Where a view's first element lies in the arena, in bytes.
  uint64_t offset_of(const View& view) const;
  size_t step_count() const { return plans_.size(); }
  const Algorithm& algorithm(size_t step) const { return plans_.at(step).algorithm(); }

  /// Only enqueues. `arena` has `layout().bytes`, and is aligned as a workspace is.
  void execute(const Stream& stream, Binding arena) const;
  void execute_step(size_t step, const Stream& stream, Binding arena) const;

 private:
  Program program_;
  std::vector<Plan> plans_;
  ArenaLayout layout_;
  std::vector<std::vector<uint64_t>> operand_offsets_;  ///< Of each step.
};

}  // namespace assay::host
