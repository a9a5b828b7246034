// The MIOpenDriver commands in a text: a log, a shell script or a bare list.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

namespace assay::importer {

struct DriverCommand {
  std::vector<std::string> words;  ///< From its kind on, as in "convfp16", "-n", "2".
  bool is_logged = false;          ///< Its line has the tag of MIOpen's logger.
  int64_t first_line = 0;
  int64_t runs = 0;  ///< MIOpen also logs its search for a kernel, which is no run.
};

/// Each distinct command once, in the order of their first lines.
std::vector<DriverCommand> find_driver_commands(std::istream& text);

}  // namespace assay::importer
