// top_k: rounds for short lines, radix selection for all, and a sieve in front of it for small k.
#include <array>
#include <cmath>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {

namespace {

constexpr int64_t sorted_entries = layout::SORT_CAPACITY;
constexpr int64_t sieve_batch = 2;
/// Up to this k, counting the entries before each costs less than sorting them.
constexpr int64_t most_ranked = 128;
constexpr int64_t most_rounds = 64;
constexpr uint64_t most_merge_bytes = 256 << 20;

/// A chunk is one batch of vectors for each item of a team.
struct Sieve {
  int64_t lanes = 1;
  int64_t team = 1;

  int64_t chunk() const { return lanes * sieve_batch * team; }
  Knobs knobs() const { return {{"chunk", chunk()}}; }
};

class TopK {
 public:
  explicit TopK(const Planning& planning)
      : problem_(planning.problem),
        device_(planning.device),
        x_(problem_["x"]),
        views_(lines_of(planning, {"x", "values", "indices"}, 1)),
        lines_(element_count(views_.kept)),
        length_(element_count(views_.along)),
        k_(problem_.attribute<int64_t>("k")),
        group_size_(usual_group_size(device_)) {}

  std::vector<LineTiling> round_tilings() const {
    if (k_ > most_rounds) return {};
    return holding_tilings(views_, Access::strided,
                           {.element_bytes = key_bytes(), .combines_often = true}, device_);
  }

  Recipe rounds(const LineTiling& tiling) const {
    const auto steps = static_cast<double>(lines_ * k_ * tiling.team * (4 * tiling.batch + 80));
    const double waiting = 0.3e-6 * static_cast<double>(k_);
    return {{.name = "rounds", .estimated_seconds = seconds(steps, 1, tiling.width > 1) + waiting},
            {tiling_launch(tiling, kernel(kernel_text::top_k_rounds_cl),
                           arguments({index_bytes(k_, views_.wide_index)}))}};
  }

  /// The chunks' keys and the k chosen chunks are both searched, so their sizes are balanced.
  std::vector<Sieve> sieves() const {
    const int64_t lanes = vector_lanes();
    const auto balanced = static_cast<int64_t>(std::sqrt(length_ / k_)) / (lanes * sieve_batch);
    const auto team =
        std::clamp<int64_t>(power_below(balanced), std::min<int64_t>(8, group_size_), group_size_);
    std::vector<Sieve> sieves;
    for (const Sieve sieve : {Sieve{lanes, team}, {lanes, team / 2}, {lanes, team * 2}}) {
      if (k_ <= sorted_entries && sieve.team >= 1 && sieve.team <= group_size_ &&
          2 * k_ * sieve.chunk() <= length_) {
        sieves.push_back(sieve);
      }
    }
    return sieves;
  }

  Recipe sieved(const Sieve& sieve) const {
    const int64_t chunks = chunk_count(sieve);
    const layout::Selection shape = selection(0, lines_, sieve);
    Launch sift =
        launch(kernel_text::top_k_sieve_cl, ceil_div(lines_ * chunks * sieve.team, group_size_),
               group_size_, {workspace_place(0)}, shape);
    if (is_float(x_.dtype) && !device_.flushes_subnormals) {
      sift.kernel.define({{"FLOAT_TYPE", x_.dtype}, {"REAL", ordinary_accumulator(problem_)}});
    }
    sift.kernel.define({{"TEAM_BITS", exponent_of(sieve.team)}, {"BATCH", sieve_batch}});
    const int64_t searched = chunks + k_ * sieve.chunk() / 2;
    return {{.name = "sieved",
             .workspace_bytes = static_cast<uint64_t>(lines_ * chunks * key_bytes()),
             .estimated_seconds = seconds(0, 1) + selection_seconds(searched)},
            {sift, select(lines_, searched, true, workspace_place(0), shape)}};
  }

