// Spec files as GoogleTest tests, one for each case.
//
//   ASSAY_TESTS(MyConv, {.specs = {"conv.yaml"}, .backend = "./libmine.so"});
#pragma once

#include <gtest/gtest.h>

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "assay/gtest_suite.hpp"

#ifndef ASSAY_PROGRAM
#define ASSAY_PROGRAM "assay"  // Assay::gtest defines its path.
#endif

namespace assay::gtest {
namespace detail {

class CaseTest : public ::testing::Test {
 public:
  CaseTest(std::function<Outcome()> run, const char* file, int line)
      : run_(std::move(run)), file_(file), line_(line) {}

  void TestBody() override {
    const Outcome outcome = run_();
    for (const auto& [key, value] : outcome.properties) RecordProperty(key, value);
    if (outcome.kind == Outcome::Kind::skip) GTEST_SKIP() << outcome.message;
    if (outcome.kind == Outcome::Kind::fail) ADD_FAILURE_AT(file_, line_) << outcome.message;
  }

 private:
  std::function<Outcome()> run_;
  const char* file_;
  int line_;
};

}  // namespace detail

/// Call it before RUN_ALL_TESTS. Specs that cannot be listed give one test, which fails.
inline void register_tests(const std::string& suite_name, const Options& options,
                           const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  const auto add = [&](const std::string& name, const std::function<Outcome()>& run) {
    return ::testing::RegisterTest(suite_name.c_str(), name.c_str(), nullptr, nullptr, file, line,
                                   [=] { return new detail::CaseTest(run, file, line); });
  };
  try {
    const auto suite = std::make_shared<Suite>(ASSAY_PROGRAM, options);
    const auto tests = std::make_shared<std::vector<const ::testing::TestInfo*>>();
    for (const std::string& name : suite->test_names()) {
      tests->push_back(add(name, [suite, tests, test = tests->size()] {
        return suite->run(test, [&](size_t other) { return (*tests)[other]->should_run(); });
      }));
    }
  } catch (const std::exception& error) {
    add("ListsItsCases", [why = std::string(error.what())] {
      return Outcome{Outcome::Kind::fail, why};
    });
  }
}

}  // namespace assay::gtest

/// At namespace scope. What follows the name is an assay::gtest::Options.
#define ASSAY_TESTS(suite_name, ...)                               \
  [[maybe_unused]] static const bool assay_tests_of_##suite_name = \
      (::assay::gtest::register_tests(#suite_name, __VA_ARGS__, __FILE__, __LINE__), true)
