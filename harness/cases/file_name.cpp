#include "harness/cases/file_name.hpp"

#include <cctype>

#include "assay/text.hpp"

namespace assay::harness {

std::string safe_file_name(std::string_view text) {
  constexpr size_t max_length = 100;
  if (text.empty()) return "_";
  std::string name;
  for (const char letter : text.substr(0, max_length)) {
    const bool is_safe =
        std::isalnum(static_cast<unsigned char>(letter)) != 0 || (letter == '-' && !name.empty());
    name += is_safe ? letter : '_';
  }
  return name == text ? name : concat(name, "-", hex(stable_hash(text)).substr(8));
}

}  // namespace assay::harness
