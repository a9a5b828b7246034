// `assay import`.
#include <iostream>
#include <map>
#include <set>

#include "harness/cli/commands.hpp"
#include "harness/import/onnx/test_folders.hpp"

namespace assay::cli {
namespace {

void print_left_out(const std::vector<importer::LeftOut>& left_out) {
  std::map<std::string, std::multiset<std::string>> details_by_reason;
  for (const auto& entry : left_out) details_by_reason[entry.reason].insert(entry.detail);
  for (const auto& [reason, details] : details_by_reason) {
    std::cout << details.size() << " left out, as " << reason << ": "
              << join(std::set(details.begin(), details.end())) << '\n';
  }
}

}  // namespace

int import_cases(const Arguments& arguments) {
  importer::ImportedSpec spec(arguments.import_output, arguments.force);
  importer::import_onnx_tests(arguments.import_source, spec);
  print_left_out(spec.left_out());
  if (spec.case_count() == 0) {
    fail(Status::invalid_argument, "nothing in ", arguments.import_source, " can be imported");
  }
  spec.write();
  std::cout << spec.case_count() << " of " << spec.case_count() + spec.left_out().size()
            << " tests written to " << arguments.import_output << '\n';
  return 0;
}

}  // namespace assay::cli