  Recipe radix() const {
    Recipe recipe{
        {.name = "radix",
         .estimated_seconds = std::max(selection_seconds(length_), seconds(0, 1) + 4e-6)}};
    if (k_ <= sorted_entries) {
      for (int64_t first = 0; first < lines_; first += most_groups) {
        const int64_t lines = std::min(most_groups, lines_ - first);
        recipe.launches.push_back(select(lines, length_, false, {}, selection(first, lines)));
      }
      return recipe;
    }
    // Two buffers of entries, for as many lines at a time as the limit allows.
    const int64_t line_bytes =
        k_ * 2 * std::max<int64_t>(key_bytes(), index_size(views_.wide_index));
    const auto room = static_cast<int64_t>(std::min(device_.workspace_limit, most_merge_bytes));
    const int64_t together = std::clamp<int64_t>(room / (2 * line_bytes), 1, lines_);
    recipe.algorithm.workspace_bytes = 2 * together * line_bytes;
    for (int64_t first = 0; first < lines_; first += together) {
      const int64_t lines = std::min(together, lines_ - first);
      const layout::Selection shape = selection(first, lines);
      std::array buffers = {workspace_place(0), workspace_place(together * line_bytes)};
      recipe.launches.push_back(select(lines, length_, false, buffers[0], shape));
      for (int64_t width = 0; width < k_; width = std::max(2 * width, sorted_entries)) {
        recipe.launches.push_back(
            launch(kernel_text::top_k_merge_cl, lines * ceil_div(k_, sorted_entries), group_size_,
                   {buffers[0], buffers[1], index_bytes(width, views_.wide_index)}, shape));
        std::swap(buffers[0], buffers[1]);
      }
    }
    return recipe;
  }

 private:
  int64_t key_bytes() const { return std::max<int64_t>(views_.element_bytes, 4); }
  size_t kept_rank() const { return views_.kept.size() <= 2 ? 2 : 8; }
  int64_t vector_lanes() const {
    const bool is_vector = views_.along.front().strides[0] == 1 && views_.alignment >= 16;
    return is_vector ? 16 / views_.element_bytes : 1;
  }
  /// Chunks of vectors are aligned, so a line may start anywhere in its first.
  int64_t chunk_count(const Sieve& sieve) const {
    return ceil_div(length_ + (sieve.lanes > 1 ? sieve.chunk() - 1 : 0), sieve.chunk());
  }

  /// Of so many instructions, beside so many readings of x. One is half a multiply-add's worth.
  double seconds(double instructions, double readings, bool lie_side_by_side = false) const {
    const auto bytes = static_cast<double>(lines_ * length_ * views_.element_bytes);
    const bool is_scattered = views_.along.front().strides[0] > 1 && !lie_side_by_side;
    return estimate_seconds(device_, instructions, 0.25, readings * bytes,
                            is_scattered ? scattered_share : 0.9);
  }

  /// Few lines each get all that a compute unit has. With many, every warp's share of the steps
  /// between the passes counts.
  int selection_group(int64_t lines, int64_t searched) const {
    if (device_.is_cpu) return group_size_;
    const int64_t units = device_.compute_units;
    if (lines <= units && searched > 1024) {
      return static_cast<int>(
          power_below(std::min(device_.max_group_size, searched > 4096 ? 1024 : 512)));
    }
    const bool is_light = lines >= 32 * units && k_ <= most_ranked;
    return std::min(group_size_, is_light ? 64 : lines >= 6 * units ? 128 : 256);
  }

  /// A few passes over so many entries of each line, by one work-group, and the sort.
  double selection_seconds(int64_t entries) const {
    const int64_t busy_lines = std::max<int64_t>(lines_, device_.compute_units);
    const int64_t steps = 60 * entries + 900 * (k_ + selection_group(lines_, entries));
    return seconds(static_cast<double>(busy_lines * steps), 0) + 4e-6;
  }

  KernelSource kernel(const KernelFile& file) const {
    const Tensor& values = problem_["values"];
    const std::string bits = bits_type(views_.element_bytes);
    KernelSource kernel = dialect_kernel(file, device_, views_.wide_index);
    kernel.define({{"BITS", bits}, {"KEY", bits_type(key_bytes())}, {"Y_TYPE", bits}});
    if (values.dtype != x_.dtype || values.quantization != x_.quantization) {
      kernel.define({{"X_TYPE", x_.dtype}, {"Y_TYPE", values.dtype}});
    }
    return kernel;
  }

