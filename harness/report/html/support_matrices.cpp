#include <map>
#include <set>

#include "harness/report/html/sections.hpp"

namespace assay::harness::html {
namespace {

/// The ids of the cases of one op and type.
struct MatrixCell {
  std::set<std::string_view> all;
  std::set<std::string_view> ran;
  std::set<std::string_view> failed;
};

Markup matrix_cell(const MatrixCell& cell) {
  if (cell.all.empty()) return element("td", {});
  const char* tone = !cell.failed.empty()                 ? "bad"
                     : cell.ran.empty()                   ? "none"
                     : cell.ran.size() == cell.all.size() ? "good"
                                                          : "partial";
  const size_t passed = cell.ran.size() - cell.failed.size();
  return element("td", concat(passed, "/", cell.all.size()),
                 {{"class", tone},
                  {"title", concat(passed, " passed, ", cell.failed.size(), " failed, ",
                                   cell.all.size() - cell.ran.size(), " not checked")}});
}

Markup support_matrix(const RunRecord& run, const std::string& backend) {
  std::map<std::string, std::map<std::string, MatrixCell>> by_op;
  std::set<std::string> types;
  for (const Result& result : run.results) {
    if (result.backend != backend || result.case_id == shutdown_id) continue;
    const std::string& type = *types.insert((result.quantized ? "q" : "") + result.dtype).first;
    MatrixCell& cell = by_op[result.op][type];
    cell.all.insert(result.case_id);
    if (result.ran()) cell.ran.insert(result.case_id);
    if (is_failure(result.outcome(), false)) cell.failed.insert(result.case_id);
  }
  if (by_op.empty()) return {};
  Markup heading = element("th", backend);
  for (const std::string& type : types) heading += element("th", type);
  Markup rows;
  for (auto& [op, cells] : by_op) {
    Markup row = element("th", op);
    for (const std::string& type : types) row += matrix_cell(cells[type]);
    rows += element("tr", row);
  }
  return element("table", element("thead", element("tr", heading)) + element("tbody", rows),
                 {{"class", "matrix"}});
}

}  // namespace

Markup support_matrices(const RunRecord& run) {
  Markup tables;
  for (const std::string& backend : backend_names(run.environment)) {
    tables += support_matrix(run, backend);
  }
  if (tables.empty()) return {};
  return element("p", "Cases on which every algorithm passed, of all with that op and type.") +
         element("div", tables, {{"class", "side-by-side"}});
}

}  // namespace assay::harness::html
