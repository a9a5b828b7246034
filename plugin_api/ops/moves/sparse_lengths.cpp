// Sums of a table's rows, a segment of the indices at a time, and their gradient.
#include <algorithm>

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// The shape of y: a row of the table for each segment.
Dims segment_rows(const Problem& problem) {
  for (const char* name : {"index", "lengths"}) {
    const Tensor& list = problem[name];
    if (list.rank() != 1) refuse(name, name, " is ", list.shape, "; expected one axis");
  }
  Dims shape = problem["table"].shape;
  if (shape.empty()) refuse("table", "table has rank 0; expected an axis of rows first");
  shape.front() = problem["lengths"].shape.front();
  return shape;
}

int64_t terms_of(const Problem& problem) {
  Dims shape = problem["table"].shape;
  shape.front() = problem["index"].element_count();
  int64_t terms = 1;
  for (const int64_t extent : shape) {
    if (__builtin_mul_overflow(terms, extent, &terms)) return INT64_MAX;
  }
  return terms;
}

void check_sparse_lengths(Problem& problem) {
  const Tensor& table = problem["table"];
  expect_indices(problem["index"]);
  expect_indices(problem["lengths"]);
  expect_no_channel_blocks(problem);
  const bool backward = problem.find("dy") != nullptr;
  if (table.dtype == DType::boolean || (backward && !is_float(table.dtype))) {
    refuse("table", "table is ", table.dtype, "; ", problem.op, " expects floats",
           backward ? "" : " or plain integers");
  }
  const bool is_short_float = is_float(table.dtype) && size_of(table.dtype) == 2;
  for (const std::string name : {"table", "y", "dy", "dtable", "weights", "dweights"}) {
    const Tensor* tensor = problem.find(name);
    if (tensor == nullptr) continue;
    const bool may_widen = is_short_float && name.ends_with("weights");
    expect_dtype(*tensor, {table.dtype, may_widen ? DType::f32 : table.dtype},
                 concat("when table is ", table.dtype));
    if (tensor->quantization) refuse(name, name, " has a scale; ", problem.op, " takes none");
  }
  expect_shape(problem.find("weights"), problem["index"].shape, "one for each index");
  expect_shape(problem.find("dy"), segment_rows(problem), "a row for each segment");
}

}  // namespace

void define_sparse_lengths(OpRegistry& registry) {
  OpDefinition op{
      .name = "sparse_lengths_sum",
      .summary = "y[s] = the sum of weights[i] * table[index[i]] over each i of segment s",
      .inputs = {{"table", "[rows, ...], floats or plain integers"},
                 {"index", "[N], i32 or i64"},
                 {"lengths", "[segments], i32 or i64; none is negative, and they add up to N"},
                 {"weights", "[N], of the table's type, or f32 beside 16-bit floats", true}},
      .outputs = {{"y", "[segments, ...]; an empty segment gives 0"}},
      .suggest_type =
          [](const Problem& problem, Tensor& tensor) {
            if (tensor.name == "index" || tensor.name == "lengths") {
              tensor.dtype = DType::i64;
            } else if (tensor.name != "table") {
              const bool as_weights =
                  tensor.name == "dweights" && problem.find("weights") != nullptr;
              tensor.dtype = problem[as_weights ? "weights" : "table"].dtype;
            }
          },
      .infer_shape =
          [](const Problem& problem, std::string_view output) {
            const Dims rows = segment_rows(problem);
            return output == "y" ? rows : problem[output == "dtable" ? "table" : "index"].shape;
          },
      .check = check_sparse_lengths,
      .flops =
          [](const Problem& problem) {
            return static_cast<double>(terms_of(problem)) *
                   (1 + (problem.find("weights") != nullptr ? 1 : 0) +
                    (problem.find("dweights") != nullptr ? 2 : 0));
          },
      .elements_moved =
          [](const Problem& problem, const Tensor& tensor) {
            if (tensor.name != "table") return tensor.element_count();
            const bool is_read =
                problem.find("y") != nullptr || problem.find("dweights") != nullptr;
            return is_read ? terms_of(problem) : 0;
          },
      .combination = Combination::sum};
  registry[op.name] = op;

  op.name += "_backward";
  op.summary = "The gradients of sparse_lengths_sum";
  op.inputs.front().summary = "[rows, ...], floats; read only for dweights";
  op.inputs.push_back({"dy", "[segments, ...]"});
  op.outputs = {{"dtable", "The shape of table; a row that no index names is 0"},
                {"dweights", "[N]", true}};
  registry[op.name] = op;
}

}  // namespace assay
