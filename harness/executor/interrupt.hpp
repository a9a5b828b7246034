// SIGINT and SIGTERM as an exception, so that a run can still report what it has.
#pragma once

#include <exception>

namespace assay::harness {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// A further signal, a second or more after the first, ends the process at once.
void catch_interrupts();
void throw_if_interrupted();

}  // namespace assay::harness
