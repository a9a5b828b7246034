// Calling a table entry, and turning its status into an exception.
#pragma once

#include "assay/error.hpp"

namespace assay::host {

/// `entry` takes `arguments` and then an AssayError. With `optional`, an entry that is null or
/// answers "unsupported" gives false instead of an exception.
template <class Entry, class... Arguments>
bool try_call(bool optional, Entry entry, Arguments... arguments) {
  if (entry == nullptr) return false;
  AssayError error;  // Not cleared: `execute` is on the hot path.
  error.struct_size = sizeof(error);
  error.message[0] = '\0';
  const auto status = static_cast<Status>(entry(arguments..., &error));
  if (status == Status::ok) return true;
  if (optional && status == Status::unsupported) return false;
  error.message[sizeof(error.message) - 1] = '\0';
  throw Error(status, error.message[0] == '\0' ? to_string(status) : error.message);
}

template <class Entry, class... Arguments>
void call(Entry entry, Arguments... arguments) {
  try_call(false, entry, arguments...);
}

template <class Entry, class... Arguments>
bool call_optional(Entry entry, Arguments... arguments) {
  return try_call(true, entry, arguments...);
}

/// Collects what a plugin shows to a visitor. An exception waits until the plugin has returned.
template <class Raw, class Value, Value (*Import)(const Raw*)>
class Collector {
 public:
  static void visit(void* user, const Raw* raw) noexcept {
    auto& self = *static_cast<Collector*>(user);
    try {
      self.values_.push_back(Import(raw));
    } catch (...) {
      self.failure_ = std::current_exception();
    }
  }

  std::vector<Value> take() {
    if (failure_) std::rethrow_exception(failure_);
    return std::move(values_);
  }

 private:
  std::vector<Value> values_;
  std::exception_ptr failure_;
};

}  // namespace assay::host
