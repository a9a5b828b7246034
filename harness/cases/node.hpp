// A YAML value that knows where it was written. Scalars stay text until a type is asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "assay/text.hpp"

namespace assay::harness {

struct Position {
  std::shared_ptr<const std::string> file;
  int line = 1;
  int column = 1;
};
/// As in "conv.yaml:3:7".
std::string to_string(const Position& position);

class SpecError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Parts>
[[noreturn]] void reject(const Position& position, const Parts&... parts) {
  throw SpecError(concat(position, ": ", parts...));
}

struct Node;
/// Nodes never change, so aliases and swept cases share them.
using NodePtr = std::shared_ptr<const Node>;

struct Entry {
  std::string key;
  Position position;  ///< Of the key.
  NodePtr value;
};

struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  Position position;
  std::string text;
  bool quoted = false;
  std::vector<NodePtr> items;
  std::vector<Entry> entries;
  // Set by `finish`.
  int64_t expanded_size = 1;
  int depth = 1;
  bool has_variables = false;

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
  bool is_variable() const { return is_scalar() && !quoted && text.starts_with('$'); }
  /// Null if there is no such key.
  const Entry* entry(std::string_view key) const;
  const Node* find(std::string_view key) const;
};

inline constexpr int max_node_depth = 64;

/// Seals a node, refusing one that aliases or variables have blown up.
NodePtr finish(Node node);
NodePtr make_map(const Position& position, std::vector<Entry> entries);
/// A map with those of `keys` that `map` has.
NodePtr pick_keys(const Node& map, const std::vector<std::string>& keys);

/// On one line and without spaces, as in "[1,2]".
std::string flow_text(const Node& node);

// By YAML 1.2's core schema; nothing if the node is not of that type.
std::optional<bool> as_bool(const Node& node);
std::optional<int64_t> as_integer(const Node& node);
std::optional<double> as_real(const Node& node);

/// "<what> is <the value>; expected <expected>".
[[noreturn]] void reject_value(const Node& node, std::string_view what, std::string_view expected);

// Each of these rejects a node of another type, calling it `what`.
const std::string& read_text(const Node& node, std::string_view what);
int64_t read_integer(const Node& node, std::string_view what);
double read_real(const Node& node, std::string_view what);
std::vector<int64_t> read_integers(const Node& node, std::string_view what);
/// An empty value counts as an empty map.
const std::vector<Entry>& read_map(const Node& node, std::string_view what);
/// The index of the node's text in `choices`.
size_t read_choice(const Node& node, std::string_view what,
                   const std::vector<std::string>& choices);

/// Rejects the first key of a map that is not in `known`.
void check_keys(const Node& map, std::string_view what, const std::vector<std::string>& known);

}  // namespace assay::harness
