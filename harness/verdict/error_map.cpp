#include "harness/verdict/error_map.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "harness/verdict/diagnosis.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

constexpr int64_t most_cells_per_axis = 32;

/// An axis cut into cells. The default stands in for one that the output lacks.
struct MapAxis {
  std::optional<int64_t> number;
  int64_t extent = 1;
  int64_t step = 1;  ///< In logical row-major order.

  int64_t cells() const { return std::min(extent, most_cells_per_axis); }
  int64_t cell_of(int64_t element) const { return element / step % extent * cells() / extent; }
  int64_t first_index(int64_t cell) const { return (cell * extent + cells() - 1) / cells(); }
  int64_t indices_in(int64_t cell) const { return first_index(cell + 1) - first_index(cell); }
};

struct WrongCounts {
  MapAxis rows, columns;
  std::vector<int64_t> cells = std::vector<int64_t>(rows.cells() * columns.cells());

  void count(int64_t element) {
    ++cells[rows.cell_of(element) * columns.cells() + columns.cell_of(element)];
  }
  /// Least for the most telling picture: the most clean area, and then the most detail.
  std::pair<double, int64_t> rank() const {
    const auto touched = static_cast<double>(std::ssize(cells) - std::ranges::count(cells, 0));
    return {touched / static_cast<double>(cells.size()), -std::ssize(cells)};
  }
};

/// One for each pair of axes, the innermost first.
std::vector<WrongCounts> empty_grids(const Dims& shape) {
  std::vector<MapAxis> axes;
  int64_t step = 1;
  for (int64_t axis = std::ssize(shape); axis-- > 0; step *= shape[axis]) {
    if (shape[axis] > 1) axes.push_back({axis, shape[axis], step});
  }
  axes.resize(std::max<size_t>(axes.size(), 2));
  std::vector<WrongCounts> grids;
  for (size_t outer = 1; outer < axes.size(); ++outer) {
    for (size_t inner = 0; inner < outer; ++inner) grids.push_back({axes[outer], axes[inner]});
  }
  return grids;
}

std::vector<WrongCounts> count_wrong_elements(const Mismatch& mismatch) {
  std::vector<WrongCounts> all = empty_grids(mismatch.output.shape);
  std::mutex merging;
  const reference::Array& got = mismatch.got;
  reference::parallel_for(got.size(), reference::element_grain, [&](int64_t begin, int64_t end) {
    std::vector<WrongCounts> part = empty_grids(mismatch.output.shape);
    for (int64_t index = begin; index < end; ++index) {
      if (got.bits(index) == mismatch.expected.ideal.bits(index)) continue;
      if (reference::check_element(mismatch.expected, got, index, mismatch.contract).passed)
        continue;
      for (WrongCounts& grid : part) grid.count(index);
    }
    const std::scoped_lock lock(merging);
    for (size_t grid = 0; grid < all.size(); ++grid) {
      std::vector<int64_t>& sums = all[grid].cells;
      std::ranges::transform(sums, part[grid].cells, sums.begin(), std::plus<>());
    }
  });
  return all;
}

}  // namespace

ErrorMap map_errors(const Mismatch& mismatch) {
  const std::vector<WrongCounts> grids = count_wrong_elements(mismatch);
  const auto& [rows, columns, cells] = *std::ranges::min_element(grids, {}, &WrongCounts::rank);
  ErrorMap map{mismatch.output.name, mismatch.output.shape, rows.number, columns.number};
  const int64_t depth = mismatch.got.size() / rows.extent / columns.extent;
  for (int64_t row = 0; row < rows.cells(); ++row) {
    std::string& digits = map.density.emplace_back();
    for (int64_t column = 0; column < columns.cells(); ++column) {
      const int64_t elements = depth * rows.indices_in(row) * columns.indices_in(column);
      const int64_t wrong = cells[row * columns.cells() + column];
      digits += static_cast<char>('0' + (9 * wrong + elements - 1) / elements);
    }
  }
  return map;
}

}  // namespace assay::harness
