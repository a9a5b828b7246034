#include "backends/common/expr/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/expr/patches.hpp"
#include "backends/common/holding.hpp"

namespace assay::backend::fused {
namespace {

/// Half of the 64 registers that an item can have when 1,024 of them share a multiprocessor.
constexpr int64_t held_bytes = 128;
/// For each item, enough to cover the latency of DRAM.
constexpr int64_t bytes_in_flight = 64;

int64_t usual_group(const DeviceTraits& device) { return power_below(usual_group_size(device)); }

class Tiling {
 public:
  Tiling(const Program& program, const Walk& walk, const DeviceTraits& device)
      : program_(program), walk_(walk), device_(device), vectors_(walk.row_vectors()) {}

  std::vector<Tile> maps() const {
    std::vector<Tile> tiles;
    const int64_t best = steps_for(Passes::held, bytes_in_flight);
    for (const int64_t steps : !walk_.has_patches ? Dims{best, best / 2, best * 2, best / 4}
                                                  : patch_steps(walk_, device_)) {
      if (steps > 0) tiles.push_back(map_tile(walk_, steps, device_));
    }
    return tiles;
  }

  std::vector<Tile> reductions() const {
    if (device_.is_cpu) return {lone_items()};
    std::vector<Tile> tiles;
    const auto offer = [&](const Tile& tile) {
      if (fits(tile) && std::ranges::count(tiles, tile) == 0) tiles.push_back(tile);
    };
    const bool rereads = sweep_count(program_, walk_) > 1;
    if (rereads) {
      // Two groups to a multiprocessor, so that one loads while the other reduces, matter more
      // than whole cache lines. Half a line is the least that DRAM serves well.
      const int64_t steps = steps_for(Passes::held, held_bytes);
      const Tile thin = thinly_held(steps);
      // Small problems with short columns share their builds.
      if (walk_.across && (thin.parts > 1 || program_.largest_index >= 1 << 20))
        std::ranges::for_each(held_strips(), offer);
      if (thin.parts == 1) offer(thin);
      for (const int64_t group : {512, 1024, 256}) {
        for (const int64_t strip : {128, 64}) offer(holding(group, strip, steps));
      }
      for (const int64_t group : {512, 1024}) offer(holding(group, 32, steps));
      if (steps > 1) offer(holding(512, 128, steps / 2));
    }
    // The fewer rows are under way at once, the more of each is still cached for the next pass.
    const int64_t best = rereads ? 1024 : walk_.across ? 512 : 256;
    for (const int64_t strip : {128, 64, 32}) offer(in_cluster(looping(best, strip)));
    offer(in_cluster(looping(usual_group(device_), 128)));
    // A strip of columns is at most one cluster, so a few long ones need narrow strips.
    if (walk_.across && has_clusters(device_) && vectors_ >= 8192) {
      if (rereads) offer(holding(1024, 16, steps_for(Passes::held, held_bytes)));
      offer(in_cluster(looping(512, 16)));
      std::ranges::stable_sort(tiles, std::greater{}, [&](const Tile& tile) {
        return std::min<int64_t>(tile.groups(walk_), device_.compute_units / 3);
      });
    }
    return tiles;
  }

  std::optional<Tile> split() const {
    // Strips of single elements may start anywhere, so they are wide enough for few lines to be
    // shared.
    const int64_t group = std::min(usual_group(device_) * (walk_.across ? 2 : 1),
                                   power_below(device_.max_group_size));
    Tile tile = device_.is_cpu ? lone_items() : looping(group, walk_.lanes == 1 ? 512 : 128);
    if (device_.is_cpu) tile.width = 1;
    const int64_t strips = tile.groups(walk_);
    const int64_t wanted =
        int64_t{device_.compute_units} * (device_.is_cpu ? 2 : 1024 / tile.group_size());
    // Every part of a later launch reads all the partial totals, so those must stay few.
    tile.parts =
        std::min({wanted / strips, vectors_ / std::max<int64_t>(tile.team * tile.steps, 512),
                  static_cast<int64_t>(std::sqrt(vectors_))});
    tile.passes = Passes::split;
    if (tile.parts < 2 || !fits(tile)) return std::nullopt;
    return tile;
  }

 private:
  int64_t most_unrolled_steps() const { return 2048 / (walk_.lanes * std::ssize(program_.steps)); }

  /// As many vectors as fit in `bytes`, short of unrolling a long program many times.
  int64_t steps_for(Passes kind, int64_t bytes) const {
    if (device_.is_cpu) return 1;
    const int64_t each = live_bytes(program_, walk_, passes_of(program_, walk_, kind));
    return power_below(std::min({bytes / each, most_unrolled_steps(), bytes / 8}));
  }

  /// A CPU's cache holds a row, and its barriers are slow.
  Tile lone_items() const { return {.width = std::min(device_.max_group_size, 4)}; }

  /// Rows side by side, for a strip of columns that is `bytes` wide.
  int64_t strip_width(int64_t bytes) const {
    if (!walk_.across) return 1;
    return std::min({power_below(bytes / walk_.vector_bytes), std::max<int64_t>(bytes / 4, 32),
                     usual_group(device_), power_above(walk_.kept_vectors().front().extent)});
  }

  /// Short rows leave steps idle rather than have a team read less than a cache line at a time.
  int64_t team_for(int64_t steps) const {
    // Steps that each store half of a sector are slower than idle items.
    const bool splits_sectors = vectors_ < 8 && vectors_ % 2 == 1;
    const int64_t least = walk_.across     ? 1
                          : splits_sectors ? 8
                                           : std::clamp<int64_t>(power_below(vectors_) / 2, 2, 8);
    return power_above(std::max(ceil_div(vectors_, steps), std::min(least, vectors_)));
  }

