// The text of an expression as terms, before any of it has a type or a shape.
#pragma once

#include <map>
#include <span>

#include "assay/ops/expr.hpp"

namespace assay::expr {

/// How a function types its operands and its result.
enum class Family {
  arithmetic,  ///< Keeps integers.
  real,        ///< Takes integers as floats.
  predicate,
  select,
  copy,
  cast,
  reduction,
  take,
  onehot,
  iota,
  rand,
};

struct Signature {
  std::string_view name;
  Family family;
  size_t operands;  ///< Values, which postfix takes from the stack.
  /// Axes, a depth or a dtype, which follow the operands.
  size_t least_parameters = 0;
  size_t most_parameters = 0;
};
/// Null for a name that is no function's.
const Signature* find_function(std::string_view name);
/// The function that `+`, `<=` and so on stand for; empty for any other text.
std::string_view function_of_operator(std::string_view symbol);
bool is_name(std::string_view text);

struct Term {
  enum class Form { number, name, call, list };
  Form form;
  size_t position;
  Constant number;
  std::string name;
  const Signature* function = nullptr;
  std::vector<int> arguments;  ///< Earlier terms.
};

struct Assignment {
  std::string name;
  int term;
};

/// Collects what a parser reads. An assigned name stands for its term from there on.
class Syntax {
 public:
  /// `subject` is the attribute that holds the text.
  Syntax(std::string_view subject, std::string_view text);

  const std::vector<Term>& terms() const { return terms_; }
  const std::vector<Assignment>& assignments() const { return assignments_; }
  /// The place in `assignments` of the last one to `name`, or -1.
  int last_assignment(std::string_view name) const;

  int add_number(size_t position, std::string_view digits);
  int add_name(size_t position, std::string_view name);
  int add_call(size_t position, std::string_view function, std::vector<int> arguments);
  int add_list(size_t position, std::vector<int> items);
  void assign(std::string_view name, int term);

  template <class... Parts>
  [[noreturn]] void refuse_at(size_t position, const Parts&... parts) const {
    refuse(subject_, place(position), ": ", parts...);
  }

 private:
  std::string place(size_t position) const;
  int add(Term term);

  std::string subject_;
  std::string text_;
  std::vector<Term> terms_;
  std::vector<Assignment> assignments_;
  std::map<std::string, int, std::less<>> named_;
};

Syntax parse_formula(std::string_view text);
/// `inputs` are those known so far, whose names may hide functions.
Syntax parse_postfix(std::string_view text, const std::vector<Tensor>& inputs);
/// From the attribute `formula` or `postfix`.
Syntax syntax_of(const Problem& problem);

}  // namespace assay::expr
