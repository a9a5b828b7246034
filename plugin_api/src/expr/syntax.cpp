#include "plugin_api/src/expr/syntax.hpp"

#include <algorithm>
#include <charconv>

namespace assay::expr {
namespace {

const std::vector<Signature>& signatures() {
  static const std::vector<Signature> all = [] {
    std::vector<Signature> list{
        {"select", Family::select, 3},       {"copy", Family::copy, 1},
        {"cast", Family::cast, 1, 1, 1},     {"take", Family::take, 2, 1, 1},
        {"onehot", Family::onehot, 1, 2, 2}, {"iota", Family::iota, 0, 2, 2},
        {"rand", Family::rand, 0},           {"pow", Family::real, 2},
        {"is_finite", Family::predicate, 1}, {"gelu", Family::real, 1, 0, 1}};
    const auto add = [&](Signature shared, std::initializer_list<std::string_view> names) {
      for (const std::string_view name : names) list.emplace_back(shared).name = name;
    };
    add({"", Family::arithmetic, 2}, {"add", "sub", "mul", "div", "min", "max"});
    add({"", Family::arithmetic, 1}, {"relu", "neg", "abs", "sign", "square", "floor", "round"});
    add({"", Family::predicate, 2}, {"eq", "ne", "lt", "le", "gt", "ge"});
    add({"", Family::real, 1},
        {"sqrt", "rsqrt", "reciprocal", "exp", "exp2", "log", "log2", "sin", "cos", "erf",
         "sigmoid", "tanh", "sigmoid2", "tanh2", "safelog", "log1p", "expm1", "silu", "gelu_tanh"});
    add({"", Family::reduction, 1, 0, 1},
        {"reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax", "argmin"});
    return list;
  }();
  return all;
}

template <class Number>
std::optional<Number> read_whole_text(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

}  // namespace

const Signature* find_function(std::string_view name) {
  const auto found = std::ranges::find(signatures(), name, &Signature::name);
  return found == signatures().end() ? nullptr : &*found;
}

std::string_view function_of_operator(std::string_view symbol) {
  static const std::map<std::string_view, std::string_view> functions{
      {"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "div"}, {"==", "eq"},
      {"!=", "ne"}, {"<", "lt"},  {"<=", "le"}, {">", "gt"},  {">=", "ge"}};
  const auto found = functions.find(symbol);
  return found == functions.end() ? "" : found->second;
}

bool is_name(std::string_view text) {
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  };
  return !text.empty() && is_letter(text.front()) &&
         std::ranges::all_of(text, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

Syntax::Syntax(std::string_view subject, std::string_view text) : subject_(subject), text_(text) {
  if (text.size() > max_text_length) {
    refuse_at(max_text_length, "the text has ", text.size(), " characters; the limit is ",
              max_text_length);
  }
  for (size_t position = 0; position < text.size(); ++position) {
    const auto byte = static_cast<unsigned char>(text[position]);
    if ((byte < ' ' || byte > '~') && byte != '\n' && byte != '\r' && byte != '\t') {
      refuse_at(position, "the byte ", byte, " is not printable ASCII");
    }
  }
}

int Syntax::last_assignment(std::string_view name) const {
  int place = static_cast<int>(assignments_.size()) - 1;
  while (place >= 0 && assignments_[place].name != name) --place;
  return place;
}

int Syntax::add_number(size_t position, std::string_view digits) {
  if (const auto whole = read_whole_text<int64_t>(digits)) {
    return add({Term::Form::number, position, *whole});
  }
  const auto real = read_whole_text<double>(digits);
  if (!real) refuse_at(position, "'", digits, "' is not a number that a double can hold");
  return add({Term::Form::number, position, *real});
}

int Syntax::add_name(size_t position, std::string_view name) {
  if (const auto found = named_.find(name); found != named_.end()) return found->second;
  return named_[std::string(name)] = add({Term::Form::name, position, {}, std::string(name)});
}

int Syntax::add_call(size_t position, std::string_view function, std::vector<int> arguments) {
  const Signature* signature = find_function(function);
  if (signature == nullptr) {
    std::vector<std::string> known;
    for (const Signature& other : signatures()) known.emplace_back(other.name);
    refuse_at(position, unknown_name("function", function, known));
  }
  const size_t least = signature->operands + signature->least_parameters;
  const size_t most = signature->operands + signature->most_parameters;
  if (arguments.size() < least || arguments.size() > most) {
    refuse_at(position, function, " takes ", least, most > least ? concat(" or ", most) : "",
              most == 1 ? " argument" : " arguments", ", not ", arguments.size());
  }
  return add({Term::Form::call, position, {}, {}, signature, std::move(arguments)});
}

int Syntax::add_list(size_t position, std::vector<int> items) {
  return add({Term::Form::list, position, {}, {}, nullptr, std::move(items)});
}

void Syntax::assign(std::string_view name, int term) {
  assignments_.push_back({std::string(name), term});
  named_[std::string(name)] = term;
}

std::string Syntax::place(size_t position) const {
  const std::string_view before = std::string_view(text_).substr(0, position);
  const size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0.
  const std::string line =
      line_start == 0 ? "" : concat(", line ", 1 + std::ranges::count(before, '\n'));
  return concat(subject_, line, ", column ", position - line_start + 1);
}

int Syntax::add(Term term) {
  terms_.push_back(std::move(term));
  return static_cast<int>(terms_.size()) - 1;
}

Syntax syntax_of(const Problem& problem) {
  const auto& formula = problem.attribute<std::string>("formula");
  const auto& postfix = problem.attribute<std::string>("postfix");
  if (formula.empty() == postfix.empty()) {
    refuse("formula", "expr needs either formula or postfix", formula.empty() ? "" : ", not both");
  }
  return postfix.empty() ? parse_formula(formula) : parse_postfix(postfix, problem.inputs);
}

}  // namespace assay::expr
