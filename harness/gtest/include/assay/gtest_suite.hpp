// The cases of some spec files, and what `assay run` makes of each. assay/gtest.hpp is built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace assay::gtest {

/// Most are the options of `assay run` with the same name. Later releases add fields at the end.
struct Options {
  std::vector<std::string> specs{};  ///< Files or folders; none for the conformance suite.
  std::string backend{};             ///< A plugin's path, or reference, opencl or cuda.
  std::string device{};
  std::vector<std::string> ops{};
  std::vector<std::string> tags{};
  std::vector<std::string> filters{};
  std::string algorithm{};
  uint64_t seed = 0;
  bool no_vendor = false;
  bool strict = false;
  std::string known_failures{};
  bool abi_checks = false;               ///< Adds the tests abi/OP/CHECK.
  bool require_device = false;           ///< With no device, tests fail and are not skipped.
  bool require_own_kernel = false;       ///< A case that only a vendor's library takes fails.
  std::vector<std::string> arguments{};  ///< Any others for `assay run`, as in {"--timeout", "5"}.
  std::vector<std::string> dtypes{};
};

struct Outcome {
  enum class Kind { pass, skip, fail };
  Kind kind = Kind::pass;
  std::string message;
  /// Of a pass: its coarsest `resolution`, its `trials`, and any `contract` but the ordinary one.
  std::map<std::string, std::string> properties{};
};

class Suite {
 public:
  /// Lists the cases with `program`, the assay command. Throws what that says of bad specs.
  Suite(std::string program, Options options);

  /// One for each case: its id, without what --gtest_filter or ctest would take for syntax.
  const std::vector<std::string>& test_names() const;
  /// Starting a driver is slow, so this also runs other tests for which `is_selected` is true, and
  /// keeps their outcomes until they are asked for.
  Outcome run(size_t test, const std::function<bool(size_t)>& is_selected);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace assay::gtest
