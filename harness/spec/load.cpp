#include "harness/spec/load.hpp"

#include <map>
#include <set>

#include "assay/files.hpp"
#include "harness/spec/sweep.hpp"
#include "harness/spec/yaml.hpp"

namespace assay::harness {
namespace {

namespace fs = std::filesystem;

constexpr int64_t spec_format_version = 1;

void read_document(const Node& document, std::vector<Case>& cases) {
  if (!document.is_map()) reject_value(document, "the spec", "a map with the key 'cases'");
  if (const Node* version = document.find("version")) {
    if (read_integer(*version, "version") != spec_format_version) {
      reject_value(*version, "version", concat(spec_format_version, ", which this release reads"));
    }
  }
  check_keys(document, "spec key", {"version", "defaults", "cases"});
  const Entry* stated = document.entry("defaults");
  const NodePtr defaults = stated == nullptr ? make_map(document.position, {}) : stated->value;
  check_case_keys(*defaults, "defaults");

  const Node* written = document.find("cases");
  if (written == nullptr) reject(document.position, "the spec has no 'cases'");
  if (!written->is_list()) reject_value(*written, "cases", "a list");
  for (const NodePtr& item : written->items) {
    expand_case(defaults, item, [&](const std::string& id, const Node& keys) {
      cases.push_back(read_case(id, keys));
    });
  }
}

void check_ids_are_unique(const std::vector<Case>& cases) {
  std::map<std::string_view, const Position*> seen;
  for (const Case& spec_case : cases) {
    const auto [first, is_new] = seen.emplace(spec_case.id, &spec_case.position);
    if (is_new) continue;
    reject(spec_case.position, "duplicate case id '", spec_case.id, "'; it is already at ",
           *first->second);
  }
}

std::set<fs::path> spec_files_at(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    const fs::path extension = entry.path().extension();
    if (!entry.is_directory() && (extension == ".yaml" || extension == ".yml")) {
      files.insert(entry.path());
    }
  }
  if (files.empty()) fail(Status::invalid_argument, path.string(), " has no .yaml or .yml file");
  return files;
}

}  // namespace

std::vector<Case> parse_spec(const std::string& text, const std::string& file) {
  std::vector<NodePtr> documents = parse_yaml(text, file);
  std::erase_if(documents, [](const NodePtr& document) { return document->is_null(); });
  if (documents.empty()) {
    reject({std::make_shared<std::string>(file)}, "the spec is empty; expected the key 'cases'");
  }
  std::vector<Case> cases;
  for (const NodePtr& document : documents) read_document(*document, cases);
  check_ids_are_unique(cases);
  return cases;
}

std::vector<Case> load_specs(const std::vector<fs::path>& paths) {
  std::vector<Case> cases;
  std::set<fs::path> loaded;
  for (const fs::path& path : paths) {
    for (const fs::path& file : spec_files_at(path)) {
      std::error_code no_such_file;  // Which read_file reports.
      const fs::path identity = fs::canonical(file, no_such_file);
      if (!loaded.insert(no_such_file ? file : identity).second) continue;
      for (Case& parsed : parse_spec(read_file(file), file.string())) {
        cases.push_back(std::move(parsed));
      }
    }
  }
  check_ids_are_unique(cases);
  return cases;
}

}  // namespace assay::harness
