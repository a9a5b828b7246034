#include "harness/cases/source.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "assay/error.hpp"

namespace assay::harness {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_order_mark = "\xef\xbb\xbf";

/// By YAML's rule: a text starts with a byte-order mark, or else with an ASCII character.
const char* encoding_of(std::string_view bytes) {
  if (bytes.size() < 4) return "UTF-8";
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.substr(2, 2) == "\0\0"sv) return "UTF-32LE";
  if (bytes.starts_with("\xfe\xff") || bytes[0] == 0) return "UTF-16BE";
  if (bytes.starts_with("\xff\xfe") || bytes[1] == 0) return "UTF-16LE";
  return "UTF-8";
}

/// Takes from `bytes` as much as is valid in the encoding.
std::string take_as_utf8(std::string_view& bytes, const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    fail(Status::unavailable, "this system's iconv cannot read ", encoding);
  }
  std::string text(bytes.size() / 2 * 3 + 1, '\0');
  char* from = const_cast<char*>(bytes.data());  // NOLINT: iconv only reads it.
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  bytes.remove_prefix(bytes.size() - unread);
  text.resize(text.size() - room);
  return text;
}

void unify_line_ends(std::string& text) {
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

std::string read_start_of_file(const std::filesystem::path& path, size_t bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 1 << 16> chunk{};
  while (file && content.size() < bytes) {
    file.read(chunk.data(), static_cast<int64_t>(std::min(chunk.size(), bytes - content.size())));
    content.append(chunk.data(), file.gcount());
  }
  if (!file && !file.eof()) {
    fail(Status::invalid_argument, "cannot read ", path.string(), ": ",
         std::generic_category().message(errno));
  }
  return content;
}

std::string decode_source(std::string_view bytes, const std::string& file) {
  const char* encoding = encoding_of(bytes);
  const bool has_zeros = bytes.find('\0') != std::string_view::npos;
  std::string text = take_as_utf8(bytes, encoding);
  if (text.starts_with(utf8_order_mark)) text.erase(0, utf8_order_mark.size());
  unify_line_ends(text);

  const size_t control =
      std::ranges::find_if(
          text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }) -
      text.begin();
  if (control < text.size()) {
    reject(position_in(text, control, file), "this is the control character ", int{text[control]},
           "; expected YAML text, not a binary or damaged file");
  }
  if (!bytes.empty()) {
    reject(position_in(text, text.size(), file), "this is not valid ", encoding,
           has_zeros ? "; expected YAML text, not a binary or damaged file"
                     : "; save the file as UTF-8");
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

Position position_in(std::string_view text, size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  return {std::make_shared<std::string>(file),
          static_cast<int>(std::ranges::count(before, '\n') + 1),
          static_cast<int>(offset - before.rfind('\n'))};
}

}  // namespace assay::harness
