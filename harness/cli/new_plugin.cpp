// `assay new-plugin`: copies the installed templates, with their @PLACEHOLDERS@ filled in.
#include <algorithm>
#include <cctype>
#include <iostream>
#include <map>

#include "assay/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/installation.hpp"
#include "harness/executor/plugin_files.hpp"
#include "harness/record/printable.hpp"

namespace assay::cli {
namespace {

using ProjectFiles = std::map<std::filesystem::path, std::string>;

/// The folder's name, as one that CMake, C++ and a shell all take unquoted.
std::string project_name(const std::filesystem::path& folder) {
  std::filesystem::path whole = absolute(folder).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  std::string name = whole.filename();
  for (char& letter : name) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0) letter = '_';
  }
  return lowercase(name);
}

std::string escaped_for_cmake(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '\\' || letter == '"' || letter == '$' || letter == ';') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string filled_in(std::string text, const std::string& name) {
  const std::map<std::string, std::string> values{
      {"@NAME@", name},
      {"@PREFIX@", escaped_for_cmake(installation_root())},
      {"@VERSION@", ASSAY_VERSION}};
  for (const auto& [placeholder, value] : values) {
    for (size_t at = text.find(placeholder); at != std::string::npos;
         at = text.find(placeholder, at + value.size())) {
      text.replace(at, placeholder.size(), value);
    }
  }
  return text;
}

ProjectFiles project_files(const std::string& kind, const std::string& name) {
  ProjectFiles files;
  for (const std::string& part : {std::string("common"), kind}) {
    const auto source = installation_root() / "share" / "assay" / "templates" / part;
    if (!is_directory(source)) {
      fail(Status::unavailable, "this installation has no ", source.string());
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
      if (entry.is_directory()) continue;
      files[entry.path().lexically_relative(source)] = filled_in(read_file(entry.path()), name);
    }
  }
  return files;
}

void check_is_vacant(const std::filesystem::path& folder) {
  if (!exists(symlink_status(folder))) return;
  if (!is_directory(folder)) {
    fail(Status::invalid_argument, folder.string(), " exists and is not a folder");
  }
  if (!is_empty(folder)) {
    fail(Status::invalid_argument, folder.string(), " is not empty; name a new or empty folder");
  }
}

void write_project(const std::filesystem::path& folder, const ProjectFiles& files) {
  for (const auto& [file, text] : files) {
    const std::filesystem::path parent = (folder / file).parent_path();
    std::error_code trouble;
    create_directories(parent, trouble);
    if (trouble) {
      fail(Status::invalid_argument, "cannot create ", parent.string(), ": ", trouble.message());
    }
    write_file_atomically(folder / file, text);
  }
}

}  // namespace

int new_plugin(const Arguments& arguments) {
  // Resolved first, since a path such as missing/.. only names a full folder once it is created.
  const auto folder = weakly_canonical(std::filesystem::absolute(arguments.new_plugin_folder));
  const std::string& kind = arguments.new_plugin_kind;
  const std::vector<std::string> kinds{"cpu", "cuda", "opencl"};
  if (std::ranges::count(kinds, kind) == 0) {
    fail(Status::invalid_argument, unknown_name("kind", kind, kinds));
  }
  check_is_vacant(folder);
  // A build that left a backend out also lacks its library for authors, and this throws.
  if (kind != "cpu") harness::plugin_file(kind, plugin_folder());

  const std::string name = project_name(folder);
  const ProjectFiles files = project_files(kind, name);
  write_project(folder, files);

  std::vector<std::string> written;
  for (const auto& [file, text] : files) written.push_back(file);
  const std::string& program = arguments.options.program;
  const bool is_on_path = program.find('/') == std::string::npos;
  const std::string assay = is_on_path ? program : (installation_root() / "bin" / "assay").string();
  std::cout << "Wrote " << join(written) << ". Next:\n"
            << "  cd " << harness::shell_quote(folder) << '\n'
            << "  cmake -S . -B build && cmake --build build\n"
            << "  " << harness::shell_quote(assay) << " bench spec.yaml --backend build/lib" << name
            << ".so\n";
  return 0;
}

}  // namespace assay::cli
