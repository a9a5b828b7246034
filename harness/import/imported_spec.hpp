// Drafts as a spec file, with their large tensors in a folder beside it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/import/draft.hpp"
#include "harness/import/left_out.hpp"

namespace assay::importer {

class ImportedSpec {
 public:
  /// Refuses a file that exists, unless it may be replaced.
  ImportedSpec(std::filesystem::path file, bool may_replace);

  void add(const std::string& name, const Draft& draft);
  void add(LeftOut entry) { left_out_.push_back(std::move(entry)); }

  size_t case_count() const { return case_count_; }
  const std::vector<LeftOut>& left_out() const { return left_out_; }

  /// The spec comes last and at once, and a tensor's file is named by its content. So whenever this
  /// stops, an earlier spec and its tensors are whole.
  void write() const;

 private:
  std::string tensor_line(const std::string& name, const host::View& view, const Array* values);
  std::string operation_text(const Draft& draft, const Step& step);
  std::string program_text(const Draft& draft, const std::vector<const Step*>& steps);

  std::filesystem::path file_;
  std::string cases_;
  size_t case_count_ = 0;
  std::vector<LeftOut> left_out_;
  std::map<std::string, std::string> tensor_files_;  ///< Content by path, from the spec's folder.
};

}  // namespace assay::importer