  Tile with_steps(int64_t largest_group, int64_t strip, int64_t steps) const {
    const int64_t team = std::min(team_for(steps), largest_group / strip_width(strip));
    return {team, std::max(strip_width(strip), usual_group(device_) / team), steps};
  }

  /// In as few steps, up to `most_steps`, as the team needs.
  Tile holding(int64_t largest_group, int64_t strip, int64_t most_steps) const {
    Tile tile = with_steps(largest_group, strip, most_steps);
    tile.parts = ceil_div(vectors_, tile.team * most_steps);
    tile.steps = ceil_div(vectors_, tile.team * tile.parts);
    const int64_t preloaded_bytes =
        live_bytes(program_, walk_, passes_of(program_, walk_, Passes::preloaded));
    tile.passes = tile.steps * preloaded_bytes <= held_bytes ? Passes::preloaded : Passes::held;
    return tile;
  }

  /// Rows too few to fill the device take as long as one item's share does, so they get more items.
  Tile thinly_held(int64_t steps) const {
    const int64_t items = int64_t{device_.compute_units} * 1024;
    while (steps > 1 && walk_.rows() * team_for(steps / 2) <= items &&
           holding(512, 128, steps / 2).parts == 1) {
      steps /= 2;
    }
    return holding(512, 128, steps);
  }

  /// They hold what they load, if that takes fewer registers than what they work out from it.
  std::vector<Tile> held_strips() const {
    const auto bytes_of = [&](Passes kind) {
      return live_bytes(program_, walk_, passes_of(program_, walk_, kind));
    };
    const Passes kind =
        bytes_of(Passes::recomputed) < bytes_of(Passes::held) ? Passes::recomputed : Passes::held;
    const HeldLines held{.lines = walk_.rows(),
                         .vectors = vectors_,
                         .vector_bytes = walk_.vector_bytes,
                         .held_bytes = bytes_of(kind),
                         .side_by_side = walk_.kept_vectors().front().extent,
                         .saves_two_readings = sweep_count(program_, walk_) > 2};
    std::vector<Tile> tiles;
    for (const Hold& hold : ranked_holds(held, device_)) {
      if (hold.steps > 2 * most_unrolled_steps()) continue;
      tiles.push_back({.team = hold.team,
                       .width = hold.group_size / hold.team,
                       .steps = hold.steps,
                       .parts = hold.parts,
                       .passes = kind,
                       .residents = hold.residents});
    }
    return tiles;
  }

  Tile looping(int64_t largest_group, int64_t strip) const {
    return with_steps(std::max(largest_group, strip_width(strip)), strip,
                      steps_for(Passes::reread, bytes_in_flight));
  }

  /// Spreads a few long rows over more of the device.
  Tile in_cluster(Tile tile) const {
    if (!has_clusters(device_)) return tile;
    const int64_t room = int64_t{device_.compute_units} * 1024 / tile.group_size();
    tile.parts = power_below(std::min(
        {room / tile.groups(walk_), vectors_ / (4 * tile.team * tile.steps), largest_cluster}));
    return tile;
  }

  bool fits(const Tile& tile) const {
    const bool is_cluster = tile.parts > 1 && tile.passes != Passes::split;
    if (is_cluster && (!has_clusters(device_) || tile.parts > largest_cluster)) return false;
    int64_t widest = 0;
    for (size_t step = 0; step < program_.steps.size(); ++step) {
      if (program_.steps[step].kind != Step::Kind::reduce) continue;
      widest = std::max(widest, walk_.lanes_of(step) * program_.steps[step].bytes);
    }
    const int64_t inboxes =
        is_cluster ? 2 * tile.parts * tile.width * partial_bytes(program_, walk_) : 0;
    return tile.group_size() <= device_.max_group_size &&
           tile.group_size() * widest + inboxes <=
               std::min<int64_t>(device_.shared_bytes, 40 << 10);
  }

  const Program& program_;
  const Walk& walk_;
  const DeviceTraits& device_;
  int64_t vectors_;
};

}  // namespace

Tile map_tile(const Walk& walk, int64_t steps, const DeviceTraits& device) {
  const int64_t team = usual_group(device);
  const int64_t parts = !walk.has_patches ? ceil_div(walk.row_vectors(), team * steps)
                                          : element_count(Patches(walk, team * steps).axes());
  return {team, 1, steps, parts, Passes::held};
}

Tile general_tile(const Program& program, const Walk& walk, const DeviceTraits& device) {
  if (!program.reduces) return map_tile(walk, 1, device);
  const int64_t group = usual_group(device);
  const int64_t team = std::min({power_above(ceil_div(walk.row_vectors(), 4)), group});
  return {.team = team, .width = group / team};
}

std::vector<Tile> fast_tiles(const Program& program, const Walk& walk, const DeviceTraits& device) {
  const Tiling tiling(program, walk, device);
  return program.reduces ? tiling.reductions() : tiling.maps();
}

std::optional<Tile> split_tile(const Program& program, const Walk& walk,
                               const DeviceTraits& device) {
  return program.reduces ? Tiling(program, walk, device).split() : std::nullopt;
}

int64_t partial_bytes(const Program& program, const Walk& walk) {
  int64_t bytes = 0;
  for (size_t step = 0; step < program.steps.size(); ++step) {
    if (program.steps[step].kind != Step::Kind::reduce) continue;
    bytes += round_up(walk.lanes_of(step) * program.steps[step].bytes, 8);
  }
  return bytes;
}

int64_t sweep_count(const Program& program, const Walk& walk) {
  return std::ranges::count_if(passes_of(program, walk, Passes::reread),
                               [](const Pass& pass) { return !pass.per_vector.empty(); });
}

}  // namespace assay::backend::fused
