// A tiled kernel for contractions, as the scheduler sees it.
#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// The rows, columns and depth that a work-group takes at a time, and how fast it goes.
struct Tile {
  int m;
  int n;
  int k;
  double speed;       ///< Of its inner loop, as a multiple of the device's f32 rate.
  int overhead = 0;   ///< The cost of starting and storing a tile, in terms of depth.
  int residents = 1;  ///< Work-groups that a compute unit needs to reach that speed.
  int threads = 0;    ///< In a work-group, for an engine that has a choice.
  /// For each element of `b`, if `pack_b` first puts it in the workspace in the engine's own form.
  int packed_bytes = 0;
  int cluster_m = 1, cluster_n = 1;  ///< Work-groups that take neighbouring tiles together.
  int cluster_k = 1;  ///< Or that take the splits of one tile, and add them up themselves.
  /// A work-group has two tiles under way, and stores one while it sums the other.
  bool ping_pong = false;
  /// The kernel makes the transposed product, as a matter of choice; see with_factors_exchanged.
  bool exchanges = false;
  /// It fetches a few more rows of `a`, which then serve all the taps of the window's last axis.
  bool has_halo = false;
  /// As `speed`, at which the caches can feed it while every compute unit is at work.
  double fetch_speed = std::numeric_limits<double>::infinity();
};

class Engine {
 public:
  virtual ~Engine() = default;

  /// The algorithm's name for matmul; `conv_name` is for convolutions.
  virtual std::string name() const = 0;
  virtual std::string conv_name() const { return "implicit_gemm_" + name(); }
  virtual bool runs_on(const DeviceTraits& /*device*/) const { return true; }

  /// The same product in the form that suits the engine, which is what its other methods are given.
  virtual Contraction adapted(Contraction c) const { return c; }
  /// None if it cannot compute `c`, which has some depth and no input dilation.
  virtual std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const = 0;
  virtual Launch launch(const Contraction& c, const Tile& tile,
                        const DeviceTraits& device) const = 0;
  /// Fills `c.packed_b` with whole tiles.
  virtual Launch pack_b(const Contraction& /*c*/, const Tile& /*tile*/,
                        const DeviceTraits& /*device*/) const {
    return {};
  }
  /// Whether its kernel heeds Contraction::is_independent.
  virtual bool overlaps_launches() const { return false; }
  /// Whether it heeds Contraction::row_tiles, as all do that take one tile after OPEN_CONTRACTION.
  virtual bool takes_row_tiles() const { return true; }
  /// With the extents that its tiles cover, if those are larger than the problem's.
  virtual Contraction padded(Contraction c, bool /*has_halo*/) const { return c; }
  /// The most that Tile::cluster_k may be.
  virtual int largest_cluster(const Tile& /*tile*/) const { return 1; }
  virtual Contract contract(const Contraction& /*c*/) const { return {}; }
};

/// Engine::padded for all tiles, since planning asks for it too often to make it each time.
class Covered {
 public:
  Covered(const Engine& engine, const Contraction& c)
      : forms_{engine.padded(c, false), engine.padded(c, true)} {}
  const Contraction& by(const Tile& tile) const { return forms_[tile.has_halo ? 1 : 0]; }

 private:
  std::array<Contraction, 2> forms_;
};

inline int64_t tile_count(const Contraction& c, const Tile& tile) {
  const int64_t down = c.has_row_tiles()
                           ? c.row_tile_count
                           : c.group_count() * round_up(ceil_div(c.rows(), tile.m), tile.cluster_m);
  return c.splits * down * round_up(ceil_div(c.columns, tile.n), tile.cluster_n);
}

/// A work-group for each tile; it defines TILE_M and TILE_N.
Launch tile_launch(KernelSource kernel, int group_size, Contraction c, const Tile& tile);

/// Of the contraction's multiply-adds without a matrix unit, relative to those of f32.
inline double scalar_speed(const Contraction& c) { return c.sum_type() == DType::f32 ? 1.0 : 0.5; }

const Engine& tiled_engine();
const Engine& mma_engine();

/// The portable engines that the device can run, and then its native ones.
std::vector<const Engine*> engines_for(const DeviceTraits& device);

/// For `lower_bias_gradient` only.
const Engine& column_sum_engine();

}  // namespace assay::backend
