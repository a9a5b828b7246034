#include "harness/import/miopen/log.hpp"

#include <fstream>

#include "harness/import/miopen/convolution.hpp"

namespace assay::importer {

void import_miopen_log(const std::filesystem::path& file, const std::string& name,
                       ImportedSpec& spec) {
  std::ifstream log(file, std::ios::binary);
  if (!log) fail(Status::invalid_argument, "cannot read ", file.string());
  const std::vector<DriverCommand> commands = find_driver_commands(log);
  if (log.bad()) fail(Status::invalid_argument, "cannot read all of ", file.string());
  if (commands.empty()) {
    fail(Status::invalid_argument, file.string(), " has no MIOpenDriver command; expected a log ",
         "with such lines, a model whose name ends in .onnx, or a folder of ONNX tests");
  }
  for (const DriverCommand& command : commands) {
    const std::string origin = concat("line ", command.first_line);
    try {
      const auto [problems, doubts] = miopen_convolutions(command);
      for (const Problem& problem : problems) {
        spec.add_layer(concat(name, "/", problem.op), problem, origin, command.runs);
      }
      for (const std::string& doubt : doubts) spec.note(doubt);
    } catch (const Error& error) {
      LeftOut entry = left_out_by(error, origin);
      entry.count = std::max<int64_t>(command.runs, 1);
      spec.add(std::move(entry));
    }
  }
}

}  // namespace assay::importer
