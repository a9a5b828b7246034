#include "backends/common/expr/launch.hpp"

#include <algorithm>
#include <array>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend::fused {
namespace {

using Defines = std::map<std::string, std::string>;

/// Each statement has a line of its own, for whoever reads a compiler's message or the cache.
constexpr std::string_view next_line = "\\\n  ";

std::string statements(const Program& program, const Walk& walk, const std::vector<size_t>& steps) {
  // In the order of Step::Kind.
  constexpr std::array macros = {"LET", "COUNT", "LOAD", "TAKE", "DRAW", "REDUCE", "STORE"};
  std::string text;
  for (const size_t number : steps) {
    const Step& step = program.steps[number];
    std::vector<std::string> parts = {value_name(number)};
    if (step.view >= 0) parts.push_back(concat(step.view, ", ", flag(walk.steps[number].packed)));
    if (!step.arguments.empty()) parts.push_back(step.arguments);
    text += concat(next_line, macros.at(static_cast<size_t>(step.kind)), "(", join(parts), ") ");
  }
  return text;
}

Defines program_text(const Problem& problem, const Program& program, const Walk& walk,
                     Passes kind) {
  Defines defines = {{"REDUCTIONS(X)", ""}};
  for (size_t number = 0; number < program.operands.size(); ++number) {
    defines["OPERANDS(X)"] +=
        concat(next_line, "X(", operand_name(number), ", ",
               kernel_type(problem.operand(program.operands[number]).dtype), ") ");
  }
  for (size_t number = 0; number < program.steps.size(); ++number) {
    const Step& step = program.steps[number];
    const std::string opening = concat(next_line, "X(", value_name(number), ", ");
    defines["VALUES(X)"] +=
        concat(opening, step.type, ", ", walk.steps[number].along_row ? "STEPS" : "1", ", ",
               walk.lanes_of(number), ") ");
    if (!step.reduction.empty()) defines["REDUCTIONS(X)"] += concat(opening, step.reduction, ") ");
  }
  const std::vector<Pass> passes = passes_of(program, walk, kind);
  for (size_t number = 0; number < passes.size(); ++number) {
    const Pass& pass = passes[number];
    defines["PASSES"] += concat("PASS(", number, ") ");
    defines[concat("ROW_", number, "()")] = statements(program, walk, pass.row);
    defines[concat("FETCH_", number, "()")] = statements(program, walk, pass.fetch);
    defines[concat("ELEMENT_", number, "()")] = statements(program, walk, pass.element);
    std::string& totals = defines[concat("TOTALS_", number, "(X)")];
    for (const size_t step : pass.totals) totals += concat("X(", value_name(step), ") ");
  }
  return defines;
}

bool needs_wide_index(const Problem& problem, const Program& program, const Walk& walk) {
  int64_t largest = product(program.shape);
  for (const size_t operand : program.operands) {
    const Tensor& tensor = problem.operand(operand);
    largest = std::max({largest, tensor.span(), tensor.element_count()});
  }
  // The lanes of a partial vector overhang.
  return largest >= narrow_index_limit - walk.lanes * std::ranges::max(walk.lane_axis().strides);
}

/// The kernel's `Arguments`, whose sizes go into `defines`.
Bytes argument_bytes(const Program& program, const Walk& walk, const Tile& tile,
                     const LaunchOptions& options, bool wide_index, Defines& defines) {
  // No array is empty, and an even count of reals needs no padding after it.
  Dims integers = program.integers;
  std::vector<double> reals = program.reals;
  integers.resize(std::max<size_t>(integers.size(), 1));
  reals.resize(reals.size() / 2 * 2 + 2);
  const auto rank_of = [&](const Axes& axes) {
    return options.is_general ? round_up(std::ssize(axes), 4) : std::ssize(axes);
  };
  defines.insert({{"INTEGERS", concat(integers.size())},
                  {"REALS", concat(reals.size())},
                  {"VIEWS", concat(program.views.size())},
                  {"KEPT_RANK", concat(rank_of(walk.kept))},
                  {"SWEPT_RANK", concat(rank_of(walk.swept))}});

  const Dims counts =
      with_divisors({walk.rows(), walk.row_vectors(), element_count(walk.swept),
                     walk.full_vectors(), walk.lane_axis().extent, tile.team, tile.width,
                     exponent_of(walk.across ? tile.width : tile.team), options.partial_count},
                    {tile.parts});
  Bytes bytes = index_bytes(integers, true);
  const auto append = [&](const Bytes& more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
  for (const double value : reals) append(real_bytes(value, program.real));
  append(index_bytes(counts, wide_index));
  append(index_bytes(axes_words(walk.kept_vectors(), rank_of(walk.kept)), wide_index));
  append(index_bytes(axes_words(walk.swept_vectors(), rank_of(walk.swept)), wide_index));
  bytes.resize(round_up(std::ssize(bytes), 8));
  return bytes;
}

/// The defines of expr_parts.cl.
Defines sharing_of(const Program& program, const Tile& tile) {
  if (tile.passes == Passes::totals) return {{"SHARING", "TO_WORKSPACE"}};
  if (tile.passes == Passes::from_totals) return {{"SHARING", "FROM_WORKSPACE"}};
  if (!program.reduces || tile.parts == 1) return {{"SHARING", "NOTHING"}};
  return {{"SHARING", "IN_CLUSTER"}, {"CLUSTER", concat(tile.parts)}};
}

}  // namespace

Launch launch_of(const Planning& planning, const Program& program, const Walk& walk,
                 const Tile& tile, const LaunchOptions& options) {
  const DeviceTraits& device = planning.device;
  const bool wide_index = needs_wide_index(planning.problem, program, walk);
  Launch launch{.kernel = dialect_kernel("expr", device, wide_index, program.real),
                .groups = tile.groups(walk),
                .group_size = static_cast<int>(tile.group_size())};
  KernelSource& kernel = launch.kernel;
  kernel.files.insert(
      kernel.files.end(),
      {kernel_text::functions_cl, kernel_text::vectors_cl, kernel_text::axes_cl,
       kernel_text::faults_cl, kernel_text::group_cl, kernel_text::philox_cl,
       kernel_text::expr_numbers_cl, kernel_text::expr_places_cl, kernel_text::expr_steps_cl,
       kernel_text::expr_totals_cl, kernel_text::expr_parts_cl, kernel_text::expr_cl});

  for (const size_t operand : program.operands) {
    launch.arguments.emplace_back(Place{.space = Place::Space::operand, .operand = operand});
  }
  launch.arguments.emplace_back(fault_place());
  launch.arguments.emplace_back(options.partial_count > 0 ? workspace_place(0) : Place{});
  const Bytes bytes = argument_bytes(program, walk, tile, options, wide_index, kernel.defines);
  // OpenCL promises 1,024 bytes of arguments, of which an address takes 16.
  const size_t room = device.runtime == Runtime::cuda ? 4096 : 1024;
  const bool in_memory = bytes.size() + 16 * launch.arguments.size() > room;
  launch.arguments.push_back(in_memory ? Argument(constant_place(bytes)) : Argument(bytes));

  kernel.defines.merge(sharing_of(program, tile));
  const bool held = tile.passes == Passes::held;
  const bool limits_registers =
      device.runtime == Runtime::cuda && program.reduces && tile.steps > 1;
  // A map takes any extent with one build: it has no passes for the checks to slow.
  const bool ragged =
      walk.lanes > 1 && (!program.reduces || walk.lane_axis().extent % walk.lanes != 0);
  // Short rows of all lengths share a build.
  const bool fixed_team =
      !program.reduces || tile.group_size() > 256 || kernel.defines.contains("CLUSTER");
  kernel.defines.merge(program_text(planning.problem, program, walk, tile.passes));
  kernel.defines.insert(
      {{"LANES", concat(walk.lanes)},
       {"ACROSS", flag(walk.across)},
       {"RAGGED", flag(ragged)},
       {"STEPS", concat(tile.steps)},
       {"HELD", flag(held)},
       {"REDUCES", flag(program.reduces)},
       {"FIXED_TEAM", concat(fixed_team ? tile.team : 0)},
       {"TEAMS", flag(program.reduces && (options.is_general || !device.is_cpu))},
       {"GROUP_SIZE", concat(launch.group_size)},
       {"RESIDENT_GROUPS", concat(limits_registers ? 1024 / launch.group_size : 0)},
       {"ARGUMENTS_IN_MEMORY", flag(in_memory)}});
  return launch;
}

}  // namespace assay::backend::fused
