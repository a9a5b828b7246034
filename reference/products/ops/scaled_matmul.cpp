// scaled_matmul: its trials and bounds, with few distinct rows where it is large.
#include "reference/products/repeated_rows.hpp"
#include "reference/products/scaled/scaled.hpp"

namespace assay::reference {
namespace {

bool scales_each_row(const Problem& problem) {
  const Tensor* scale = problem.find("a_scale");
  return scale != nullptr && scale->shape[0] == problem["a"].shape[0];
}

/// A row's own scales repeat with it. Those of a block of rows make equal rows differ.
std::optional<int64_t> distinct_scaled_rows(const Problem& problem) {
  const Tensor* bias = problem.find("bias");
  if (bias != nullptr && bias->rank() == 2 && bias->shape[0] != 1) return std::nullopt;
  const Tensor* scale = problem.find("a_scale");
  const int64_t kinds = scale == nullptr || scales_each_row(problem) ? 1 : scale->shape[0];
  return affordable_rows(problem["a"], problem["y"], problem["a"].shape[1], kinds);
}

std::vector<DataSet> scaled_matmul_data(const Problem& problem) {
  std::vector<DataSet> sets = scaled_product_data(problem);
  std::vector<std::string> repeated = {"a"};
  if (scales_each_row(problem)) repeated.emplace_back("a_scale");
  if (const auto rows = distinct_scaled_rows(problem)) repeat_rows(sets, repeated, *rows);
  return sets;
}

std::vector<Expected> expect_scaled_matmul(const Problem& problem, const Inputs& inputs,
                                           DataKind kind) {
  if (!distinct_scaled_rows(problem)) return only(expect_scaled_product(problem, inputs, kind));
  const ScaledMatmulGeometry geometry = scaled_matmul_geometry(problem);
  const int64_t blocks = ceil_div(geometry.m, geometry.a_block.rows);
  const bool has_scale = problem.find("a_scale") != nullptr;
  const size_t scale = has_scale ? problem.index_of("a_scale") : 0;
  Dims kinds;
  if (has_scale) {
    const Dims of_block = group_rows(inputs[scale], blocks).group_of;
    for (int64_t row = 0; row < geometry.m; ++row) {
      kinds.push_back(of_block[row / geometry.a_block.rows]);
    }
  }
  const RowGroups equal = group_rows(inputs[problem.index_of("a")], geometry.m, kinds);
  if (2 * std::ssize(equal.firsts) > geometry.m) {
    return only(expect_scaled_product(problem, inputs, kind));
  }
  return only(expect_by_groups(problem, inputs, "a", equal, [&](Problem& small, Inputs& few) {
    if (has_scale) {
      Dims sources = equal.firsts;
      for (int64_t& source : sources) source /= geometry.a_block.rows;
      few[scale] = rows_of(inputs[scale], blocks, sources);
      small.inputs[scale].shape[0] = std::ssize(sources);
      small.attributes["a_block"] = Dims{1, geometry.a_block.columns};
    }
    return expect_scaled_product(small, few, kind);
  }));
}

/// `a` and its sizes in double, three tables the size of y, and the plan of exact data.
double scaled_working_bytes(const Problem& problem) {
  return 2 * table_bytes<double>(problem["a"].element_count()) +
         3 * table_bytes<double>(problem["y"].element_count()) +
         2 * table_bytes<double>(problem["a"].shape[0]) +
         3 * table_bytes<int64_t>(problem["a"].shape[1]);
}

}  // namespace

void define_scaled_matmul(OracleRegistry& registry) {
  registry["scaled_matmul"] = {scaled_matmul_data, expect_scaled_matmul, scaled_working_bytes};
}

}  // namespace assay::reference
