#include "harness/report/support_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assay/text.hpp"

namespace assay::harness {
namespace {

constexpr int support_format_version = 1;

std::string column_title(DataType type) { return concat(type.quantized ? "q" : "", type.dtype); }

std::string support_word(const Support& support) {
  return support.supported == support.problems ? "yes" : support.supported == 0 ? "no" : "some";
}

/// Those that occur, in the usual order.
std::vector<DataType> support_columns(const SupportMatrix& matrix) {
  std::set<DataType> found;
  for (const auto& [key, cell] : matrix) found.insert(key.second);
  std::vector<DataType> columns;
  for (const bool quantized : {false, true}) {
    for (const DType dtype : all_dtypes) {
      if (found.contains({dtype, quantized})) columns.push_back({dtype, quantized});
    }
  }
  return columns;
}

std::string support_table(const SupportMatrix& matrix, size_t backend) {
  std::set<std::string> ops;
  size_t width = 2;
  for (const auto& [key, cell] : matrix) {
    ops.insert(key.first);
    width = std::max(width, key.first.size());
  }
  const std::vector<DataType> columns = support_columns(matrix);
  std::string table = fmt::format("{:<{}}", "OP", width);
  for (const DataType type : columns) table += fmt::format(" {:>4}", column_title(type));
  std::string reasons;
  for (const std::string& op : ops) {
    table += fmt::format("\n{:<{}}", op, width);
    for (const DataType type : columns) {
      const auto cell = matrix.find({op, type});
      table +=
          fmt::format(" {:>4}", cell == matrix.end() ? "." : support_word(cell->second[backend]));
      if (cell == matrix.end() || cell->second[backend].reason.empty()) continue;
      const Support& support = cell->second[backend];
      reasons += concat("  ", op, " on ", column_title(type), ", ", support.supported, " of ",
                        support.problems, "; ", support.reason, "\n");
    }
  }
  return concat(table, "\n", reasons);
}

}  // namespace

std::string support_tables(const SupportMatrix& matrix, const EnvironmentRecord& environment) {
  std::string text;
  for (size_t index = 0; index < environment.backends.size(); ++index) {
    const BackendRecord& backend = environment.backends[index];
    text += concat(backend.name, ": ", backend.device, "\n", support_table(matrix, index), "\n");
  }
  for (const auto& [name, reason] : environment.backends_left_out) {
    text += concat(name, ": left out: ", reason, "\n");
  }
  return text + "A q before a type means quantized, and a dot that no case has that op and type.\n";
}

std::string support_json(const SupportMatrix& matrix, const EnvironmentRecord& environment) {
  using Entries = nlohmann::ordered_json;
  Entries entries = Entries::array();
  for (const auto& [key, cell] : matrix) {
    for (size_t backend = 0; backend < cell.size(); ++backend) {
      const Support& support = cell[backend];
      entries.push_back({{"op", key.first},
                         {"dtype", to_string(key.second.dtype)},
                         {"quantized", key.second.quantized},
                         {"backend", environment.backends[backend].name},
                         {"device", environment.backends[backend].device},
                         {"support", support_word(support)},
                         {"problems", support.problems},
                         {"supported", support.supported},
                         {"algorithms", support.algorithms},
                         {"reason", support.reason}});
    }
  }
  const Entries document{{"version", support_format_version}, {"support", entries}};
  return document.dump(2, ' ', false, Entries::error_handler_t::replace) + "\n";
}

}  // namespace assay::harness
