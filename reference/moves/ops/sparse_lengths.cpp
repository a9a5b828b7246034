// sparse_lengths_sum and its gradient.
#include <memory>

#include "assay/fault.hpp"
#include "reference/moves/buckets.hpp"
#include "reference/moves/data.hpp"
#include "reference/moves/sums.hpp"

namespace assay::reference {
namespace {

/// The checked inputs, with a table row and a segment for each position of index.
struct Segments {
  Segments(const Problem& problem, const Inputs& inputs)
      : table(&inputs[problem.index_of("table")]),
        weights(problem.find("weights") != nullptr ? &inputs[problem.index_of("weights")]
                                                   : nullptr),
        width(axis_index(problem["table"].shape, 0).inner()) {
    const Array& index = inputs[problem.index_of("index")];
    const Array& lengths = inputs[problem.index_of("lengths")];
    row_of.reserve(index.size());
    segment_of.reserve(index.size());
    int64_t left = index.size();
    if (lengths.size() == 0 && left > 0) fail_on_data(Status::invalid_lengths, 0, left, left);
    for (int64_t segment = 0; segment < lengths.size(); ++segment) {
      const int64_t length = lengths.integer(segment);
      const int64_t least = segment + 1 == lengths.size() ? left : 0;
      if (length < least || length > left)
        fail_on_data(Status::invalid_lengths, length, least, left);
      segment_of.insert(segment_of.end(), length, segment);
      left -= length;
    }
    for (int64_t position = 0; position < index.size(); ++position) {
      row_of.push_back(checked_index(index.integer(position), problem["table"].shape.front()));
    }
  }

  const Array* table;
  const Array* weights;
  int64_t width;
  Dims row_of;
  Dims segment_of;
};

/// The estimates outlive the call that makes them.
using SharedSegments = std::shared_ptr<const Segments>;

/// output[to[i]] += weights[i] * rows[from[i]]. The gradient swaps `to` and `from`.
Expected weighted_rows(const Tensor& output, const Dims& to, const Array& rows, const Dims& from,
                       const SharedSegments& segments, DataKind kind) {
  auto sum_at = [&rows, &from, segments,
                 positions = Buckets(to, output.shape.front())](int64_t index) {
    PickedSum sum;
    const int64_t width = segments->width;
    for (const int64_t position : positions[index / width]) {
      sum.add(rows, from[position] * width + index % width, segments->weights, position);
    }
    return sum;
  };
  return expect_picked_sums(output, kind, std::move(sum_at));
}

std::vector<Expected> expect_segment_sums(const Problem& problem, const Inputs& inputs,
                                          DataKind kind) {
  const auto segments = std::make_shared<const Segments>(problem, inputs);
  std::vector<Expected> all;
  for (const Tensor& output : problem.outputs) {
    if (output.name == "y") {
      all.push_back(weighted_rows(output, segments->segment_of, *segments->table, segments->row_of,
                                  segments, kind));
      continue;
    }
    const Array& dy = inputs[problem.index_of("dy")];
    if (output.name == "dtable") {
      all.push_back(
          weighted_rows(output, segments->row_of, dy, segments->segment_of, segments, kind));
      continue;
    }
    all.push_back(expect_picked_sums(output, kind, [segments, &dy](int64_t position) {
      PickedSum sum;
      const int64_t width = segments->width;
      for (int64_t column = 0; column < width; ++column) {
        sum.add(*segments->table, segments->row_of[position] * width + column, &dy,
                segments->segment_of[position] * width + column);
      }
      return sum;
    }));
  }
  return all;
}

/// The two lists of the Segments and the one of the Buckets, and the ends of segments or rows.
double segment_sum_bytes(const Problem& problem) {
  const int64_t rows = problem.find("dtable") != nullptr ? problem["dtable"].shape.front() : 0;
  return 3 * table_bytes<int64_t>(problem["index"].element_count()) +
         table_bytes<int64_t>(std::max(problem["lengths"].element_count(), rows));
}

}  // namespace

void define_sparse_lengths(OracleRegistry& registry) {
  for (const char* op : {"sparse_lengths_sum", "sparse_lengths_sum_backward"}) {
    registry[op] = {[](const Problem& problem) {
                      return data_to_add(problem, {problem["table"].shape.front()});
                    },
                    expect_segment_sums, segment_sum_bytes};
  }
}

}  // namespace assay::reference
