#include "harness/import/imported_spec.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/cases/load.hpp"
#include "harness/cases/npy.hpp"
#include "harness/import/case_text.hpp"
#include "harness/import/spec_values.hpp"

namespace assay::importer {
namespace {

constexpr int64_t max_inline_elements = 64;

/// A source's names may hold anything.
std::string comment_line(std::string line) {
  std::ranges::replace_if(
      line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return line + "\n";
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

std::string ImportedSpec::data_key(const Tensor& tensor, const Array& values) {
  if (values.size() <= max_inline_elements) return "values: " + values_text(values);
  std::string content = harness::npy_content(tensor.shape, values);
  const auto path = concat(file_.stem().string(), ".data/", hex(stable_hash(content)), ".npy");
  tensor_files_[path] = std::move(content);
  return "file: " + quoted_text(path);
}

void ImportedSpec::add(const std::string& name, const Draft& draft) {
  const auto all = [&](const Tensor& tensor, const Array& values) {
    return data_key(tensor, values);
  };
  cases_.push_back({name, case_text(draft, all)});
}

void ImportedSpec::add_layer_keys(const std::string& kind, std::string keys,
                                  const std::string& origin, int64_t count) {
  const auto [known, is_new] = layer_by_keys_.emplace(keys, cases_.size());
  if (is_new) {
    cases_.push_back({concat(kind, "_", ++layers_of_kind_[kind]), std::move(keys), origin});
  }
  cases_[known->second].uses += count;
}

void ImportedSpec::add_layer(const std::string& kind, const Draft& draft,
                             const std::string& origin) {
  const auto parameters = [&](const Tensor& tensor, const Array& values) {
    return values.size() == 1 || tensor.dtype == DType::i64 ? data_key(tensor, values) : "";
  };
  add_layer_keys(kind, case_text(draft, parameters), origin, 1);
}

void ImportedSpec::add_layer(const std::string& kind, const Problem& problem,
                             const std::string& origin, int64_t count) {
  add_layer_keys(kind, case_text(problem), origin, count);
}

void ImportedSpec::note(const std::string& text) {
  if (std::ranges::count(notes_, text) == 0) notes_.push_back(text);
}

int64_t ImportedSpec::layer_count() const {
  int64_t total = 0;
  for (const Entry& entry : cases_) total += entry.count();
  return total;
}

void ImportedSpec::write() const {
  std::string text = "# Written by `assay import`.\n";
  for (const std::string& note : notes_) text += comment_line("# " + note);
  text += "version: 1\ncases:";
  for (const Entry& entry : cases_) {
    text += "\n";
    if (!entry.origin.empty()) text += comment_line("  # " + entry.origin);
    text += concat("  - name: ", quoted_text(entry.name), "\n");
    if (!entry.origin.empty()) text += concat("    count: ", entry.count(), "\n");
    text += entry.keys;
  }
  if (!left_out_.empty()) text += "\n# Left out:\n";
  for (const LeftOut& entry : left_out_) {
    text += comment_line(concat("#   ", entry.name, ": ", entry.reason, " (", entry.detail, ")"));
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
