#include "reference/scatter/slots.hpp"

#include <numeric>

#include "assay/fault.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::reference::scatter_ops {
namespace {

Dims at_least_rank_1(const Tensor& tensor) { return tensor.rank() == 0 ? Dims{1} : tensor.shape; }

/// The elements of a tensor that share all coordinates but one.
struct AxisLine {
  int64_t first = 0;
  int64_t step = 1;
  bool exists = true;

  AxisLine(const Dims& shape, const Dims& coordinates, int axis) {
    for (int each = 0; each < std::ssize(shape); ++each) {
      first = first * shape[each] + coordinates[each];
      exists = exists && coordinates[each] < shape[each];
      if (each > axis) step *= shape[each];
    }
  }
  int64_t operator[](int64_t position) const { return first + position * step; }
};

}  // namespace

Geometry::Geometry(const Problem& problem)
    : slots(at_least_rank_1(problem[problem.find("x") != nullptr ? "x" : "dx"])),
      entries(at_least_rank_1(problem["index"])),
      sources(at_least_rank_1(problem[problem.find("src") != nullptr ? "src" : "index"])),
      axis(static_cast<int>((problem.attribute<int64_t>("axis") + std::ssize(slots)) %
                            std::ssize(slots))) {
  if (problem.op == "gather_elements") reduce = Reduce::assign;
  if (problem.find("src") == nullptr) return;
  const std::vector<std::string> names = {"assign", "add", "mul", "mean", "min", "max"};
  const auto name = std::ranges::find(names, problem.attribute<std::string>("reduce"));
  reduce = static_cast<Reduce>(name - names.begin());
  include_self = problem.attribute<bool>("include_self") && reduce != Reduce::assign;
}

int64_t Geometry::lines_at_once() const {
  return std::min(product(slots) / std::max<int64_t>(extent(), 1), usable_cores());
}

double Geometry::sorting_bytes() const {
  return static_cast<double>(lines_at_once()) *
         (2 * table_bytes<int64_t>(entries[axis]) + table_bytes<int64_t>(extent()));
}

void for_each_slot(const Geometry& geometry, const Array& index,
                   const std::function<void(int64_t slot, Sources)>& visit) {
  const int axis = geometry.axis;
  const int64_t extent = geometry.extent();
  Dims lines = geometry.slots;
  lines[axis] = 1;
  const int64_t grain = grain_for(32 * (extent + geometry.entries[axis]));
  parallel_for(product(lines), grain, [&](int64_t begin, int64_t end) {
    Dims targets;
    Dims starts;
    Dims sorted;
    for (int64_t line = begin; line < end; ++line) {
      const Dims coordinates = coordinates_of(lines, line);
      const AxisLine slots(geometry.slots, coordinates, axis);
      const AxisLine entries(geometry.entries, coordinates, axis);
      const AxisLine sources(geometry.sources, coordinates, axis);

      // A counting sort, filled from the back so that each end becomes a start.
      const int64_t length = entries.exists ? geometry.entries[axis] : 0;
      targets.resize(length);
      sorted.resize(length);
      starts.assign(extent + 1, 0);
      for (int64_t position = 0; position < length; ++position) {
        targets[position] = checked_index(index.integer(entries[position]), extent);
        ++starts[targets[position]];
      }
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      for (int64_t position = length - 1; position >= 0; --position) {
        sorted[--starts[targets[position]]] = sources[position];
      }
      for (int64_t slot = 0; slot < extent; ++slot) {
        visit(slots[slot], Sources(sorted).subspan(starts[slot], starts[slot + 1] - starts[slot]));
      }
    }
  });
}

}  // namespace assay::reference::scatter_ops