  /// TOP_K_PARAMETERS, and then `more`.
  std::vector<Argument> arguments(std::initializer_list<Argument> more) const {
    const uint64_t sign = uint64_t{1} << (8 * views_.element_bytes - 1);
    uint64_t flipped = problem_.attribute<bool>("largest") ? sign + (sign - 1) : 0;
    if (!is_float(x_.dtype) && integer_range(x_.dtype).lowest < 0) flipped ^= sign;
    const layout::KeyOrder order{.infinity = is_float(x_.dtype) ? infinity_bits(x_.dtype) : 0,
                                 .flipped = flipped};

    const Tensor& values = problem_["values"];
    const layout::TopKOutput output{
        .factor = static_cast<float>(x_.scale() / values.scale()),
        .x_zero_point = static_cast<int32_t>(x_.zero_point()),
        .zero_point = static_cast<int32_t>(values.zero_point()),
        .has_wide_indices = problem_["indices"].dtype == DType::i64 ? 1 : 0};
    std::vector<Argument> all = {operand_place(problem_, "x"), operand_place(problem_, "values"),
                                 operand_place(problem_, "indices"), bytes_of(order),
                                 bytes_of(output)};
    all.insert(all.end(), more);
    return all;
  }

  layout::Selection selection(int64_t first_line, int64_t lines,
                              const std::optional<Sieve>& sieve = {}) const {
    const Dims& strides = views_.along.front().strides;
    return {.first_line = first_line,
            .lines = lines,
            .length = length_,
            .k = k_,
            .strides = {strides[0], strides[1], strides[2]},
            .vector_shift = sieve ? exponent_of(sieve->chunk() / sieve->lanes) : 0,
            .chunks = divisor(sieve ? chunk_count(*sieve) : 1)};
  }

  /// Of a kernel that includes top_k_lines.cl.
  Launch launch(const KernelFile& file, int64_t groups, int group_size,
                std::initializer_list<Argument> more, const layout::Selection& shape) const {
    Launch made{kernel(file), groups, group_size, 0, arguments(more)};
    made.kernel.define(
        {{"LANES", vector_lanes()}, {"KEPT_RANK", kept_rank()}, {"GROUP_SIZE", group_size}});
    made.arguments.emplace_back(struct_bytes(shape, views_.wide_index));
    made.arguments.emplace_back(axes_bytes(views_.kept, kept_rank(), views_.wide_index));
    return made;
  }

  Launch select(int64_t lines, int64_t searched, bool is_sieved, const Place& workspace,
                const layout::Selection& shape) const {
    const bool ranks = k_ <= most_ranked;
    // Further entries cost less than a further round of the search, unless they double the sort.
    const int64_t spare = ranks ? k_ / 4 + 2 : power_above(k_) - k_;
    Launch selecting = launch(kernel_text::top_k_select_cl, lines, selection_group(lines, searched),
                              {workspace, index_bytes(spare, views_.wide_index)}, shape);
    selecting.kernel.define({{"SIEVED", is_sieved},
                             {"RANKS", ranks},
                             {"ROOM", ranks ? 2 * most_ranked : sorted_entries},
                             {"SPILLS", k_ > sorted_entries},
                             {"USES_ATOMICS64", needs_wide_index(device_, length_ / 2)}});
    return selecting;
  }

  const Problem& problem_;
  const DeviceTraits& device_;
  const Tensor& x_;
  Lines views_;
  int64_t lines_, length_, k_;
  int group_size_;
};

std::vector<Recipe> plan_top_k(const Planning& planning) {
  if (planning.problem["values"].element_count() == 0) return {{{.name = "radix"}}};
  const TopK top_k(planning);
  std::vector<Recipe> recipes = {top_k.radix()};
  add_settings(recipes, top_k.sieves(), planning.query,
               [&](const Sieve& sieve) { return top_k.sieved(sieve); });
  add_settings(recipes, top_k.round_tilings(), planning.query,
               [&](const LineTiling& tiling) { return top_k.rounds(tiling); });
  return recipes;
}

}  // namespace

void define_top_k(PlannerRegistry& registry) {
  registry["top_k"] =
      with_packing({plan_top_k, named({"radix", "sieved", "rounds"})}, PackedAxis::stated);
}

}  // namespace assay::backend
