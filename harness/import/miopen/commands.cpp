#include "harness/import/miopen/commands.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string_view>
#include <unordered_map>

namespace assay::importer {
namespace {

constexpr std::string_view driver_name = "MIOpenDriver";
constexpr size_t nowhere = std::string_view::npos;

bool is_flag(std::string_view word) { return word.size() > 1 && word[0] == '-'; }

/// The shell's words in `text`, up to the end of the command. `before` is the line up to there.
std::vector<std::string> shell_words(std::string_view before, std::string_view text) {
  std::string ends = "`|;<>";
  for (const char quote : {'"', '\''}) {
    if (std::ranges::count(before, quote) % 2 == 1) ends += quote;
  }
  // A log in JSON ends its lines with an escape.
  const size_t end = std::min(text.find_first_of(ends), text.find("\\n"));
  const bool redirects_errors = end != nowhere && text.substr(0, end + 1).ends_with(" 2>");
  std::istringstream rest{std::string(text.substr(0, end - (redirects_errors ? 1 : 0)))};
  std::vector<std::string> words;
  for (std::string word; rest >> word && word[0] != '#' && word[0] != '&';) {
    std::erase_if(word,
                  [](char letter) { return letter == '"' || letter == '\'' || letter == '\\'; });
    words.push_back(word);
  }
  return words;
}

/// Where a command starts that lacks the driver's name, as in lists of benchmarks.
size_t find_bare_command(std::string_view line) {
  for (size_t flag = line.find(" -"); flag != nowhere; flag = line.find(" -", flag + 1)) {
    const std::string_view before = line.substr(0, line.find_last_not_of(' ', flag) + 1);
    const auto is_in_word = [](char letter) { return std::isalnum(letter) != 0; };
    const size_t start =
        before.rend() - std::find_if_not(before.rbegin(), before.rend(), is_in_word);
    // The rest of a wrapped command.
    if (before.substr(0, start).ends_with("-m ")) return nowhere;
    for (const char* kind : {"conv", "bnorm", "pool", "activ", "softmax", "gemm", "CBAInfer"}) {
      if (before.substr(start).starts_with(kind)) return start;
    }
  }
  return nowhere;
}

/// Commands are ASCII, which this leaves of UTF-16 too. Other bytes become spaces.
void keep_plain_text(std::string& line) {
  std::erase(line, '\0');
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter == '\t' || letter > '~'; }, ' ');
  for (size_t colour = 0; (colour = line.find("\x1b[", colour)) != nowhere;) {
    const size_t last = line.find_first_not_of("0123456789;?", colour + 2);
    line.erase(colour, last == nowhere ? nowhere : last + 1 - colour);
  }
}

class CommandFinder {
 public:
  void read_line(std::string_view line, int64_t number) {
    size_t name = line.find(driver_name);
    if (name == nowhere) return add(line, 0, find_bare_command(line), number);
    for (size_t prefix = 0; name != nowhere;) {
      // Processes that share a log may write into each other's lines.
      const size_t end = line.find("MIOpen", name + 1);
      add(line.substr(0, end), prefix, line.find(' ', name), number);
      prefix = end;
      name = line.find(driver_name, end);
    }
  }

  std::vector<DriverCommand> commands;

 private:
  /// The command runs from `start` to the end of `line`, and the logger's tag follows `prefix`.
  void add(std::string_view line, size_t prefix, size_t start, int64_t number) {
    if (start >= line.size()) return;
    const std::string_view tags = line.substr(prefix, start - prefix);
    const bool is_logged = tags.find("Command [") != nowhere;
    // A long log repeats a few commands, so each is split into words once.
    key_.assign(is_logged ? "+" : "-").append(line.substr(start));
    const auto [known, is_new] = index_by_key_.try_emplace(key_, nowhere);
    if (is_new) {
      std::vector<std::string> words = shell_words(line.substr(0, start), line.substr(start));
      if (words.empty() ||
          !(words.size() == 1 ? words[0].starts_with("conv") : is_flag(words[1]))) {
        return;
      }
      known->second = commands.size();
      commands.push_back({std::move(words), is_logged, number});
    }
    if (known->second != nowhere && tags.find("LogCmdFind") == nowhere) {
      ++commands[known->second].runs;
    }
  }

  std::string key_;
  std::unordered_map<std::string, size_t> index_by_key_;
};

}  // namespace

std::vector<DriverCommand> find_driver_commands(std::istream& text) {
  CommandFinder finder;
  std::string line;  // With those that a backslash continues.
  int64_t first = 0;
  int64_t number = 0;
  for (std::string raw; std::getline(text, raw);) {
    ++number;
    keep_plain_text(raw);
    // Progress bars end their lines with a carriage return alone.
    for (size_t begin = 0, end = 0; begin < raw.size(); begin = end + 1) {
      end = std::min(raw.find('\r', begin), raw.size());
      if (line.empty()) first = number;
      line.append(raw, begin, end - begin);
      line.erase(line.find_last_not_of(' ') + 1);
      if (line.ends_with('\\')) {
        line.back() = ' ';
      } else {
        finder.read_line(line, first);
        line.clear();
      }
    }
  }
  finder.read_line(line, first);
  return std::move(finder.commands);
}

}  // namespace assay::importer
