// A draft as the keys of a case, but for its name.
#pragma once

#include <functional>

#include "harness/cases/writer.hpp"
#include "harness/import/draft.hpp"

namespace assay::importer {

using harness::Keys;

/// The key that gives a tensor these values, or none to leave them out.
using DataKey = std::function<Keys(const Tensor&, const Array&)>;

/// A plain case runs on every algorithm and a program only on the default ones, so a draft of one
/// step becomes a plain case.
Keys draft_keys(const Draft& draft, const DataKey& data_key);

}  // namespace assay::importer
