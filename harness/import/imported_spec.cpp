#include "harness/import/imported_spec.hpp"

#include <algorithm>
#include <set>

#include "assay/files.hpp"
#include "harness/import/spec_values.hpp"
#include "harness/spec/load.hpp"
#include "harness/spec/npy.hpp"
#include "harness/spec/writer.hpp"

namespace assay::importer {
namespace {

constexpr int64_t max_inline_elements = 64;

std::string operands_text(const Operands& operands) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : operands) entries.push_back(concat(name, ": ", value.text));
  return concat("{", join(entries), "}");
}

}  // namespace

ImportedSpec::ImportedSpec(std::filesystem::path file, bool may_replace) : file_(std::move(file)) {
  const auto refuse_file = [&](const char* cause) {
    fail(Status::invalid_argument, "cannot write ", file_.string(), ": ", cause);
  };
  if (!is_directory(absolute(file_).parent_path())) refuse_file("its folder does not exist");
  if (!exists(symlink_status(file_))) return;
  if (!is_regular_file(file_)) refuse_file("it is not a regular file");
  if (!may_replace) refuse_file("it exists; --force replaces it");
}

std::string ImportedSpec::tensor_line(const std::string& name, const host::View& view,
                                      const Array* values) {
  std::vector<std::string> keys = harness::tensor_description(view.tensor, view.offset);
  if (has_layout(view.tensor, Layout::nchw)) {
    std::erase_if(keys, [](const std::string& key) { return key.starts_with("strides"); });
  }
  if (values != nullptr && values->size() <= max_inline_elements) {
    keys.push_back("values: " + values_text(*values));
  } else if (values != nullptr) {
    std::string content = harness::npy_content(view.tensor.shape, *values);
    const auto path = concat(file_.stem().string(), ".data/", hex(stable_hash(content)), ".npy");
    keys.push_back("file: " + quoted_text(path));
    tensor_files_[path] = std::move(content);
  }
  return concat("      ", name, ": {", join(keys), "}\n");
}

/// A plain case runs on every algorithm, and a program only on the default ones.
std::string ImportedSpec::operation_text(const Draft& draft, const Step& step) {
  std::string text = concat("    op: ", step.op, "\n");
  if (!step.attributes.empty()) text += "    attrs: " + attributes_text(step.attributes) + "\n";
  if (!step.inputs.empty()) text += "    inputs:\n";
  for (const auto& [name, value] : step.inputs) {
    const Array values = draft.values_of(value);
    text += tensor_line(name, value.view, &values);
  }
  text += "    outputs:\n";
  for (const auto& [name, value] : step.outputs) {
    text += tensor_line(name, value.view, draft.expected(value));
  }
  return text;
}

std::string ImportedSpec::program_text(const Draft& draft, const std::vector<const Step*>& steps) {
  std::string inputs;
  std::string calls;
  std::string outputs;
  std::set<std::string> described;
  for (const Step* step : steps) {
    for (const auto& [operand, value] : step->inputs) {
      if (!draft.is_input(value) || !described.insert(value.name()).second) continue;
      const Array values = draft.values_of({draft.whole(value)});
      inputs += tensor_line(value.name(), draft.whole(value), &values);
    }
    calls += concat("      - {op: ", step->op, ", inputs: ", operands_text(step->inputs),
                    ", outputs: ", operands_text(step->outputs));
    if (!step->attributes.empty()) calls += ", attrs: " + attributes_text(step->attributes);
    calls += "}\n";
    for (const auto& [operand, value] : step->outputs) {
      outputs += tensor_line(value.name(), value.view, draft.expected(value));
    }
  }
  return concat("    inputs:\n", inputs, "    steps:\n", calls, "    outputs:\n", outputs);
}

void ImportedSpec::add(const std::string& name, const Draft& draft) {
  const std::vector<const Step*> steps = draft.needed_steps();
  cases_ +=
      concat("\n  - name: ", quoted_text(name), "\n",
             steps.size() == 1 ? operation_text(draft, *steps[0]) : program_text(draft, steps));
  ++case_count_;
}

void ImportedSpec::write() const {
  std::string text = "# Written by `assay import`.\nversion: 1\ncases:" + cases_;
  if (!left_out_.empty()) text += "\n# Left out:\n";
  for (const LeftOut& entry : left_out_) {
    std::string line = concat("#   ", entry.name, ": ", entry.reason, " (", entry.detail, ")");
    std::ranges::replace_if(
        line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    text += line + "\n";
  }
  for (const auto& [relative, content] : tensor_files_) {
    const std::filesystem::path path = file_.parent_path() / relative;
    std::error_code seen_when_writing;
    create_directory(path.parent_path(), seen_when_writing);
    if (!exists(path) || read_file(path) != content) write_file_atomically(path, content);
  }
  harness::parse_spec(text, file_.string());  // Nothing is replaced by a spec that does not load.
  write_file_atomically(file_, text);
}

}  // namespace assay::importer
