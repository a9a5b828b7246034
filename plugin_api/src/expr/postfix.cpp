// Postfix text: words that work on a stack.
#include <algorithm>
#include <array>

#include "plugin_api/src/expr/syntax.hpp"

namespace assay::expr {
namespace {

/// The functions that version 1 of the spec format lacked, where these were names like any other.
bool may_be_hidden(std::string_view word) {
  constexpr std::array words{"gelu",  "gelu_tanh", "silu",  "log1p",
                             "expm1", "floor",     "round", "iota"};
  return std::ranges::find(words, word) != words.end();
}

class PostfixParser {
 public:
  /// With `hides`, every word that may be hidden is a name.
  PostfixParser(std::string_view text, bool hides)
      : syntax_("postfix", text), text_(text), hides_(hides) {}

  Syntax parse() && {
    constexpr std::string_view spaces = " \t\r\n";
    for (size_t position = text_.find_first_not_of(spaces); position < text_.size();) {
      const size_t end = std::min(text_.find_first_of(spaces, position), text_.size());
      read(position, text_.substr(position, end - position));
      if (std::ssize(stack_) > max_depth) {
        syntax_.refuse_at(position, "the stack is more than ", max_depth, " deep");
      }
      position = text_.find_first_not_of(spaces, end);
    }
    if (stack_.size() == 1) {
      syntax_.assign("y", stack_.back());
    } else if (!stack_.empty() || syntax_.assignments().empty()) {
      syntax_.refuse_at(text_.size(), "the text leaves ", stack_.size(), " values; expected 1");
    }
    return std::move(syntax_);
  }

 private:
  void read(size_t position, std::string_view word) {
    if (word.front() == '=' && is_name(word.substr(1))) {
      return syntax_.assign(word.substr(1), pop(position, word, 1).front());
    }
    std::string_view name = word.substr(0, word.find(':'));
    const std::vector<int> parameters = parameters_of(position, word, name.size());
    if (const std::string_view spelled = function_of_operator(name); !spelled.empty()) {
      name = spelled;
    }
    const bool is_hidden = may_be_hidden(word) && (hides_ || syntax_.last_assignment(word) >= 0);
    const Signature* function = is_hidden ? nullptr : find_function(name);
    if (function == nullptr && parameters.empty()) return stack_.push_back(atom(position, word));

    std::vector<int> arguments = pop(position, word, function == nullptr ? 0 : function->operands);
    if (function != nullptr && function->family == Family::reduction && !parameters.empty()) {
      arguments.push_back(syntax_.add_list(position, parameters));
    } else if (function != nullptr && function->family == Family::iota && parameters.size() > 2) {
      arguments = {syntax_.add_list(position, {parameters.begin(), parameters.end() - 1}),
                   parameters.back()};
    } else {
      arguments.insert(arguments.end(), parameters.begin(), parameters.end());
    }
    stack_.push_back(syntax_.add_call(position, name, std::move(arguments)));
  }

  /// As in "onehot:10,1", where `separator` is the place of the colon.
  std::vector<int> parameters_of(size_t position, std::string_view word, size_t separator) {
    std::vector<int> parameters;
    while (separator < word.size()) {
      const size_t start = separator + 1;
      separator = std::min(word.find_first_of(":,", start), word.size());
      parameters.push_back(atom(position + start, word.substr(start, separator - start)));
    }
    return parameters;
  }

  int atom(size_t position, std::string_view word) {
    return is_name(word) ? syntax_.add_name(position, word) : syntax_.add_number(position, word);
  }

  std::vector<int> pop(size_t position, std::string_view word, size_t count) {
    if (stack_.size() < count) {
      syntax_.refuse_at(position, word, " takes ", count, " from a stack of ", stack_.size());
    }
    std::vector<int> top(stack_.end() - static_cast<int64_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return top;
  }

  Syntax syntax_;
  std::string_view text_;
  bool hides_;
  std::vector<int> stack_;
};

}  // namespace

Syntax parse_postfix(std::string_view text, const std::vector<Tensor>& inputs) {
  if (std::ranges::any_of(inputs, may_be_hidden, &Tensor::name)) {
    return PostfixParser(text, true).parse();
  }
  try {
    return PostfixParser(text, false).parse();
  } catch (const Error& as_functions) {
    // A spec's text is read before its inputs are described, and one of those may have such a name.
    try {
      return PostfixParser(text, true).parse();
    } catch (const Error&) {
      throw Error(as_functions);
    }
  }
}

}  // namespace assay::expr
