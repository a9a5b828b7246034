// From a recipe's Places to the memory of one execution.
#pragma once

#include <map>
#include <utility>

#include "backends/common/runtime/recipe_device.hpp"

namespace assay::backend {

/// A Place whose constant, if it has one, is on the device.
class Address {
 public:
  Address(const Place& place, OwnedBuffer constant)
      : space_(place.space),
        operand_(place.operand),
        offset_(place.offset),
        constant_(std::move(constant)) {}

  Binding resolve(const author::Execution& execution, Binding fault_record) const {
    switch (space_) {
      case Place::Space::operand: return execution.operands[operand_] + offset_;
      case Place::Space::workspace: return execution.workspace + offset_;
      case Place::Space::constant: return {constant_.get(), offset_};
      case Place::Space::fault: return fault_record;
      case Place::Space::nowhere: break;
    }
    return {};
  }

 private:
  Place::Space space_;
  size_t operand_;
  uint64_t offset_;
  OwnedBuffer constant_;
};

/// Makes the Addresses of one plan, uploading each constant once however many launches use it.
class AddressBook {
 public:
  explicit AddressBook(RecipeDevice& device) : device_(device) {}

  Address address_of(const Place& place) {
    if (place.space != Place::Space::constant) return {place, nullptr};
    OwnedBuffer& uploaded = constants_[place.constant.get()];
    if (!uploaded) uploaded = device_.upload(*place.constant);
    return {place, uploaded};
  }

 private:
  RecipeDevice& device_;
  std::map<const Bytes*, OwnedBuffer> constants_;
};

}  // namespace assay::backend
