// Between the ABI's structs and the C++ ones, in both directions.
#pragma once

#include <memory>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"

namespace assay::c_abi {

/// Refuses a null pointer, or a struct smaller than in the first release.
template <class Struct>
const Struct& checked(const Struct* pointer, size_t first_size, const char* type) {
  if (pointer == nullptr) fail(Status::invalid_argument, "an ", type, " is NULL");
  if (pointer->struct_size < first_size) {
    fail(Status::invalid_argument, "the struct_size of an ", type, " is ", pointer->struct_size,
         "; expected at least ", first_size);
  }
  return *pointer;
}

/// `last` is the struct's last field in the first release, and stays so as the struct grows.
#define ASSAY_CHECKED(type, pointer, last) \
  ::assay::c_abi::checked<type>(pointer, ASSAY_SIZE_THROUGH(type, last), #type)

inline std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }
inline const char* null_if_empty(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}

Problem import_problem(const AssayProblem* raw);
Query import_query(const AssayQuery* raw);
Algorithm import_algorithm(const AssayAlgorithm* raw);
DeviceInfo import_device(const AssayDevice* raw);
Binding import_binding(const AssayBinding* raw);

inline AssayBinding export_binding(Binding binding) {
  return {sizeof(AssayBinding), binding.buffer, binding.offset};
}
AssayDevice export_device(const DeviceInfo& device);

/// Owns ABI structs. They point into the C++ objects that they were made from.
class Exporter {
 public:
  const AssayQuery* query(const Problem& problem, const Query& query);
  const AssayAlgorithm* algorithm(const Algorithm& algorithm);

 private:
  template <class Value>
  const Value* keep(Value value);
  template <class Range, class Convert>
  auto pointers(const Range& range, Convert convert);

  const AssayTensor* tensor(const Tensor& tensor);
  const AssayAttribute* attribute(const std::string& name, const Attribute& value);
  const AssayKnob* const* knobs(const Knobs& knobs);

  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace assay::c_abi
