#include "harness/report/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "assay/algorithm.hpp"
#include "harness/record/printable.hpp"
#include "harness/report/model_totals.hpp"
#include "harness/report/peer_comparison.hpp"
#include "harness/report/timing_columns.hpp"

namespace assay::harness {
namespace {

constexpr std::string_view no_value = "-";

/// The case comes last: ids are long, and differ too much in length to line up anything after them.
struct Row {
  std::string status = "STATUS";
  std::string backend = "BACKEND";
  std::string algorithm = "ALGORITHM";
  std::string error = "ERROR";
  std::string resolution = "RESOLUTION";
  std::string trials = "TRIALS";
  std::optional<Timing> timing;  ///< None for the headings.
  std::string subject = "CASE";
};

std::string format_row(const Row& row, size_t backend_width, bool timed) {
  std::string line =
      fmt::format("{:<12} {:<{}} {:<24} {:>8} {:>10} {:>6}", row.status, row.backend, backend_width,
                  row.algorithm, row.error, row.resolution, row.trials);
  for (const TimingColumn& column : timing_columns) {
    if (!timed) break;
    line += fmt::format(" {:>{}}", row.timing ? column.text_of(*row.timing) : column.heading,
                        column.width);
  }
  return concat(line, "  ", row.subject, "\n");
}

std::string two_digits(std::optional<double> number) {
  return std::isfinite(number.value_or(NAN)) ? fmt::format("{:.2g}", *number)
                                             : std::string(no_value);
}

Row row_of(const Result& result) {
  const std::string none(no_value);
  const std::string contract = result.contract_summary();
  return {.status = to_string(result.status),
          .backend = result.backend,
          .algorithm = result.algorithm.value_or(none),
          .error = two_digits(result.error_ratio),
          .resolution = two_digits(result.resolution),
          .trials = result.trials.empty() ? none : concat(result.trials.size()),
          .timing = result.timing,
          .subject = concat(result.case_id,
                            result.knobs.empty() ? "" : concat("  (", describe(result.knobs), ")"),
                            contract.empty() ? "" : "  contract: ", contract)};
}

/// What the passes are worth, which a quiet run shows in no row.
std::string worth_of_passes(const RunRecord& run) {
  const Result* coarsest = nullptr;
  std::map<std::string, size_t> contracts;
  for (const Result& result : run.results) {
    if (result.outcome() != ResultStatus::pass || !result.resolution) continue;
    if (coarsest == nullptr || result.resolution > coarsest->resolution) coarsest = &result;
    ++contracts[result.contract_summary()];
  }
  std::string text;
  if (coarsest != nullptr && coarsest->resolution > 0) {
    text = concat("coarsest resolution of a pass: ", two_digits(coarsest->resolution), ", on ",
                  coarsest->case_id, "\n");
  }
  contracts.erase("");
  std::vector<std::string> counts;
  for (const auto& [contract, count] : contracts)
    counts.push_back(concat(count, " with ", contract));
  return counts.empty() ? text
                        : concat(text, "passes under other contracts: ", join(counts, "; "), "\n");
}

size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

std::string status_counts(const RunRecord& run) {
  std::vector<std::string> counts;
  for (const ResultStatus status : all_statuses) {
    const auto count = std::ranges::count(run.results, status, &Result::status);
    const bool is_rare = status == ResultStatus::inconclusive || status == ResultStatus::xfail ||
                         status == ResultStatus::xpass;
    if (count == 0 && is_rare) continue;
    counts.push_back(concat(count, " ", status));
  }
  return join(counts);
}

std::string model_text(const ModelTotal& total) {
  constexpr size_t hot_spots = 5;
  constexpr std::string_view columns = "{:>7} {:>8} {:>6}  {}{}\n";
  std::string text = concat("\n", total.model, " on ", total.backend, ": ", total.summary(), "\n") +
                     fmt::format(columns, "SHARE", "TOTAL", "COUNT", "CASE", "");
  for (size_t index = 0; index < std::min(total.layers.size(), hot_spots); ++index) {
    const Result& layer = *total.layers[index];
    const double cost = ModelTotal::cost_us(layer);
    text += fmt::format(columns, fmt::format("{:.1f}%", 100 * cost / total.total_us()),
                        format_seconds(cost / 1e6), *layer.count, layer.case_id,
                        "  " + layer.shapes.value_or(""));
  }
  return text;
}

std::string judged_lines(const RunRecord& run, const std::string& backend) {
  constexpr size_t width = 100;
  const std::map<std::string, CaseCount> by_op = judged_cases(run, backend);
  if (by_op.empty()) return {};
  std::string text = backend + ": cases judged:";
  for (const auto& [op, count] : by_op) {
    const std::string part = concat(" ", op, " ", count.judged, " of ", count.selected, ",");
    if (text.size() - (text.rfind('\n') + 1) + part.size() > width) text += "\n   ";
    text += part;
  }
  text.back() = '\n';
  return text;
}

}  // namespace

Console::Console(std::FILE* out, const EnvironmentRecord& environment, bool quiet)
    : out_(out),
      strict_(environment.strict),
      timed_(environment.is_timed()),
      quiet_(quiet),
      backend_width_(Row().backend.size()) {
  for (const BackendRecord& backend : environment.backends) {
    backend_width_ = std::max(backend_width_, backend.name.size());
    const bool is_one_of_several =
        std::ranges::count(environment.backends, backend.name, &BackendRecord::name) > 1;
    print(concat(backend.name, ": ",
                 is_one_of_several ? concat("device ", backend.device_index, ", ") : "",
                 backend.device, backend.driver.empty() ? "" : ", ", backend.driver,
                 backend.baseline ? "; the baseline" : "", "\n"));
  }
  if (environment.jobs > 1) print(concat(environment.jobs, " jobs\n"));
  for (const auto& [name, reason] : environment.backends_left_out) {
    print(concat(name, ": left out: ", reason, "\n"));
  }
  std::fflush(out_);
}

void Console::print(const std::string& text) const { std::fputs(printable(text).c_str(), out_); }

void Console::show_progress(size_t number, size_t count, const std::string& case_id) {
  if (::isatty(STDERR_FILENO) == 0) return;
  const std::string line = fmt::format("[{}/{}, {} failed] {}", number, count, failures_, case_id);
  // A line that wrapped could not be erased.
  fmt::print(stderr, "\r\033[K{}", printable(line).substr(0, terminal_columns() - 1));
  shows_progress_ = true;
}

void Console::clear_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs("\r\033[K", stderr);
}

