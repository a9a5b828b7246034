#include "harness/import/imported_spec.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/cases/load.hpp"
#include "harness/cases/npy.hpp"
#include "harness/record/printable.hpp"

namespace assay::importer {
namespace {

constexpr int64_t max_inline_elements = 64;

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

Keys ImportedSpec::data_key(const Tensor& tensor, const Array& values) {
  if (values.size() <= max_inline_elements) return Keys().add("values", values);
  std::string content = harness::npy_content(tensor.shape, values);
  const auto path = concat(file_.stem().string(), ".data/", hex(stable_hash(content)), ".npy");
  tensor_files_[path] = std::move(content);
  return Keys().add("file", path);
}

void ImportedSpec::add(const std::string& name, const Draft& draft) {
  cases_.push_back({name, draft_keys(draft, std::bind_front(&ImportedSpec::data_key, this))});
}

void ImportedSpec::add_layer_keys(const std::string& kind, const Keys& keys,
                                  const std::string& origin, int64_t count) {
  const auto [known, is_new] = layer_by_keys_.emplace(flow_text(*node_of(keys)), cases_.size());
  if (is_new) cases_.push_back({concat(kind, "_", ++layers_of_kind_[kind]), keys, origin});
  cases_[known->second].uses += count;
}

void ImportedSpec::add_layer(const std::string& kind, const Draft& draft,
                             const std::string& origin) {
  const auto parameters = [&](const Tensor& tensor, const Array& values) {
    return values.size() == 1 || tensor.dtype == DType::i64 ? data_key(tensor, values) : Keys();
  };
  add_layer_keys(kind, draft_keys(draft, parameters), origin, 1);
}

void ImportedSpec::add_layer(const std::string& kind, const Problem& problem,
                             const std::string& origin, int64_t count) {
  Keys inputs;
  Keys outputs;
  for (const Tensor& tensor : problem.inputs) inputs.add(tensor.name, harness::tensor_keys(tensor));
  for (const Tensor& tensor : problem.outputs)
    outputs.add(tensor.name, harness::tensor_keys(tensor));
  add_layer_keys(kind,
                 operation_keys(problem.op, problem.attributes, inputs, outputs, problem.math),
                 origin, count);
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
  using harness::printable;  // A source's names may hold anything.
  std::vector<harness::WrittenCase> written;
  for (const Entry& entry : cases_) {
    Keys keys = Keys().add("name", entry.name);
    if (!entry.origin.empty()) keys.add("count", entry.count());
    written.push_back({keys.add_all(entry.keys.entries), printable(entry.origin)});
  }
  std::string heading = "Written by `assay import`.";
  for (const std::string& note : notes_) heading += "\n" + note;
  std::string ending = left_out_.empty() ? "" : "Left out:";
  for (const LeftOut& entry : left_out_) {
    ending += concat("\n  ", entry.name, ": ", entry.reason, " (", entry.detail, ")");
  }
  const std::string text = spec_text(written, printable(heading), printable(ending));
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
