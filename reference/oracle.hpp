// What the reference knows of an op: the data that tests it, and the results that are right.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assay/problem.hpp"
#include "reference/bounds/expected.hpp"
#include "reference/data/random.hpp"

namespace assay::reference {

/// What a bound may assume of the data.
enum class DataKind {
  exact,      ///< Whole numbers so small that every order of summation gives the same bits.
  random,     ///< Rounding errors are independent of one another.
  arbitrary,  ///< Nothing.
};

/// In the order of Problem::inputs.
using Inputs = std::vector<Array>;

/// In the order of Problem::outputs. The kind of data changes only the bounds.
using Expect = std::function<std::vector<Expected>(const Problem&, const Inputs&, DataKind)>;

/// Whether an input is the trial's own: not stated, limited to a range, or sharing addresses.
using MayChange = std::function<bool(size_t input)>;

struct DataSet {
  std::string name;
  DataKind kind = DataKind::random;
  /// Makes one input. Every call of a case gets the same generator, and forks it.
  std::function<Array(const Tensor& input, const Random&)> make;
  /// Optional, where `make` repeats values to spare the reference, which a device could feel.
  std::function<Array(const Tensor& input, const Random&)> make_for_timing;
  Expect expect;  ///< Optional: takes the place of the oracle's, on this data.
  /// Optional: sets the inputs that follow from the others, once stated values are among those.
  std::function<void(Inputs&, const MayChange&)> derive;
};

/// Every oracle has a data set of this name, with ordinary random values.
inline constexpr std::string_view real_data = "real";

struct Bilinear;

/// Problems are resolved, and must outlive what these return.
struct Oracle {
  std::function<std::vector<DataSet>(const Problem&)> data_sets;
  Expect expect;
  /// The most that making data and `expect` hold beside the inputs and the ideal outputs, if that
  /// grows with the problem. It is asked of problems that fit in no memory, and allocates little.
  std::function<double(const Problem&)> working_bytes;
  /// Set for an op whose first output is sums of products.
  Bilinear (*bilinear)(const Problem&) = nullptr;
  /// Set for an op that Assay does not define: the most that its definition does.
  std::optional<Combination> combination;
};

/// These two are for `working_bytes`, in double so that no sum of them overflows.
template <class Entry>
double table_bytes(int64_t entries) {
  return static_cast<double>(entries) * sizeof(Entry);
}
inline double array_bytes(const Tensor& tensor) {
  return static_cast<double>(tensor.element_count()) * static_cast<double>(size_of(tensor.dtype));
}

/// The result of an op with one output. An initializer list would copy it.
inline std::vector<Expected> only(Expected expected) {
  std::vector<Expected> all;
  all.push_back(std::move(expected));
  return all;
}

using OracleRegistry = std::map<std::string, Oracle, std::less<>>;

/// Calls `define_<name>` of each file in a family's ops/. The build generates it.
void define_all(OracleRegistry& registry);

/// Throws Status::unsupported for an op that the reference lacks.
const Oracle& oracle_for(std::string_view op);

/// The ideal outputs of a resolved problem.
std::vector<Array> evaluate(const Problem& problem, const Inputs& inputs);

}  // namespace assay::reference
