// Text from a plugin, a spec or a path, made safe to show.
#pragma once

#include <string>
#include <string_view>

namespace assay::harness {

/// Keeps tabs, line feeds and printable characters, and spells other bytes as in `\x1b`.
std::string printable(std::string_view text);

/// For XML and HTML: an element's content, or an attribute in double quotes.
std::string markup_text(std::string_view text);

/// One word for a POSIX shell.
std::string shell_quote(const std::string& word);

/// Each line four spaces in, and ended.
std::string indented(std::string_view text);

}  // namespace assay::harness
