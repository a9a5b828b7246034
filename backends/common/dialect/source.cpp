#include "backends/common/dialect/source.hpp"

#include <algorithm>
#include <set>

#include "assay/text.hpp"
#include "assay_backend_common_kernels.hpp"

namespace assay::backend {
namespace {

/// Gives every file the meaning of `#pragma once`, and keeps its name and lines for messages.
struct IncludeExpander {
  const KernelSource& source;
  std::string text;
  std::set<std::string, std::less<>> included;
  int open_conditions = 0;

  void include(const KernelFile& file) {
    if (included.contains(file.name)) return;
    // Only the compiler knows whether a copy under an #if counts, so it needs a guard.
    if (open_conditions == 0) included.emplace(file.name);
    std::string guard = concat("INCLUDED_", file.name);
    std::ranges::replace(guard, '.', '_');
    text += concat("#ifndef ", guard, "\n#define ", guard, "\n#line 1 \"", file.name, "\"\n");
    expand(file);
    text += "#endif\n";
  }

  void expand(const KernelFile& file) {
    const KernelFile* const* next_include = file.includes;
    std::string_view rest = file.text;
    for (int number = 1; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      if (line.starts_with("#if")) ++open_conditions;
      if (line.starts_with("#endif")) --open_conditions;
      if (!line.starts_with("#include ")) {
        if (line != "#pragma once") text += line;
        text += '\n';
        continue;
      }
      if (const size_t open = line.find('<'); open == line.find(' ') + 1) {
        const std::string name(line.substr(open + 1, line.find('>') - open - 1));
        const auto code = source.generated.find(name);
        const bool is_missing = code == source.generated.end();
        include({name, is_missing ? "#error not generated" : std::string_view(code->second)});
      } else {
        include(**next_include++);
      }
      text += concat("#line ", number + 1, " \"", file.name, "\"\n");
    }
  }
};

}  // namespace

std::string KernelSource::text(Runtime runtime) const {
  IncludeExpander expander{*this};
  for (const auto& [name, value] : defines) {
    expander.text += concat("#define ", name, " ", value, "\n");
  }
  expander.include(runtime == Runtime::cuda ? kernel_text::prelude_cuda_cu
                                            : kernel_text::prelude_opencl_cl);
  expander.include(file);
  return expander.text;
}

}  // namespace assay::backend
