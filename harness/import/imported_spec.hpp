// Drafts as a spec file, with their large tensors in a folder beside it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/import/draft_keys.hpp"
#include "harness/import/left_out.hpp"

namespace assay::importer {

class ImportedSpec {
 public:
  /// Refuses a file that exists, unless it may be replaced.
  ImportedSpec(std::filesystem::path file, bool may_replace);

  void add(const std::string& name, const Draft& draft);
  /// `keys` are all of a case's but its name.
  void add(const std::string& name, const Keys& keys) { cases_.push_back({name, keys}); }
  /// Equal layers make one case, which is named `kind` and a number. Of a draft's values, only
  /// scalars and indices are kept.
  void add_layer(const std::string& kind, const Draft& draft, const std::string& origin);
  void add_layer(const std::string& kind, const Problem& problem, const std::string& origin,
                 int64_t count);
  void add(LeftOut entry) { left_out_.push_back(std::move(entry)); }
  /// Something that the user should know. It is kept once, and heads the spec.
  void note(const std::string& text);

  size_t case_count() const { return cases_.size(); }
  /// What the cases stand for, with every repeat.
  int64_t layer_count() const;
  const std::vector<std::string>& notes() const { return notes_; }
  const std::vector<LeftOut>& left_out() const { return left_out_; }

  /// The spec comes last and at once, and a tensor's file is named by its content. So whenever this
  /// stops, an earlier spec and its tensors are whole.
  void write() const;

 private:
  struct Entry {
    std::string name;
    Keys keys;
    std::string origin;  ///< Of a layer's first use.
    int64_t uses = 0;

    /// A layer that a log only searches a kernel for is there all the same.
    int64_t count() const { return std::max<int64_t>(uses, 1); }
  };

  Keys data_key(const Tensor& tensor, const Array& values);
  void add_layer_keys(const std::string& kind, const Keys& keys, const std::string& origin,
                      int64_t count);

  std::filesystem::path file_;
  std::vector<Entry> cases_;
  std::vector<std::string> notes_;
  std::map<std::string, size_t> layer_by_keys_;
  std::map<std::string, size_t> layers_of_kind_;
  std::vector<LeftOut> left_out_;
  std::map<std::string, std::string> tensor_files_;  ///< Content by path, from the spec's folder.
};

}  // namespace assay::importer
