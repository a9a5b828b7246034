// Planning for attention_mma.cl.
#include <algorithm>
#include <cmath>
#include <set>

#include "backends/common/attention/algorithms.hpp"
#include "backends/common/attention/key_splits.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

struct MmaAttention {
  int64_t warps, strips, tile_keys, stages;
  double speed;  ///< As a share of the tensor cores' rate, measured on an H100.
  int64_t splits = 1;
  double seconds = 0;

  int64_t tile_rows() const { return 16 * warps * strips; }
  Knobs knobs() const {
    return {{"tile_m", tile_rows()}, {"tile_n", tile_keys}, {"split", splits}};
  }
};

class MmaAttentionPlanner {
 public:
  explicit MmaAttentionPlanner(const AttentionPlan& plan)
      : plan_(plan),
        g_(plan.geometry),
        rows_(g_.queries * g_.group()),
        head_(round_up(g_.head_size, 32)),
        value_(round_up(g_.value_size, 32)) {}

  /// Fastest first.
  std::vector<MmaAttention> settings() const {
    std::vector<MmaAttention> all;
    for (MmaAttention setting : tiles()) {
      if (shared_bytes(setting) > plan_.device.shared_bytes - 128) continue;
      for (const int64_t splits : splits_to_try(setting)) {
        setting.splits = splits;
        setting.seconds = seconds(setting);
        if (KeySplits(plan_, splits).fits_workspace()) all.push_back(setting);
      }
    }
    std::ranges::stable_sort(all, {}, &MmaAttention::seconds);
    return all;
  }

  Recipe recipe(const MmaAttention& setting) const {
    const KeySplits splits(plan_, setting.splits);
    KernelSource kernel = plan_.kernel(kernel_text::attention_mma_cl);
    plan_.specialize(kernel);
    define_mma(kernel, plan_.element, plan_.element);
    kernel.define({{"HEAD", head_},
                   {"VALUE", value_},
                   {"STRIPS", setting.strips},
                   {"TILE_KEYS", setting.tile_keys},
                   {"STAGES", setting.stages},
                   {"IS_SPLIT", setting.splits > 1},
                   {"GROUP_SIZE", 32 * setting.warps},
                   {"SHARED_BYTES", shared_bytes(setting)}});
    Recipe recipe{{.name = "mma",

                   .estimated_seconds = setting.seconds,
                   .contract = {.truncates = true}},
                  {{.kernel = kernel,
                    .groups = tile_count(setting) * setting.splits,
                    .group_size = static_cast<int>(32 * setting.warps),
                    .shared_bytes = shared_bytes(setting),
                    .arguments = plan_.arguments(splits.results(setting.tile_rows()))}}};
    splits.add_merge(recipe);
    return recipe;
  }

 private:
  std::vector<MmaAttention> tiles() const {
    const bool is_wide = std::max(head_, value_) > 128;
    std::vector<MmaAttention> all;
    if (rows_ <= 32) {
      all.push_back({ceil_div(rows_, 16), 1, 16, is_wide ? 3 : 5, 0.15});
      all.push_back({ceil_div(rows_, 16), 1, 32, 3, 0.16});
    }
    if (rows_ > 16) all.push_back({4, 1, is_wide ? 32 : 64, is_wide ? 3 : 2, 0.33});
    // Two strips share each read of a key, but have registers only for the sums of small heads.
    if (rows_ > 64)
      all.push_back(is_wide ? MmaAttention{8, 1, 64, 2, 0.32} : MmaAttention{4, 2, 64, 3, 0.39});
    return all;
  }

  int64_t all_rows() const { return g_.batches * g_.heads * g_.queries; }
  int64_t tile_count(const MmaAttention& setting) const {
    return g_.batches * g_.key_heads * ceil_div(rows_, setting.tile_rows());
  }
  int64_t shared_bytes(const MmaAttention& setting) const {
    return setting.tile_rows() * (2 * head_ + 16) +
           setting.stages * setting.tile_keys * (2 * std::max(head_, value_) + 16);
  }
  /// The work-groups that run at once. Each takes a further KiB, and up to 256 registers an item.
  int64_t places(const MmaAttention& setting) const {
    const int64_t residents = (plan_.device.shared_bytes + 1024) / (shared_bytes(setting) + 1024);
    return std::clamp<int64_t>(residents, 1, (setting.warps > 2 ? 8 : 16) / setting.warps) *
           plan_.device.compute_units;
  }
  /// Of a tile, on average.
  double keys_read(const MmaAttention& setting) const {
    const double kept = g_.kept_pairs() / static_cast<double>(all_rows());
    const int64_t queries = std::min(g_.queries, setting.tile_rows() / g_.group() + 1);
    return std::min(kept + static_cast<double>(queries), static_cast<double>(g_.keys));
  }

  std::set<int64_t> splits_to_try(const MmaAttention& setting) const {
    const auto most = static_cast<int64_t>(keys_read(setting)) / (2 * setting.tile_keys);
    std::set<int64_t> all = {1};
    for (const int64_t quarters : {1, 2, 3, 4, 8, 16}) {
      const int64_t splits = quarters * places(setting) / (4 * tile_count(setting));
      all.insert(std::clamp<int64_t>(splits, 1, std::max<int64_t>(most, 1)));
    }
    return all;
  }

  double seconds(const MmaAttention& setting) const {
    const DeviceTraits& device = plan_.device;
    const auto groups = static_cast<double>(tile_count(setting) * setting.splits);
    const double waves = groups / static_cast<double>(places(setting));
    // A last wave of few groups cannot keep the device busy. With ragged keys, many end early.
    const double enough = plan_.shape.length_bytes != 0 || setting.warps > 2 ? 0.7 : 0.35;
    const double whole = std::ceil(waves) - 1,
                 busy = waves / (whole + std::max(waves - whole, enough));
    // Starting and ending cost about as much as 16 keys a warp, and the softmax as 64 columns.
    const double keys = keys_read(setting) / static_cast<double>(setting.splits),
                 share = busy * keys / (keys + 16 * static_cast<double>(setting.warps));
    const double flops =
        2 * groups * keys * static_cast<double>(setting.tile_rows() * (head_ + value_ + 64));
    const double speed = setting.speed * tensor_core_speedup(plan_.element, Math::strict, device);
    return estimate_seconds(device, flops, share * speed, cost_of(plan_.problem).bytes,
                            share * 0.95) +
           KeySplits(plan_, setting.splits).merge_seconds();
  }

  const AttentionPlan& plan_;
  const AttentionGeometry& g_;
  int64_t rows_;  ///< Of one key head.
  int64_t head_, value_;
};

}  // namespace

void add_attention_mma(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  if (!plan.suits_mma({"q", "k", "v", "y"})) return;
  const MmaAttentionPlanner planner(plan);
  add_settings(recipes, planner.settings(), plan.query,
               [&](const MmaAttention& setting) { return planner.recipe(setting); });
}

}  // namespace assay::backend
