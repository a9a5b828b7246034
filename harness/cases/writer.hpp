// Writing specs. A case is first put together as nodes, which the reader takes as they are.
#pragma once

#include <string>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

class Keys;

// Each reads back as the same value. Their positions have an empty file name.
NodePtr node_of(const Attribute& value);
NodePtr node_of(const host::Attributes& attributes);
NodePtr node_of(const reference::Array& values);
NodePtr node_of(const Keys& keys);
NodePtr node_of(std::vector<NodePtr> items);
inline NodePtr node_of(NodePtr node) { return node; }

/// A map, in the order of its entries.
class Keys {
 public:
  template <class Value>
  Keys& add(const std::string& key, const Value& value) {
    NodePtr node = node_of(value);
    entries.push_back({key, node->position, node});
    return *this;
  }
  Keys& add_all(const std::vector<Entry>& more) {
    entries.insert(entries.end(), more.begin(), more.end());
    return *this;
  }

  std::vector<Entry> entries;
};

/// All but its data. A row-major tensor gets no layout.
Keys tensor_keys(const Tensor& tensor, int64_t offset = 0);
/// A case or a step. What is empty or the default is left out.
Keys operation_keys(const std::string& op, const host::Attributes& attributes, const Keys& inputs,
                    const Keys& outputs, Math math = Math::strict);
/// The case under its id, with no data but `files`: for each operand a .npy file, or an empty
/// string.
Keys keys_of(const Case& spec_case, const std::vector<std::string>& files = {});

struct WrittenCase {
  Keys keys;
  std::string comment;
};

/// `heading` and `ending` are comments, of any number of lines.
std::string spec_text(const std::vector<WrittenCase>& cases, const std::string& heading = {},
                      const std::string& ending = {});

}  // namespace assay::harness
