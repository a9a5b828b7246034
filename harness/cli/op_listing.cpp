// `assay ops`: the op definitions, as text or as Markdown.
#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "assay/op.hpp"
#include "harness/cases/load.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/installation.hpp"

namespace assay::cli {
namespace {

struct OpLine {
  std::string_view kind;
  std::string name;
  std::string facts;
};

/// The page of each op that has one, as a path from the folder above.
using OpPages = std::map<std::string, std::string>;

std::string attribute_type(const AttributeDefinition& attribute) {
  switch (attribute.type) {
    case AttributeType::boolean: return "true or false";
    case AttributeType::integer: return "an integer";
    case AttributeType::real:
    case AttributeType::number: return "a number";
    case AttributeType::text: return "a string";
    case AttributeType::choice: return join(attribute.choices, " or ");
    case AttributeType::int_per_axis: return "an integer, or one per axis";
    case AttributeType::bool_per_axis: return "true or false, or one per axis";
    case AttributeType::padding: break;
  }
  return "an integer, one per axis, [[before, after], ...] or same";
}

std::vector<OpLine> lines_of(const OpDefinition& op) {
  std::vector<OpLine> lines;
  const auto add = [&](std::string_view kind, std::string name, std::vector<std::string> facts) {
    std::erase(facts, "");
    lines.push_back({kind, std::move(name), join(facts, "; ")});
  };
  for (const auto* operands : {&op.inputs, &op.outputs}) {
    for (const OperandDefinition& operand : *operands) {
      add(operands == &op.inputs ? "input" : "output", operand.name,
          {operand.summary, operand.optional ? "optional" : "",
           operand.may_alias.empty() ? "" : "may alias " + join(operand.may_alias, " or ")});
    }
  }
  for (const AttributeDefinition& attribute : op.attributes) {
    const std::string fallback = attribute.fallback ? describe(*attribute.fallback) : "";
    add("attribute", attribute.name + (fallback.empty() ? "" : " = " + fallback),
        {attribute.summary, attribute_type(attribute)});
  }
  return lines;
}

std::string op_text(const OpDefinition& op) {
  std::string text = concat(op.name, ": ", op.summary, "\n");
  for (const auto& [kind, name, facts] : lines_of(op)) {
    text += fmt::format("  {:<9} {:<20} {}\n", kind, name, facts);
  }
  return text;
}

/// An op's family is the folder of the conformance suite that has its cases.
OpPages find_op_pages(const std::filesystem::path& folder) {
  const std::filesystem::path folder_name = canonical(folder).filename();
  OpPages pages;
  for (const harness::Case& each : harness::load_specs({installed_specs() / "conformance"})) {
    std::filesystem::path page =
        std::filesystem::path(*each.position.file).parent_path().filename();
    page += ".md";
    if (exists(folder / page)) pages.emplace(each.problem.op, folder_name / page);
  }
  return pages;
}

std::string markdown_text(std::string_view plain) {
  std::string text;
  for (const char letter : plain) {
    if (std::string_view("|*<").find(letter) != std::string_view::npos) text += '\\';
    text += letter;
  }
  return text;
}

std::string op_markdown(const OpDefinition& op, const OpPages& pages) {
  std::string text = concat("## ", op.name, "\n\n", markdown_text(op.summary), ".");
  if (const auto page = pages.find(op.name); page != pages.end()) {
    text += concat(" See [", page->second, "](", page->second, ").");
  }
  text += "\n\n| Kind | Name | Meaning |\n|---|---|---|\n";
  for (const auto& [kind, name, facts] : lines_of(op)) {
    text += concat("| ", kind, " | `", name, "` | ", markdown_text(facts), " |\n");
  }
  return text;
}

std::string markdown_preamble(const std::vector<std::string>& names) {
  std::vector<std::string> links;
  for (const std::string& name : names) links.push_back(concat("[", name, "](#", name, ")"));
  return concat(
      "# Ops\n\n`assay ops --markdown` writes this page from the op definitions. The kernels of\n"
      "`matmul` and the convolutions are in [algorithms.md](algorithms.md).\n\n",
      join(links, ",\n"), "\n");
}

}  // namespace

int list_ops(const Arguments& arguments) {
  std::vector<std::string> known;
  for (const auto& [name, op] : all_ops()) known.push_back(name);
  const auto& names = arguments.selection.ops.empty() ? known : arguments.selection.ops;
  const bool markdown = !arguments.op_pages.empty();
  const OpPages pages = markdown ? find_op_pages(arguments.op_pages) : OpPages();
  std::vector<std::string> parts;
  if (markdown) parts.push_back(markdown_preamble(names));
  for (const std::string& name : names) {
    const OpDefinition* op = find_op(name);
    if (op == nullptr) fail(Status::invalid_argument, unknown_name("op", name, known));
    parts.push_back(markdown ? op_markdown(*op, pages) : op_text(*op));
  }
  std::fputs(join(parts, "\n").c_str(), stdout);
  return 0;
}

}  // namespace assay::cli
