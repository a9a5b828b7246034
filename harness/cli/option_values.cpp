#include "harness/cli/option_values.hpp"

#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "harness/record/units.hpp"

namespace assay::cli {
namespace {

template <class Number>
bool parse_whole(std::string_view text, Number& value) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end;
}

[[noreturn]] void refuse_value(std::string_view option, const std::string& text,
                               std::string_view expected) {
  fail(Status::invalid_argument, option, " is '", text, "'; expected ", expected);
}

std::map<std::string, int64_t> parse_settings(std::string_view option, const std::string& text,
                                              int64_t least, std::string_view values) {
  std::map<std::string, int64_t> parsed;
  std::istringstream settings(text);
  for (std::string setting; std::getline(settings, setting, ',');) {
    const size_t equals = setting.find('=');
    int64_t value = 0;
    if (equals == 0 || equals == std::string::npos ||
        !parse_whole(setting.substr(equals + 1), value) || value < least ||
        !parsed.emplace(setting.substr(0, equals), value).second) {
      refuse_value(option, text, concat("distinct names with ", values));
    }
  }
  return parsed;
}

}  // namespace

uint64_t parse_seed(const std::string& text) {
  uint64_t seed = 0;
  if (!parse_whole(text, seed)) refuse_value("--seed", text, "an integer from 0 to 2^64 - 1");
  return seed;
}

uint64_t parse_count(std::string_view option, const std::string& text, int64_t least) {
  int64_t count = 0;
  if (!parse_whole(text, count) || count < least) {
    refuse_value(option, text, concat("an integer from ", least, " to 2^63 - 1"));
  }
  return count;
}

double parse_seconds(std::string_view option, const std::string& text) {
  double seconds = 0;
  if (!parse_whole(text, seconds) || !std::isfinite(seconds) || seconds <= 0) {
    refuse_value(option, text, "a positive number of seconds");
  }
  return seconds;
}

double parse_slowdown(const std::string& text) {
  const bool is_percent = text.ends_with('%');
  double share = 0;
  // A bare 2 could be meant as 2%, as twice the time or as three times.
  if (!parse_whole(text.substr(0, text.size() - (is_percent ? 1 : 0)), share) ||
      !std::isfinite(share) || share < 0 || (!is_percent && share >= 1)) {
    refuse_value("--max-slowdown", text, "a percentage such as 10%, or a fraction below 1");
  }
  return is_percent ? share / 100 : share;
}

uint64_t parse_workspace_limit(const std::string& text) {
  const auto bytes = harness::parse_bytes(text);
  if (!bytes) refuse_value("--workspace-limit", text, "a size such as 0, 4096 or 64MiB");
  return *bytes;
}

std::vector<std::string> parse_dtypes(const std::vector<std::string>& names) {
  std::vector<std::string> parsed;
  for (const std::string& name : names) {
    const bool is_quantized = lowercase(name).starts_with('q');
    const std::optional<DType> dtype = parse_dtype(name.substr(is_quantized ? 1 : 0));
    if (!dtype)
      refuse_value("--dtype", name, concat("one of ", join(all_dtypes), ", or qi8 and the like"));
    parsed.push_back(concat(is_quantized ? "q" : "", *dtype));
  }
  return parsed;
}

Knobs parse_knobs(const std::string& text) {
  return parse_settings("--knobs", text, INT64_MIN, "integers, as in split=2,tile_m=128");
}

std::map<std::string, int64_t> parse_extents(const std::string& text) {
  return parse_settings("--dim", text, 1, "positive integers, as in batch=8,sequence=128");
}

