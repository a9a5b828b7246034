// The host's side of menu_plugin.cpp.
#pragma once

#include <string>
#include <vector>

#include "assay/host.hpp"
#include "tests/plugin_api/problems.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {

inline host::Plugin menu_plugin() {
  return host::Plugin::load(test_plugin_path("libmenu_plugin.so"));
}

/// What is offered for a small `add`, in order, as in "plain, tiled tile=16".
inline std::string menu_of(const host::Context& context, const Query& query = {},
                           const Problem& problem = add_of({4})) {
  std::vector<std::string> items;
  for (const Algorithm& algorithm : context.algorithms(problem, query)) {
    items.push_back(
        concat(algorithm.name, algorithm.knobs.empty() ? "" : " ", describe(algorithm.knobs)));
  }
  return join(items);
}

}  // namespace assay::test
