// The commands. Each returns the exit status, or throws for bad input.
#pragma once

#include "harness/cli/arguments.hpp"

namespace assay::cli {

/// `run`, `bench` and `tune`.
int run_cases(const Arguments& arguments);
int fuzz_cases(Arguments arguments);

int list_cases(const Arguments& arguments);
int list_devices(const Arguments& arguments);
int list_support(const Arguments& arguments);
int list_ops(const Arguments& arguments);
int new_plugin(const Arguments& arguments);
int import_cases(const Arguments& arguments);

int report_results(const Arguments& arguments);
int merge_results(const Arguments& arguments);
int compare_results(const Arguments& arguments);

harness::SelectedCases load_selected_cases(const Arguments& arguments);

}  // namespace assay::cli
