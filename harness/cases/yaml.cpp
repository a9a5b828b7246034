// Built from the parser's events: yaml-cpp's own tree accepts duplicate keys and ignores `<<`.
#include "harness/cases/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>
#include <utility>

#include "harness/cases/limits.hpp"
#include "harness/cases/screening.hpp"
#include "harness/cases/source.hpp"

namespace assay::harness {
namespace {

/// A last line for the parser. yaml-cpp lets an unclosed quote take the rest of the file in
/// silence, and this comment with it. No spec has the character: decoding refuses it.
constexpr std::string_view end_comment = "#\1";

/// The parser names the token that it did not expect; this names what people do to get there.
std::string likely_cause(std::string_view text, const YAML::Mark& mark) {
  if (text.starts_with("```")) return "; remove the ``` lines around the spec";
  const std::string_view line =
      text.substr(std::min<size_t>(std::max(mark.pos - mark.column, 0), text.size()));
  if (line.find('\t') < line.find_first_not_of(" \t")) return "; indent with spaces, not tabs";
  return "";
}

/// Turns alternating keys and values into entries. A map's own keys win over merged ones.
std::vector<Entry> pair_up(const std::vector<NodePtr>& children) {
  std::vector<Entry> entries;
  std::map<std::string, Position> seen;
  std::vector<NodePtr> merged;
  for (size_t index = 0; index + 1 < children.size(); index += 2) {
    const Node& key = *children[index];
    const NodePtr& value = children[index + 1];
    if (!key.is_scalar()) reject_value(key, "a key", "a string");
    if (const auto [first, is_new] = seen.emplace(key.text, key.position); !is_new) {
      reject(key.position, "duplicate key '", key.text, "'; it is already on line ",
             first->second.line);
    }
    if (key.text == "<<" && !key.quoted) {
      merged = value->is_list() ? value->items : std::vector{value};
    } else {
      entries.push_back({key.text, key.position, value});
    }
  }
  for (const NodePtr& source : merged) {
    for (const Entry& entry : read_map(*source, "the value of <<")) {
      if (seen.emplace(entry.key, entry.position).second) entries.push_back(entry);
    }
  }
  return entries;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const std::string& file) : file_(std::make_shared<std::string>(file)) {}

  const std::vector<NodePtr>& documents() const { return documents_; }
  Position position_of(const YAML::Mark& mark) const {
    return {file_, std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp reports empty documents for ever.
    if (mark.pos == document_start_) reject(position_of(mark), "invalid YAML: expected a value");
    document_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark of a missing value is that of the next token, often on a later line.
    const bool follows_key =
        !open_.empty() && open_.back().node.is_map() && open_.back().node.items.size() % 2 == 1;
    add({.position = follows_key ? open_.back().node.items.back()->position : position_of(mark)},
        anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    if (text.find(end_comment) != std::string::npos && text.ends_with(' ')) {
      reject(position_of(mark), "this quote is never closed");
    }
    const bool quoted = tag == "!" || tag == "tag:yaml.org,2002:str";
    add({.kind = Node::Kind::scalar, .position = position_of(mark), .text = text, .quoted = quoted},
        anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) reject(position_of(mark), "an alias is inside what it refers to");
    // Merge keys copy what they refer to, so the count cannot wait for the enclosing node.
    aliased_values_ += found->second->expanded_size;
    if (aliased_values_ > max_spec_values) {
      reject(position_of(mark), "the aliases up to here expand to more than ", max_spec_values,
             " values");
    }
    attach(found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Unfinished {
    Node node;
    YAML::anchor_t anchor;
  };

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= max_node_depth) {
      reject(position_of(mark), "this is nested more than ", max_node_depth, " levels deep");
    }
    open_.push_back({{.kind = kind, .position = position_of(mark)}, anchor});
  }
  void close() {
    Unfinished last = std::move(open_.back());
    open_.pop_back();
    if (last.node.is_map()) last.node.entries = pair_up(std::exchange(last.node.items, {}));
    add(std::move(last.node), last.anchor);
  }
  void add(Node node, YAML::anchor_t anchor) {
    const NodePtr finished = finish(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = finished;
    attach(finished);
  }
  void attach(const NodePtr& node) {
    (open_.empty() ? documents_ : open_.back().node.items).push_back(node);
  }

  std::shared_ptr<const std::string> file_;
  std::vector<NodePtr> documents_;
  std::vector<Unfinished> open_;
  std::map<YAML::anchor_t, NodePtr> anchors_;
  int64_t aliased_values_ = 0;
  int document_start_ = -2;
};

}  // namespace

std::vector<NodePtr> parse_yaml(const std::string& bytes, const std::string& file) {
  const std::string text = decode_source(bytes, file);
  screen_yaml(text, file);
  TreeBuilder builder(file);
  std::istringstream stream(concat(text, end_comment, "\n"));
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const bool is_at_end = error.mark.pos > std::ssize(text);
    reject(is_at_end ? position_in(text, text.size() - 1, file) : builder.position_of(error.mark),
           "invalid YAML: ", error.msg, likely_cause(text, error.mark));
  }
  return builder.documents();
}

}  // namespace assay::harness
