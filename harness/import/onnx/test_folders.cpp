#include "harness/import/onnx/test_folders.hpp"

#include <set>

#include "harness/import/onnx/flawed_tests.hpp"
#include "harness/import/onnx/graph.hpp"

namespace assay::importer {
namespace {

namespace fs = std::filesystem;

/// Each test's folder, with its data sets.
std::map<fs::path, std::set<fs::path>> find_tests(const fs::path& source) {
  std::map<fs::path, std::set<fs::path>> tests;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    const std::string name = entry.path().filename();
    const fs::path folder = entry.path().parent_path();
    if (name == "model.onnx") tests[folder];
    if (name.starts_with("test_data_set_") && entry.is_directory()) {
      tests[folder].insert(entry.path());
    }
  }
  if (tests.empty()) {
    fail(Status::invalid_argument, source.string(),
         " has no ONNX test; expected folders with model.onnx and test_data_set_0");
  }
  return tests;
}

std::vector<OnnxTensor> read_ports(const OnnxReader& reader, const fs::path& prefix,
                                   const std::vector<OnnxPort>& ports) {
  std::vector<OnnxTensor> tensors;
  for (const OnnxPort& port : ports) {
    tensors.push_back(reader.tensor(concat(prefix.string(), tensors.size(), ".pb"), port));
  }
  return tensors;
}

void import_data_set(const OnnxReader& reader, const OnnxModel& model, const fs::path& data_set,
                     const std::string& name, ImportedSpec& spec) {
  const auto inputs = read_ports(reader, data_set / "input_", model.inputs);
  const auto outputs = read_ports(reader, data_set / "output_", model.outputs);
  try {
    leave_out_if_flawed(canonical(data_set.parent_path()).filename(), model, inputs, outputs);
    spec.add(name, translate_graph(model, inputs, outputs));
  } catch (const Error& error) {
    spec.add(left_out_by(error, name));
  }
}

}  // namespace

void import_onnx_tests(const OnnxReader& reader, const fs::path& source, const fs::path& prefix,
                       ImportedSpec& spec) {
  for (const auto& [folder, data_sets] : find_tests(source)) {
    fs::path name = folder.lexically_relative(source);
    if (name == ".") name = canonical(source).filename();
    name = prefix / name;
    const OnnxModel model = reader.model(folder / "model.onnx", INT64_MAX);
    if (data_sets.empty()) spec.add({name, "the test has no data", "test_data_set_0"});
    for (const fs::path& data_set : data_sets) {
      import_data_set(reader, model, data_set,
                      data_sets.size() == 1 ? name : name / data_set.filename(), spec);
    }
  }
}

}  // namespace assay::importer
