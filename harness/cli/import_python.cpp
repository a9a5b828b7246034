#include "harness/cli/import_python.hpp"

#include "harness/cases/yaml.hpp"
#include "harness/executor/python.hpp"
#include "harness/executor/shell.hpp"
#include "harness/record/printable.hpp"

namespace assay::cli {
namespace {

/// JSON quotes every string, and a spec only those that need it.
harness::NodePtr with_fewer_quotes(harness::Node node) {
  if (node.quoted) return harness::node_of(Attribute(node.text));
  for (harness::NodePtr& item : node.items) item = with_fewer_quotes(*item);
  for (harness::Entry& entry : node.entries) entry.value = with_fewer_quotes(*entry.value);
  return harness::finish(std::move(node));
}

}  // namespace

void import_python_problem(const ImportArguments& arguments, const std::string& name,
                           importer::ImportedSpec& spec) {
  std::vector<std::string> words = harness::python_command("assay.tracing");
  const std::string python = words.front();
  words.insert(words.end(), {arguments.source, arguments.output, arguments.dtype});
  for (const auto& [size, value] : arguments.shapes.extents)
    words.push_back(concat(size, "=", value));
  for (std::string& word : words) word = harness::shell_quote(word);
  const harness::ShellResult run = harness::run_in_shell(join(words, " "));
  if (!run.succeeded) {
    fail(Status::unavailable, "cannot trace with ", python,
         "; set ASSAY_PYTHON to a Python that has assay-kernels and PyTorch\n", run.output);
  }
  // The problem itself may have printed the lines before it.
  const std::string answer = run.output.substr(run.output.rfind('\n') + 1);
  const harness::NodePtr keys = harness::parse_yaml(answer, arguments.source).at(0);
  if (const harness::Node* error = keys->find("error")) fail(Status::invalid_argument, error->text);
  spec.add(name, harness::Keys().add_all(with_fewer_quotes(*keys)->entries));
}

}  // namespace assay::cli