void Console::print_result(const Result& result) {
  const bool failed = is_failure(result.status, strict_);
  failures_ += failed ? 1 : 0;
  if (quiet_ && !failed && result.status != ResultStatus::xpass) return;
  clear_progress();
  if (!std::exchange(has_header_, true)) {
    print(concat("\n", format_row({}, backend_width_, timed_)));
  }
  Row row = row_of(result);
  if (timed_ && result.shapes && std::exchange(last_case_, result.case_id) != result.case_id) {
    row.subject += "  " + *result.shapes;
  }
  print(format_row(row, backend_width_, timed_));
  if (result.vendor && result.timing.peer_left_out)
    print(indented("* without " + *result.timing.peer_left_out));
  if (!result.message.empty()) print(indented(result.message));
  if (result.known_failure) print(indented("known failure: " + result.known_failure->reason));
  if (failed && !result.repro.empty()) print(indented("repro: " + result.repro));
  if (result.replay) print(indented("dump: " + *result.replay));
}

void Console::print_results(const std::vector<Result>& results) {
  for (const Result& result : results) print_result(result);
  std::fflush(out_);
}

void Console::print_comparison(const RunRecord& run, const std::string& backend) const {
  const std::vector<BackendRecord>& backends = run.environment.backends;
  if (std::ranges::find(backends, backend, &BackendRecord::name)->baseline) return;
  const bool has_baseline = run.environment.selection.baseline.has_value();
  const auto print_ratios = [&](std::string_view which, const std::optional<RatioSummary>& ratios) {
    if (!ratios) return;
    print(
        fmt::format("{}: {} {}: geomean {:.2f}x, lowest {:.2f}x, {}\n", backend, which,
                    has_baseline ? "kernel over the baseline" : "own kernel over the vendor's best",
                    ratios->geometric_mean, ratios->lowest, counted(ratios->cases, "case")));
  };
  const PeerComparison comparison = compare_with_peer(run, backend);
  print_ratios("best", comparison.best);
  print_ratios("default", comparison.first_choice);
}

void Console::summarize(const RunRecord& run) {
  clear_progress();
  const EnvironmentRecord& environment = run.environment;
  print(fmt::format("\n{}, {} in {:.1f} s: {}\n", counted(environment.cases, "case"),
                    counted(run.results.size(), "result"), environment.seconds,
                    status_counts(run)));
  print(worth_of_passes(run));
  if (environment.large_cases_left_out > 0) {
    print(counted(environment.large_cases_left_out, "large case") + " left out; add --tag large\n");
  }
  if (environment.tuned_earlier)
    print(concat("already in the tuning file: ", *environment.tuned_earlier, "\n"));
  for (const std::string& backend : backend_names(environment)) print(judged_lines(run, backend));
  for (const std::string& idle : idle_backends(run)) {
    const bool ran_some = std::ranges::any_of(
        run.results, [&](const Result& result) { return result.backend == idle && result.ran(); });
    print(concat(idle, ": ran no case",
                 ran_some ? " but ABI checks, empty tensors or expected errors" : "", "\n"));
  }
  for (const std::string& backend : backend_names(environment)) print_comparison(run, backend);
  for (const char* note : peer_footnotes(run)) print(concat(note, "\n"));
  for (const ModelTotal& total : model_totals(run)) print(model_text(total));
  std::fflush(out_);
}

}  // namespace assay::harness
