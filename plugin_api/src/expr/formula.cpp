// Infix text, by recursive descent.
#include <algorithm>
#include <array>

#include "plugin_api/src/expr/syntax.hpp"

namespace assay::expr {
namespace {

bool starts_number(std::string_view text) {
  return !text.empty() && ((text[0] >= '0' && text[0] <= '9') || text[0] == '.');
}

/// Of the token that `text` starts with. A number takes in any letters that touch it.
size_t token_length(std::string_view text) {
  const auto continues_word = [&](size_t at) {
    if (is_name(text.substr(at, 1)) || (text[at] >= '0' && text[at] <= '9')) return true;
    if (!starts_number(text)) return false;
    return text[at] == '.' ||
           ((text[at] == '+' || text[at] == '-') && (text[at - 1] == 'e' || text[at - 1] == 'E'));
  };
  size_t length = 0;
  while (length < text.size() && continues_word(length)) ++length;
  if (length > 0 || text.empty()) return length;
  return text.size() > 1 && !function_of_operator(text.substr(0, 2)).empty() ? 2 : 1;
}

class FormulaParser {
 public:
  explicit FormulaParser(std::string_view text) : syntax_("formula", text), text_(text) {
    advance();
  }

  Syntax parse() && {
    do {
      statement();
      if (!accept(";") && !token_.empty() && !starts_line_) unexpected("an operator or ';'");
    } while (!token_.empty());
    return std::move(syntax_);
  }

 private:
  /// Operators from the loosest to the tightest.
  static constexpr std::array<std::string_view, 3> levels{"eq ne lt le gt ge", "add sub",
                                                          "mul div"};

  size_t next_position() const {
    return std::min(text_.find_first_not_of(" \t\r\n", position_ + token_.size()), text_.size());
  }
  std::string_view token_at(size_t position) const {
    return text_.substr(position, token_length(text_.substr(position)));
  }
  void advance() {
    const size_t next = next_position();
    starts_line_ = text_.substr(position_, next - position_).find('\n') != std::string_view::npos;
    position_ = next;
    token_ = token_at(next);
  }
  bool accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }
  [[noreturn]] void unexpected(std::string_view expected) const {
    syntax_.refuse_at(position_, "expected ", expected, ", not ",
                      token_.empty() ? "the end" : concat("'", token_, "'"));
  }

  void statement() {
    if (is_name(token_) && token_at(next_position()) == "=") {
      const std::string_view name = token_;
      advance();
      advance();
      return syntax_.assign(name, operation(0));
    }
    syntax_.assign("y", operation(0));
    if (accept(";"); !token_.empty()) {
      unexpected("an operator, or the end: only the last statement may go without a name");
    }
  }

  int operation(size_t level) {
    if (level == levels.size()) return operand();
    int left = operation(level + 1);
    for (bool first = true;; first = false) {
      const std::string_view function = function_of_operator(token_);
      if (function.empty() || levels[level].find(function) == std::string_view::npos) return left;
      const size_t position = position_;
      if (level == 0 && !first) syntax_.refuse_at(position, "comparisons do not chain");
      advance();
      left = syntax_.add_call(position, function, {left, operation(level + 1)});
    }
  }

  int operand() {
    if (depth_++ > max_depth) syntax_.refuse_at(position_, "nested more than ", max_depth, " deep");
    const int term = nested_operand();
    --depth_;
    return term;
  }

  int nested_operand() {
    const size_t position = position_;
    const std::string_view token = token_;
    if (accept("+")) return operand();
    if (accept("-")) return syntax_.add_call(position, "neg", {operand()});
    if (accept("[")) return syntax_.add_list(position, items("]"));
    if (accept("(")) {
      const int inner = operation(0);
      if (!accept(")")) unexpected("an operator or ')'");
      return inner;
    }
    if (!starts_number(token) && !is_name(token)) unexpected("a number, a name or '('");
    advance();
    if (starts_number(token)) return syntax_.add_number(position, token);
    if (!starts_line_ && accept("(")) return syntax_.add_call(position, token, items(")"));
    return syntax_.add_name(position, token);
  }

  std::vector<int> items(std::string_view closing) {
    std::vector<int> terms;
    while (!accept(closing)) {
      if (!terms.empty() && !accept(",")) unexpected(concat("',' or '", closing, "'"));
      terms.push_back(operation(0));
    }
    return terms;
  }

  Syntax syntax_;
  std::string_view text_;
  std::string_view token_;  ///< Empty at the end.
  size_t position_ = 0;
  bool starts_line_ = false;
  int depth_ = 0;
};

}  // namespace

Syntax parse_formula(std::string_view text) { return FormulaParser(text).parse(); }

}  // namespace assay::expr
