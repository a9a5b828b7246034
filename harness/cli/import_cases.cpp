// `assay import`.
#include <iostream>
#include <map>
#include <set>

#include "harness/cli/commands.hpp"
#include "harness/cli/import_python.hpp"
#include "harness/cli/installation.hpp"
#include "harness/import/miopen/log.hpp"
#include "harness/import/onnx/model_layers.hpp"
#include "harness/import/onnx/test_folders.hpp"
#include "harness/record/printable.hpp"
#include "harness/record/units.hpp"

namespace assay::cli {
namespace {

void print_left_out(const std::vector<importer::LeftOut>& left_out) {
  std::map<std::string, std::pair<int64_t, std::set<std::string>>> by_reason;
  for (const auto& entry : left_out) {
    by_reason[entry.reason].first += entry.count;
    by_reason[entry.reason].second.insert(entry.detail);
  }
  for (const auto& [reason, entries] : by_reason) {
    std::cout << harness::printable(
        concat(entries.first, " left out, as ", reason, ": ", join(entries.second), "\n"));
  }
}

/// Exporters call every model's files alike, as in NAME/onnx/model_fp16.onnx, so such a file goes
/// by its folder too.
std::string name_of_source(const std::filesystem::path& source) {
  std::string stem = source.stem();
  const std::string word = lowercase(stem.substr(0, stem.find_first_of("_-.")));
  if (word != "model" && word != "encoder" && word != "decoder") return stem;
  std::filesystem::path folder = absolute(source).lexically_normal().parent_path();
  if (folder.filename() == "onnx") folder = folder.parent_path();
  return folder.filename() / stem;
}

/// Gives the words for what it has added.
std::string import_source(const ImportArguments& arguments, importer::ImportedSpec& spec) {
  const std::filesystem::path source = arguments.source;
  if (!exists(source)) fail(Status::invalid_argument, arguments.source, " does not exist");
  const bool is_model = !is_directory(source) && lowercase(source.extension().string()) == ".onnx";
  const bool is_python = !is_directory(source) && source.extension() == ".py";
  const auto refuse_option = [](bool is_misplaced, const char* text) {
    if (is_misplaced) fail(Status::invalid_argument, text);
  };
  refuse_option(!is_model && !is_python && !arguments.shapes.extents.empty(),
                "--dim is only for an ONNX model or a KernelBench problem");
  refuse_option(!is_model && !arguments.shapes.tensors.empty(),
                "--shape is only for an ONNX model");
  refuse_option(!is_python && !arguments.dtype.empty(),
                "--dtype is only for a KernelBench problem");
  if (is_directory(source)) {
    importer::import_onnx_tests(importer::onnx_reader(plugin_folder()), source, arguments.name,
                                spec);
    return concat(spec.case_count(), " of ", spec.case_count() + spec.left_out().size(), " tests");
  }
  const std::string name = arguments.name.empty() ? name_of_source(source) : arguments.name;
  if (is_python) {
    import_python_problem(arguments, name, spec);
    return "1 case";
  }
  if (is_model) {
    import_onnx_model(importer::onnx_reader(plugin_folder()), source, name, arguments.shapes, spec);
  } else {
    import_miopen_log(source, name, spec);
  }
  return concat(spec.case_count(), " distinct of ", harness::counted(spec.layer_count(), "layer"));
}

}  // namespace

int import_cases(const Arguments& arguments) {
  const ImportArguments& given = arguments.importing;
  std::error_code missing;
  if (std::filesystem::equivalent(given.source, given.output, missing)) {
    fail(Status::invalid_argument, "cannot write ", given.output, ": it is the source");
  }
  importer::ImportedSpec spec(given.output, given.force);
  const std::string added = import_source(given, spec);
  print_left_out(spec.left_out());
  for (const std::string& note : spec.notes()) std::cout << harness::printable(note) << '\n';
  if (spec.case_count() == 0) {
    fail(Status::invalid_argument, "nothing in ", given.source, " can be imported");
  }
  spec.write();
  std::cout << added << " written to " << given.output << '\n';
  return 0;
}

}  // namespace assay::cli
