// transpose, extract, insert, gather and scatter_slices: every bit arrives.
#include "assay/fault.hpp"
#include "reference/moves/buckets.hpp"
#include "reference/moves/data.hpp"
#include "reference/moves/sums.hpp"

namespace assay::reference {
namespace {

const Array& moved_input(const Problem& problem, const Inputs& inputs, std::string_view name) {
  return inputs[problem.index_of(name)];
}

/// From an element of `part` to the one of `whole` that it lies on, when axis i of the part runs
/// along axes[i] and starts at the offsets.
auto placement(const Dims& part, const Dims& whole, const Dims& axes, const Dims& offsets) {
  std::vector<std::pair<AxisIndex, int64_t>> steps;
  int64_t first = 0;
  for (int axis = 0; axis < std::ssize(part); ++axis) {
    const int64_t step = axis_index(whole, static_cast<int>(axes[axis])).inner();
    steps.emplace_back(axis_index(part, axis), step);
    first += offsets[axis] * step;
  }
  return [steps, first](int64_t index) {
    int64_t place = first;
    for (const auto& [coordinate, step] : steps) place += coordinate(index) * step;
    return place;
  };
}

auto window_placement(const Problem& problem, const Tensor& part) {
  Dims axes(part.rank());
  std::iota(axes.begin(), axes.end(), 0);
  return placement(part.shape, problem["x"].shape, axes, problem.attribute<Dims>("offsets"));
}

template <class SourceOf>
Array picked_from_x(const Problem& problem, const Inputs& inputs, const SourceOf& source_of) {
  const Array& x = moved_input(problem, inputs, "x");
  Array y(x.dtype(), problem["y"].element_count());
  y.set_each_bits([&](int64_t index) { return x.bits(source_of(index)); });
  return y;
}

Array transposed(const Problem& problem, const Inputs& inputs) {
  const Dims& perm = problem.attribute<Dims>("perm");
  return picked_from_x(
      problem, inputs,
      placement(problem["y"].shape, problem["x"].shape, perm, Dims(perm.size(), 0)));
}

Array extracted(const Problem& problem, const Inputs& inputs) {
  return picked_from_x(problem, inputs, window_placement(problem, problem["y"]));
}

Array inserted(const Problem& problem, const Inputs& inputs) {
  const Tensor& part = problem["src"];
  const Array& src = moved_input(problem, inputs, "src");
  const auto axis = static_cast<int>(problem.attribute<int64_t>("axis"));
  const int64_t pitch =
      part.rank() == 0 ? 0 : part.shape[axis] * axis_index(problem["x"].shape, axis).inner();
  const int64_t count = problem.attribute<int64_t>("count");
  const auto place_of = window_placement(problem, part);
  Array y = moved_input(problem, inputs, "x");
  parallel_each(src.size(), [&](int64_t index) {
    const int64_t first = place_of(index);
    for (int64_t copy = 0; copy < count; ++copy) y.set_bits(first + copy * pitch, src.bits(index));
  });
  return y;
}

AxisIndex gathered_axis(const Problem& problem) {
  const Dims& shape = problem["x"].shape;
  if (shape.empty()) return {};
  return axis_index(shape, static_cast<int>(problem.attribute<int64_t>("axis")));
}

Array gathered(const Problem& problem, const Inputs& inputs) {
  const AxisIndex axis = gathered_axis(problem);
  const Array& index = moved_input(problem, inputs, "index");
  Dims slices(index.size());
  for (int64_t at = 0; at < index.size(); ++at) {
    slices[at] = checked_index(index.integer(at), axis.extent());
  }
  return picked_from_x(problem, inputs, [&](int64_t element) {
    const int64_t slice = element / axis.inner();
    const int64_t outer = slice / std::ssize(slices);
    return (outer * axis.extent() + slices[slice % std::ssize(slices)]) * axis.inner() +
           element % axis.inner();
  });
}

Dims addressed_extents(const Problem& problem) {
  const Dims& shape = problem["x"].shape;
  return {shape.begin(), shape.begin() + problem["index"].shape[1]};
}

/// For each slice of x, the rows of index that address it.
Buckets rows_by_slice(const Problem& problem, const Inputs& inputs) {
  const Dims extents = addressed_extents(problem);
  const Array& index = moved_input(problem, inputs, "index");
  Dims slices(problem["index"].shape[0], 0);
  int64_t at = 0;
  for (int64_t& slice : slices) {
    for (const int64_t extent : extents) {
      slice = slice * extent + checked_index(index.integer(at++), extent);
    }
  }
  return {slices, product(extents)};
}

Expected scattered_slices(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const Array& x = moved_input(problem, inputs, "x");
  const Array& src = moved_input(problem, inputs, "src");
  const int64_t width = axis_index(problem["src"].shape, 0).inner();
  Buckets rows = rows_by_slice(problem, inputs);
  if (problem.attribute<bool>("accumulate")) {
    return expect_picked_sums(problem["y"], kind,
                              [&x, &src, width, rows = std::move(rows)](int64_t index) {
                                PickedSum sum;
                                sum.add(x, index);
                                for (const int64_t row : rows[index / width])
                                  sum.add(src, row * width + index % width);
                                return sum;
                              });
  }
  Array y = x;
  parallel_each(y.size(), [&](int64_t index) {
    const std::span<const int64_t> hits = rows[index / width];
    if (!hits.empty()) y.set_bits(index, src.bits(hits.back() * width + index % width));
  });
  return {std::move(y)};
}

}  // namespace

void define_moves(OracleRegistry& registry) {
  const auto bit_for_bit = [](Array (*move)(const Problem&, const Inputs&)) {
    return [move](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
      return only({.ideal = move(problem, inputs)});
    };
  };
  const auto without_indices = [](const Problem& problem) { return data_to_move(problem); };
  registry["transpose"] = {without_indices, bit_for_bit(transposed)};
  registry["extract"] = {without_indices, bit_for_bit(extracted)};
  registry["insert"] = {without_indices, bit_for_bit(inserted)};
  registry["gather"] = {[](const Problem& problem) {
                          return data_to_move(problem, {gathered_axis(problem).extent()});
                        },
                        bit_for_bit(gathered),
                        [](const Problem& problem) {
                          return table_bytes<int64_t>(problem["index"].element_count());
                        }};
  registry["scatter_slices"] = {
      [](const Problem& problem) {
        const auto data = problem.attribute<bool>("accumulate") ? data_to_add : data_to_move;
        return data(problem, addressed_extents(problem));
      },
      [](const Problem& problem, const Inputs& inputs, DataKind kind) {
        return only(scattered_slices(problem, inputs, kind));
      },
      [](const Problem& problem) {
        return table_bytes<int64_t>(product(addressed_extents(problem))) +
               2 * table_bytes<int64_t>(problem["index"].shape[0]);
      }};
}

}  // namespace assay::reference
