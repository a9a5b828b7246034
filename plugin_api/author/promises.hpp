// What a problem promised of its bindings, checked at every `execute`.
#pragma once

#include <vector>

#include "assay/author.hpp"

namespace assay::author {

class Promises {
 public:
  Promises(const Problem& problem, const Algorithm& algorithm, Runtime runtime);

  void check(const Execution& execution, uint64_t workspace_bytes) const;

 private:
  struct Operand {
    std::string name;
    uint64_t alignment;
    uint64_t bytes;
    size_t owner;  ///< Its own index, unless it is an alias.
    bool dense;
  };

  /// The byte offset alone where handles are not addresses.
  uint64_t address(Binding binding) const;
  bool collide(size_t first, size_t second, const Execution& execution) const;

  std::vector<Operand> operands_;
  size_t input_count_;
  std::string algorithm_;
  uint64_t workspace_bytes_;
  bool handles_are_addresses_;
};

}  // namespace assay::author
