#include "harness/report/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/bench/comparison.hpp"
#include "harness/report/repro.hpp"
#include "harness/report/units.hpp"

namespace assay::harness {
namespace {

constexpr std::string_view no_value = "-";

/// The case comes last: ids are long, and differ too much in length to line up anything after them.
struct Row {
  std::string status = "STATUS";
  std::string backend = "BACKEND";
  std::string algorithm = "ALGORITHM";
  std::string error = "ERROR";
  std::array<std::string, 6> timing{"TIME", "NOISE", "FLOP/s", "BYTES/s", "LIMIT", "VENDOR"};
  std::string subject = "CASE";
};

std::string format_row(const Row& row, size_t backend_width, bool timed) {
  std::string line = fmt::format("{:<11} {:<{}} {:<24} {:>8}", row.status, row.backend,
                                 backend_width, row.algorithm, row.error);
  if (timed) {
    const auto& [time, noise, flops, bytes, limit, vendor] = row.timing;
    line += fmt::format(" {:>8} {:>6} {:>7} {:>7} {:>5} {:>6}", time, noise, flops, bytes, limit,
                        vendor);
  }
  return concat(line, "  ", row.subject, "\n");
}

Row row_of(const Result& result) {
  const std::string none(no_value);
  Row row{.status = to_string(result.verdict),
          .backend = result.backend->label,
          .algorithm = result.algorithm ? result.algorithm->name : none,
          .error = result.error_ratio ? fmt::format("{:.2g}", *result.error_ratio) : none,
          .subject = result.spec_case->id};
  if (result.algorithm && !result.algorithm->knobs.empty()) {
    row.subject += concat("  (", describe(result.algorithm->knobs), ")");
  }
  row.timing.fill(none);
  if (const auto& timing = result.timing) {
    row.timing = {format_seconds(timing->seconds),
                  fmt::format("{:.1f}%", timing->noise * 100),
                  timing->flops_per_second > 0 ? format_rate(timing->flops_per_second) : none,
                  format_rate(timing->bytes_per_second),
                  timing->limit_share ? fmt::format("{:.0f}%", *timing->limit_share * 100) : none,
                  timing->baseline_ratio ? fmt::format("{:.2f}x", *timing->baseline_ratio) : none};
  }
  return row;
}

std::string indented(std::string_view text) {
  std::string lines = "    ";
  for (const char letter : text) lines += letter == '\n' ? "\n    " : std::string(1, letter);
  return lines + "\n";
}

size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

std::string counted(size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace

Console::Console(std::FILE* out, const RunDescription& run, const Backends& backends,
                 size_t case_count, bool quiet)
    : out_(out),
      run_(&run),
      backends_(&backends),
      case_count_(case_count),
      quiet_(quiet),
      backend_width_(Row().backend.size()) {
  for (const Backend& backend : backends.open) {
    backend_width_ = std::max(backend_width_, backend.label.size());
    print(concat(backend.label, ": ", backend.device.name,
                 backend.device.driver.empty() ? "" : ", ", backend.device.driver, "\n"));
  }
  for (const auto& [name, reason] : backends.left_out) {
    print(concat(name, ": left out: ", reason, "\n"));
  }
  std::fflush(out_);
}

void Console::print(const std::string& text) const { std::fputs(text.c_str(), out_); }

void Console::begin_case(const Case& spec_case) {
  case_count_ = std::max(case_count_, ++cases_begun_);
  if (::isatty(STDERR_FILENO) == 0) return;
  const std::string line =
      fmt::format("[{}/{}, {} failed] {}", cases_begun_, case_count_, failures_, spec_case.id);
  // A line that wrapped could not be erased.
  fmt::print(stderr, "\r\033[K{}", line.substr(0, terminal_columns() - 1));
  shows_progress_ = true;
}

void Console::clear_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs("\r\033[K", stderr);
}

void Console::print_result(const Result& result) {
  const bool failed = is_failure(result.verdict, run_->options.strict);
  failures_ += failed ? 1 : 0;
  if (quiet_ && !failed) return;
  clear_progress();
  if (!std::exchange(has_header_, true)) {
    print(concat("\n", format_row({}, backend_width_, run_->is_timed())));
  }
  print(format_row(row_of(result), backend_width_, run_->is_timed()));
  if (!result.message.empty()) print(indented(result.message));
  if (failed) print(indented("repro: " + repro_command(result, *run_)));
  if (!result.replay_file.empty()) print(indented("dump: " + result.replay_file));
}

void Console::end_case(const Results& results) {
  for (const Result& result : results) print_result(result);
  std::fflush(out_);
}

void Console::print_comparison(const Results& results, const Backend& backend) const {
  const auto print_ratios = [&](std::string_view which, const std::optional<RatioSummary>& ratios) {
    if (!ratios) return;
    print(fmt::format(
        "{}: {} own kernel over the vendor's best: geomean {:.2f}x, lowest {:.2f}x, {}\n",
        backend.label, which, ratios->geometric_mean, ratios->lowest,
        counted(ratios->cases, "case")));
  };
  const VendorComparison comparison = compare_with_vendor(results, backend);
  print_ratios("best", comparison.best_own);
  print_ratios("default", comparison.default_own);
}

void Console::summarize(const Results& results) {
  clear_progress();
  std::vector<std::string> counts;
  for (const Verdict verdict : all_verdicts) {
    counts.push_back(concat(std::ranges::count(results, verdict, &Result::verdict), " ", verdict));
  }
  print(fmt::format("\n{}, {} in {:.1f} s: {}\n", counted(case_count_, "case"),
                    counted(results.size(), "result"), elapsed_.seconds(), join(counts)));
  if (run_->large_left_out > 0) {
    print(concat(counted(run_->large_left_out, "large case"), " left out; add --tag large\n"));
  }
  for (const std::string& idle : idle_backends(results, *backends_)) {
    print(concat(idle, ": ran no case\n"));
  }
  for (const Backend& backend : backends_->open) print_comparison(results, backend);
  std::fflush(out_);
}

}  // namespace assay::harness
