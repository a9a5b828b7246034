#include "harness/cases/load.hpp"

#include <map>
#include <set>

#include "harness/cases/limits.hpp"
#include "harness/cases/source.hpp"
#include "harness/cases/stated_data.hpp"
#include "harness/cases/sweep.hpp"
#include "harness/cases/yaml.hpp"

namespace assay::harness {
namespace {

namespace fs = std::filesystem;

constexpr int64_t spec_format_version = 1;

struct UnexpandedCase {
  NodePtr defaults;
  NodePtr keys;
};

void read_document(const Node& document, std::vector<UnexpandedCase>& cases) {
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
  if (written->items.empty()) reject_value(*written, "cases", "a list of at least one case");
  for (const NodePtr& item : written->items) cases.push_back({defaults, item});
}

/// Refuses, before any case is made, a file whose cases would not fit in memory.
void check_expansion(const std::vector<UnexpandedCase>& written) {
  Expansion total{.cases = 0};
  int64_t npy_bytes = 0;
  for (const auto& [defaults, own] : written) {
    const NodePtr keys = merge_nodes(defaults, own);
    const auto [cases, values] = expansion_of(*keys);
    const auto add = [&](int64_t& sum, int64_t more, int64_t most, const char* what) {
      sum += more;
      if (sum <= most) return;
      reject(keys->position, "with sweeps expanded, the file has ", sum, " ", what,
             " up to this case; expected at most ", most);
    };
    add(total.cases, cases, max_expanded_cases, "cases");
    add(total.values, values, max_expanded_values, "values");
    add(npy_bytes, cases * std::min(bytes_of_named_files(*keys), int64_t{1} << 45), max_npy_bytes,
        "bytes of .npy data");
  }
}

NodePtr with_math(const Node& keys, Math math) {
  if (!keys.is_map()) return finish(keys);  // Reading it says what is wrong.
  std::vector<Entry> entries = keys.entries;
  std::erase_if(entries, [](const Entry& entry) { return entry.key == "math"; });
  entries.push_back(
      {"math", keys.position, finish({Node::Kind::scalar, keys.position, to_string(math)})});
  for (Entry& entry : entries) {
    if (entry.key != "steps") continue;
    Node steps = *entry.value;
    for (NodePtr& step : steps.items) step = with_math(*step, math);
    entry.value = finish(std::move(steps));
  }
  return make_map(keys.position, std::move(entries));
}

void check_ids_are_unique(const std::vector<Case>& cases) {
  std::map<std::string_view, const Position*> seen;
  for (const Case& spec_case : cases) {
    const auto [first, is_new] = seen.emplace(spec_case.id, &spec_case.position);
    if (is_new) continue;
    const std::string earlier = to_string(*first->second);
    reject(spec_case.position, "duplicate case id '", spec_case.id, "'; ",
           earlier == to_string(spec_case.position) ? "the sweep has this point twice"
                                                    : "it is already at " + earlier,
           spec_case.count ? "; `assay import --name` gives a model's cases other ids" : "");
  }
}

std::set<fs::path> spec_files_at(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    // Editors and macOS keep their own data under names such as .#a.yaml and ._a.yaml.
    if (entry.path().filename().string().starts_with('.')) continue;
    const std::string extension = lowercase(entry.path().extension().string());
    if (!entry.is_directory() && (extension == ".yaml" || extension == ".yml")) {
      files.insert(entry.path());
    }
  }
  if (files.empty()) fail(Status::invalid_argument, path.string(), " has no .yaml or .yml file");
  return files;
}

}  // namespace

std::vector<Case> parse_spec(const std::string& text, const std::string& file,
                             std::optional<Math> math) {
  const Position start{std::make_shared<std::string>(file)};
  if (text.size() > max_spec_bytes) {
    reject(start, "the file is larger than ", max_spec_bytes >> 20,
           " MiB; split it, or put data in .npy files");
  }
  std::vector<NodePtr> documents = parse_yaml(text, file);
  std::erase_if(documents, [](const NodePtr& document) { return document->is_null(); });
  if (documents.empty()) reject(start, "the spec is empty; expected the key 'cases'");
  std::vector<UnexpandedCase> written;
  for (const NodePtr& document : documents) read_document(*document, written);
  check_expansion(written);
  std::vector<Case> cases;
  for (const UnexpandedCase& one : written) {
    expand_case(one.defaults, one.keys, [&](const std::string& id, const Node& keys) {
      cases.push_back(read_case(id, math ? *with_math(keys, *math) : keys));
    });
  }
  check_ids_are_unique(cases);
  return cases;
}

std::vector<Case> load_specs(const std::vector<fs::path>& paths, std::optional<Math> math) {
  std::vector<Case> cases;
  std::set<fs::path> loaded;
  for (const fs::path& path : paths) {
    for (const fs::path& file : spec_files_at(path)) {
      std::error_code no_such_file;  // Which reading it reports.
      const fs::path identity = fs::canonical(file, no_such_file);
      if (!loaded.insert(no_such_file ? file : identity).second) continue;
      const std::string text = read_start_of_file(file, max_spec_bytes + 1);
      for (Case& parsed : parse_spec(text, file.string(), math)) cases.push_back(std::move(parsed));
    }
  }
  check_ids_are_unique(cases);
  return cases;
}

}  // namespace assay::harness