void parse_shape(const std::string& text, importer::GivenShapes& shapes) {
  // A tensor's name may hold any character.
  const size_t equals = text.rfind('=');
  const size_t colon = text.find(':', equals);
  importer::GivenShape given;
  if (colon != std::string::npos) given.dtype = parse_dtype(text.substr(colon + 1));
  bool is_valid = equals != std::string::npos && (colon == std::string::npos || given.dtype);
  int64_t elements = 1;
  std::istringstream extents(text.substr(equals + 1, colon - equals - 1));
  for (std::string extent; std::getline(extents, extent, 'x');) {
    int64_t& value = given.shape.emplace_back();
    is_valid = is_valid && parse_whole(extent, value) && value >= 0 &&
               !__builtin_mul_overflow(elements, value, &elements);
  }
  if (!is_valid || !shapes.tensors.emplace(text.substr(0, equals), given).second) {
    refuse_value("--shape", text, "a tensor, named once, as in frames=1x80x200 or ids=200:i64");
  }
}

uint64_t parse_jobs(const std::string& text) {
  constexpr uint64_t most_jobs = 1024;
  uint64_t jobs = 0;
  if (!parse_whole(text, jobs) || jobs < 1 || jobs > most_jobs) {
    refuse_value("--jobs", text, concat("an integer from 1 to ", most_jobs));
  }
  return jobs;
}

Math parse_math(const std::string& text) {
  const auto found = std::ranges::find(math_names, text);
  if (found == math_names.end()) refuse_value("--math", text, "one of " + join(math_names));
  return static_cast<Math>(found - math_names.begin());
}

harness::Baseline parse_baseline(const std::string& text) {
  // A colon in the name of a folder is part of the path.
  size_t colon = text.find(':', text.rfind('/') + 1);
  if (text.substr(0, colon).ends_with(".py") && colon != std::string::npos) {
    colon = text.find(':', colon + 1);  // FILE.py:NAME is one backend.
  }
  harness::Baseline baseline{.backend = text.substr(0, colon)};
  if (colon != std::string::npos) baseline.algorithm = text.substr(colon + 1);
  if (baseline.backend.empty() || baseline.algorithm.empty()) {
    refuse_value("--baseline", text, "BACKEND or BACKEND:ALGORITHM, as in cuda or 'cuda:cudnn*'");
  }
  return baseline;
}

void parse_shard(const std::string& text, harness::Selection& selection) {
  const size_t slash = text.find('/');
  if (slash == std::string::npos || !parse_whole(text.substr(0, slash), selection.shard) ||
      !parse_whole(text.substr(slash + 1), selection.shard_count) || selection.shard < 1 ||
      selection.shard > selection.shard_count) {
    refuse_value("--shard", text, "I/N with I from 1 to N, as in 2/4");
  }
}

void take_slurm_shard(harness::Selection& selection) {
  if (std::getenv("SLURM_ARRAY_TASK_ID") == nullptr) return;
  const auto setting = [](const std::string& suffix, int64_t least) {
    const std::string name = "SLURM_ARRAY_TASK_" + suffix;
    const char* text = std::getenv(name.c_str());
    return parse_count(name, text == nullptr ? "" : text, least);
  };
  const uint64_t id = setting("ID", 0);
  const uint64_t first = setting("MIN", 0);
  const uint64_t last = setting("MAX", 0);
  const uint64_t count = setting("COUNT", 1);
  // For a list, Slurm gives a step of 1, and does not tell a task where it stands. If all tasks lie
  // on this grid they fill it, so an uneven list has at least one task that is refused.
  const uint64_t step =
      count > 1 && last > first ? std::max<uint64_t>((last - first) / (count - 1), 1) : 1;
  if (id < first || id > last || (id - first) % step != 0 || last - first != (count - 1) * step) {
    fail(Status::invalid_argument, "the ", count, " tasks of this Slurm job array are not evenly ",
         "spaced from ", first, " to ", last, "; give --shard I/N");
  }
  selection.shard = (id - first) / step + 1;
  selection.shard_count = count;
  std::fputs(concat("assay: shard ", selection.shard, "/", count,
                    ", from the Slurm job array; --shard 1/1 takes all cases\n")
                 .c_str(),
             stderr);
}

}  // namespace assay::cli
