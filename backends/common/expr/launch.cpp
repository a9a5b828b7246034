#include "backends/common/expr/launch.hpp"

#include <algorithm>
#include <array>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/expr/patches.hpp"

namespace assay::backend::fused {
namespace {

bool is_turned(const Step& step, const Walk& walk) {
  return step.kind == Step::Kind::load && walk.turns(step.view);
}

std::string statement(const Program& program, const Walk& walk, size_t number) {
  // In the order of Step::Kind.
  constexpr std::array macros = {"LET", "COUNT", "LOAD", "TAKE", "DRAW", "REDUCE", "STORE"};
  const Step& step = program.steps[number];
  if (is_turned(step, walk)) return "";
  std::vector<std::string> parts = {value_name(number)};
  if (step.view >= 0) parts.push_back(concat(step.view, ", ", flag(walk.steps[number].packed)));
  if (!step.arguments.empty()) parts.push_back(step.arguments);
  return concat(macros.at(static_cast<size_t>(step.kind)), "(", join(parts), ")");
}

/// The <lists> of expr.cl.
std::string lists_of(const Program& program, const Walk& walk, const std::vector<Buffer>& buffers) {
  std::string names, values, reductions;
  for (const Buffer& buffer : buffers) names += concat(" X(", buffer.name, ", ", buffer.type, ")");
  for (size_t number = 0; number < program.steps.size(); ++number) {
    const Step& step = program.steps[number];
    const std::string opening = concat(" X(", value_name(number), ", ");
    values += concat(opening, step.type, ", ", walk.steps[number].along_row ? "STEPS" : "1", ", ",
                     walk.lanes_of(number), ")");
    if (!step.reduction.empty()) reductions += concat(opening, step.reduction, ")");
  }
  return concat("#define BUFFERS(X)", names, "\n#define VALUES(X)", values,
                "\n#define REDUCTIONS(X)", reductions);
}

/// Adds what expr_patches.cl needs.
void define_patches(KernelSource& kernel, const Program& program, const Walk& walk,
                    const Tile& tile) {
  const Patches patches(walk, tile.team * tile.steps);
  kernel.define({{"PATCH_WIDTH", patches.width()}, {"PATCH_HEIGHT", patches.height()}});
  std::string& lists = kernel.generated["lists"] += "\n#define TURNED(X)";
  for (size_t number = 0; number < program.steps.size(); ++number) {
    const Step& step = program.steps[number];
    if (!is_turned(step, walk)) continue;
    lists +=
        concat(" X(", value_name(number), ", ", step.type, ", ", step.view, ", ",
               patches.run(program, step.view, tile.steps * walk.lanes), ", ", step.arguments, ")");
  }
}

/// The rest of what expr.cl includes.
std::map<std::string, std::string> code_of(const Program& program, const Walk& walk,
                                           const Tile& tile) {
  std::map<std::string, std::string> code{{"prefetches", ""}};
  const std::vector<Pass> passes = passes_of(program, walk, tile.passes, tile.stage);
  for (size_t number = 0; number < passes.size(); ++number) {
    const auto add = [&](const std::string& name, const std::vector<size_t>& steps) {
      std::string& text = code[name] += concat("if (pass == ", number, ") {\n");
      if (name == "per_vector") {
        for (const size_t step : passes[number].reused)
          text += concat("REUSE(", value_name(step), ")\n");
      }
      for (const size_t step : steps) {
        text += name == "finish" ? concat("FINISH(", value_name(step), ")")
                                 : statement(program, walk, step);
        text += '\n';
      }
      text += "}\n";
    };
    add("per_row", passes[number].per_row);
    add("loads", passes[number].loads);
    add("per_vector", passes[number].per_vector);
    add("finish", passes[number].totals);
    for (const size_t step : passes[number].prefetches) {
      code["prefetches"] +=
          concat("PREFETCH(", program.steps[step].view, ", ", program.steps[step].arguments, ")\n");
    }
    code["passes"] += concat("run_pass(", number, ", &item, &state);\n");
  }
  return code;
}

/// The macros of expr_parts.cl.
std::map<std::string, MacroValue> sharing_of(const Program& program, const Tile& tile) {
  if (tile.passes == Passes::split) return {{"SHARING", "IN_WORKSPACE"}, {"STAGE", tile.stage}};
  if (!program.reduces || tile.parts == 1) return {{"SHARING", "NOTHING"}};
  return {{"SHARING", "IN_CLUSTER"}, {"CLUSTER", tile.parts}};
}

/// How many the compiler must leave registers for, or 0 where it may choose.
int64_t resident_groups(const DeviceTraits& device, const Program& program, const Walk& walk,
                        const Tile& tile) {
  if (device.runtime == Runtime::cuda && walk.has_patches && walk.lanes == 1) return 4;
  if (device.runtime != Runtime::cuda || !program.reduces || tile.steps == 1) return 0;
  if (tile.residents > 0) return tile.residents;
  // Single elements need more items to keep as many bytes in flight.
  const bool is_light =
      walk.lanes == 1 && is_held(tile.passes) && program.real == DType::f32 &&
      tile.steps * live_bytes(program, walk, passes_of(program, walk, tile.passes)) <= 64;
  return (is_light ? 1536 : 1024) / tile.group_size();
}

/// Those that follow the buffers.
void add_arguments(Launch& launch, const Program& program, const Walk& walk, const Tile& tile,
                   const LaunchOptions& options, bool wide_index, Runtime runtime) {
  const layout::ExprShape shape{.rows = walk.rows(),
                                .row_vectors = walk.row_vectors(),
                                .row_elements = element_count(walk.swept),
                                .full_vectors = walk.full_vectors(),
                                .lane_extent = walk.lane_axis().extent,
                                .team = tile.team,
                                .width = tile.width,
                                .inner_bits = exponent_of(walk.across ? tile.width : tile.team),
                                .partial_count = options.partial_count,
                                .parts = divisor(tile.parts)};
  const auto rank_of = [&](const Axes& axes) {
    return options.is_general ? round_up(std::ssize(axes), 4) : std::ssize(axes);
  };
  Axes kept = walk.kept_vectors(), swept = walk.swept_vectors();
  if (walk.has_patches) {
    kept = {swept[0], swept[1]};
    swept = Patches(walk, tile.team * tile.steps).axes();
  }
  // No array is empty.
  const Dims integers = program.integers.empty() ? Dims{0} : program.integers;
  const std::vector<double> reals = program.reals.empty() ? std::vector{0.0} : program.reals;
  const std::array tables = {axes_bytes(kept, rank_of(kept), wide_index),
                             axes_bytes(swept, rank_of(swept), wide_index),
                             index_bytes(integers, true), real_bytes(reals, program.real)};

  // OpenCL promises 1,024 bytes of arguments, of which an address takes 16.
  size_t bytes = 16 * launch.arguments.size() + sizeof(shape);
  for (const Bytes& table : tables) bytes += round_up(std::ssize(table), 8);
  const bool in_memory = bytes > (runtime == Runtime::cuda ? 4096 : 1024);
  launch.arguments.emplace_back(struct_bytes(shape, wide_index));
  for (const Bytes& table : tables) {
    if (in_memory) {
      launch.arguments.emplace_back(constant_place(table));
    } else {
      launch.arguments.emplace_back(table);
    }
  }
  launch.kernel.define({{"VIEWS", program.views.size()},
                        {"KEPT_RANK", rank_of(kept)},
                        {"SWEPT_RANK", rank_of(swept)},
                        {"INTEGERS", integers.size()},
                        {"REALS", reals.size()},
                        {"ARGUMENTS_IN_MEMORY", in_memory}});
}

}  // namespace

Launch launch_of(const DeviceTraits& device, const Program& program, const Walk& walk,
                 const Tile& tile, const LaunchOptions& options) {
  // The lanes of a partial vector overhang.
  const int64_t overhang = walk.lanes * std::ranges::max(walk.lane_axis().strides);
  const bool wide_index = needs_wide_index(device, program.largest_index + overhang);
  Launch launch{.kernel = dialect_kernel(kernel_text::expr_cl, device, wide_index, program.real,
                                         program.fixed_point),
                .groups = tile.groups(walk),
                .group_size = static_cast<int>(tile.group_size())};
  std::vector<Buffer> buffers = program.buffers;
  if (options.partial_count > 0) buffers.push_back({"partials", "Partial", workspace_place(0)});
  for (const Buffer& buffer : buffers) launch.arguments.emplace_back(buffer.place);
  add_arguments(launch, program, walk, tile, options, wide_index, device.runtime);

  KernelSource& kernel = launch.kernel;
  kernel.generated = code_of(program, walk, tile);
  kernel.generated["lists"] = lists_of(program, walk, buffers);
  kernel.define({{"TURNS", walk.has_patches}});
  if (walk.has_patches) define_patches(kernel, program, walk, tile);
  kernel.define(sharing_of(program, tile));
  // A map takes any extent with one build: it has no passes for the checks to slow.
  const bool ragged = walk.lanes > 1 && !walk.has_patches &&
                      (!program.reduces || walk.lane_axis().extent % walk.lanes != 0);
  // Short rows of small problems share a build.
  const bool repays_a_build = !device.is_cpu && program.largest_index >= 1 << 20;
  const bool fixed_team = repays_a_build || !program.reduces || tile.group_size() > 256 ||
                          kernel.defines.contains("CLUSTER");
  kernel.define({{"LANES", walk.lanes},
                 {"ACROSS", walk.across},
                 {"FETCHES_AROUND", walk.across && can_fetch_around(device)},
                 {"RAGGED", ragged},
                 {"STEPS", tile.steps},
                 {"HELD", is_held(tile.passes)},
                 {"REDUCES", program.reduces},
                 {"HAS_PARTS", kernel.defines["SHARING"] != "NOTHING"},
                 {"FIXED_TEAM", fixed_team ? tile.team : 0},
                 {"TEAMS", program.reduces && (options.is_general || !device.is_cpu)},
                 {"GROUP_SIZE", launch.group_size},
                 {"RESIDENT_GROUPS", resident_groups(device, program, walk, tile)}});
  return launch;
}

}  // namespace assay::backend::fused
