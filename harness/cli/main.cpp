// The `assay` executable: picks a command, and turns what it throws into an exit status.
#include <malloc.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "harness/cli/commands.hpp"
#include "harness/cli/installation.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/executor/python.hpp"
#include "harness/executor/serve.hpp"

namespace assay::cli {
namespace {

/// Each trial frees what the next one needs again, and fresh pages are slow, above all in a VM.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

int dispatch(int argc, char** argv) {
  if (const auto status = harness::serve_if_worker(argc, argv)) return *status;
  keep_freed_memory();
  harness::offer_python_package(installation_root() / "python");
  const auto parsed = parse_arguments(argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& arguments = std::get<Arguments>(parsed);
  if (const std::filesystem::path cache = arguments.options.cache_directory; !cache.empty()) {
    // PoCL has a cache of its own, which it opens before any plugin is told of this one.
    ::setenv("POCL_CACHE_DIR", (absolute(cache) / "pocl").c_str(), /*replace=*/0);
  }
  const std::string& command = arguments.options.command;
  if (command == "fuzz") return fuzz_cases(arguments);
  if (command == "report") return report_results(arguments);
  if (command == "merge") return merge_results(arguments);
  if (command == "compare") return compare_results(arguments);
  if (command == "list") return list_cases(arguments);
  if (command == "import") return import_cases(arguments);
  if (command == "devices") return list_devices(arguments);
  if (command == "new-plugin") return new_plugin(arguments);
  if (command == "ops") return list_ops(arguments);
  if (command == "support") return list_support(arguments);
  return run_cases(arguments);
}

}  // namespace
}  // namespace assay::cli

int main(int argc, char** argv) {
  using namespace assay;
  try {
    const int status = cli::dispatch(argc, argv);
    const bool has_printed_all = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    if (has_printed_all || status == harness::interrupted_exit_status) return status;
    std::cerr << "assay: cannot write to standard output\n";
  } catch (const harness::SpecError& error) {
    std::cerr << error.what() << '\n';  // It starts with its position, as editors expect.
  } catch (const harness::Interrupted&) {
    return harness::interrupted_exit_status;
  } catch (const Error& error) {
    std::cerr << "assay: " << error.what() << '\n';
    if (error.status() == Status::unavailable) return harness::unavailable_exit_status;
  } catch (const std::exception& error) {
    std::cerr << "assay: " << error.what() << '\n';
  }
  return harness::bad_input_exit_status;
}
