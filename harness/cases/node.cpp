#include "harness/cases/node.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

#include "harness/cases/limits.hpp"

namespace assay::harness {
namespace {

constexpr size_t max_quoted_length = 60;

/// Parses all of `text`, or gives nothing.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base...);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

bool is_plain_scalar(const Node& node) { return node.is_scalar() && !node.quoted; }

bool starts_like_number(std::string_view text) {
  return !text.empty() &&
         (std::isdigit(static_cast<unsigned char>(text[0])) != 0 || text[0] == '.');
}

}  // namespace

std::string to_string(const Position& position) {
  return concat(*position.file, ":", position.line, ":", position.column);
}

const Entry* Node::entry(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? nullptr : &*found;
}

const Node* Node::find(std::string_view key) const {
  const Entry* found = entry(key);
  return found == nullptr ? nullptr : found->value.get();
}

NodePtr finish(Node node) {
  node.expanded_size = 1 + std::ssize(node.text) / text_bytes_per_value;
  node.depth = 1;
  node.has_variables = node.is_variable();
  const auto include = [&](const Node& child) {
    node.expanded_size += child.expanded_size;
    node.depth = std::max(node.depth, child.depth + 1);
    node.has_variables |= child.has_variables;
  };
  for (const NodePtr& item : node.items) include(*item);
  for (const Entry& entry : node.entries) {
    include(*entry.value);
    node.expanded_size += std::ssize(entry.key) / text_bytes_per_value;
  }
  if (node.expanded_size > max_spec_values) {
    reject(node.position, "this expands to ", node.expanded_size, " values; expected at most ",
           max_spec_values);
  }
  if (node.depth > max_node_depth) {
    reject(node.position, "this is nested more than ", max_node_depth, " levels deep");
  }
  return std::make_shared<const Node>(std::move(node));
}

NodePtr make_map(const Position& position, std::vector<Entry> entries) {
  return finish({.kind = Node::Kind::map, .position = position, .entries = std::move(entries)});
}

NodePtr pick_keys(const Node& map, const std::vector<std::string>& keys) {
  std::vector<Entry> entries;
  for (const std::string& key : keys) {
    if (const Entry* entry = map.entry(key)) entries.push_back(*entry);
  }
  return make_map(map.position, std::move(entries));
}

std::string flow_text(const Node& node) {
  if (node.is_null()) return "null";
  if (node.is_scalar()) return node.text;
  std::vector<std::string> parts;
  for (const NodePtr& item : node.items) parts.push_back(flow_text(*item));
  for (const Entry& entry : node.entries)
    parts.push_back(entry.key + ":" + flow_text(*entry.value));
  return node.is_list() ? concat("[", join(parts, ","), "]") : concat("{", join(parts, ","), "}");
}

std::optional<bool> as_bool(const Node& node) {
  if (!is_plain_scalar(node)) return std::nullopt;
  if (node.text == "true" || node.text == "True" || node.text == "TRUE") return true;
  if (node.text == "false" || node.text == "False" || node.text == "FALSE") return false;
  return std::nullopt;
}

std::optional<int64_t> as_integer(const Node& node) {
  if (!is_plain_scalar(node)) return std::nullopt;
  const std::string_view text = node.text;
  if (text.starts_with("0x")) return parse_number<int64_t>(text.substr(2), 16);
  if (text.starts_with("0o")) return parse_number<int64_t>(text.substr(2), 8);
  const bool has_plus = text.starts_with('+') && starts_like_number(text.substr(1));
  return parse_number<int64_t>(text.substr(has_plus ? 1 : 0));
}

std::optional<double> as_real(const Node& node) {
  if (!is_plain_scalar(node)) return std::nullopt;
  std::string_view text = node.text;
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (!starts_like_number(text)) return std::nullopt;
  if (const auto magnitude = parse_number<double>(text)) return sign * *magnitude;
  if (lowercase(text) == ".inf") return sign * std::numeric_limits<double>::infinity();
  if (lowercase(text) == ".nan") return std::numeric_limits<double>::quiet_NaN();
  if (const auto whole = as_integer(node)) return static_cast<double>(*whole);
  return std::nullopt;
}

void reject_value(const Node& node, std::string_view what, std::string_view expected) {
  std::string value = flow_text(node);
  if (value.size() > max_quoted_length) value = value.substr(0, max_quoted_length) + "...";
  if (node.is_scalar()) value = concat(node.quoted ? "the string '" : "'", value, "'");
  reject(node.position, what, " is ", node.is_null() ? "empty" : value, "; expected ", expected);
}

const std::string& read_text(const Node& node, std::string_view what) {
  if (!node.is_scalar() || node.text.empty()) reject_value(node, what, "a string");
  return node.text;
}

int64_t read_integer(const Node& node, std::string_view what) {
  const auto value = as_integer(node);
  if (!value) reject_value(node, what, "a 64-bit integer");
  return *value;
}

double read_real(const Node& node, std::string_view what) {
  const auto value = as_real(node);
  if (!value) reject_value(node, what, "a number");
  return *value;
}

std::vector<int64_t> read_integers(const Node& node, std::string_view what) {
  if (!node.is_list()) reject_value(node, what, "a list of integers");
  std::vector<int64_t> values;
  for (const NodePtr& item : node.items) {
    values.push_back(read_integer(*item, concat("an entry of ", what)));
  }
  return values;
}

const std::vector<Entry>& read_map(const Node& node, std::string_view what) {
  if (!node.is_map() && !node.is_null()) reject_value(node, what, "a map");
  return node.entries;
}

size_t read_choice(const Node& node, std::string_view what,
                   const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, read_text(node, what));
  if (found == choices.end()) reject(node.position, unknown_name(what, node.text, choices));
  return found - choices.begin();
}

void check_keys(const Node& map, std::string_view what, const std::vector<std::string>& known) {
  for (const Entry& entry : map.entries) {
    if (std::ranges::find(known, entry.key) == known.end()) {
      reject(entry.position, unknown_name(what, entry.key, known));
    }
  }
}

}  // namespace assay::harness
