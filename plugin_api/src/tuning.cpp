#include "assay/tuning.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <tuple>

#include "assay/file_lock.hpp"
#include "assay/files.hpp"

namespace assay {
namespace {

constexpr int tuning_format_version = 1;

using nlohmann::json;

TuningEntry parse_tuning_entry(const json& entry) {
  TuningEntry parsed{entry.at("backend"),
                     entry.at("device"),
                     entry.at("driver"),
                     entry.at("problem"),
                     entry.at("algorithm"),
                     entry.at("library"),
                     entry.at("knobs").get<Knobs>(),
                     entry.at("time_us")};
  return parsed;
}

/// The whole document, checked, so that a merge keeps fields that this release does not know.
json read_tuning_document(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  if (nests_too_deeply(text)) {
    fail(Status::invalid_argument, "the tuning file ", path.string(),
         " is damaged: it is nested too deeply");
  }
  try {
    json document = json::parse(text);
    if (document.at("format") != "assay-tuning") {
      fail(Status::invalid_argument, path.string(), " is not a tuning file");
    }
    if (document.at("version") != tuning_format_version) {
      fail(Status::invalid_argument, "the tuning file ", path.string(), " has format version ",
           document.at("version").dump(), "; this release reads version ", tuning_format_version);
    }
    for (const json& entry : document.at("entries").get_ref<json::array_t&>()) {
      parse_tuning_entry(entry);
    }
    return document;
  } catch (const json::exception& error) {
    fail(Status::invalid_argument, "the tuning file ", path.string(),
         " is damaged: ", error.what());
  }
}

auto tuning_key(const TuningEntry& entry) {
  return std::tuple(entry.backend, entry.device, entry.driver, entry.problem);
}

}  // namespace

std::vector<TuningEntry> read_tuning_file(const std::filesystem::path& path) {
  const json document = read_tuning_document(path);
  std::vector<TuningEntry> entries;
  for (const json& entry : document.at("entries")) entries.push_back(parse_tuning_entry(entry));
  return entries;
}

void merge_into_tuning_file(const std::filesystem::path& path,
                            const std::vector<TuningEntry>& entries) {
  // Not the file itself, which each write replaces. A merge takes moments, so whoever holds the
  // lock for longer is no writer, and must not cost these entries.
  const FileLock lock(std::filesystem::weakly_canonical(absolute(path)) += ".lock", 5);

  json document = std::filesystem::exists(path) ? read_tuning_document(path)
                                                : json{{"format", "assay-tuning"},
                                                       {"version", tuning_format_version},
                                                       {"entries", json::array()}};
  std::map<decltype(tuning_key({})), json> merged;
  for (const json& entry : document["entries"]) {
    merged[tuning_key(parse_tuning_entry(entry))] = entry;
  }
  for (const TuningEntry& entry : entries) {
    merged[tuning_key(entry)] = {{"backend", entry.backend},     {"device", entry.device},
                                 {"driver", entry.driver},       {"problem", entry.problem},
                                 {"algorithm", entry.algorithm}, {"library", entry.library},
                                 {"knobs", entry.knobs},         {"time_us", entry.time_us}};
  }
  document["entries"] = json::array();
  for (const auto& [key, entry] : merged) document["entries"].push_back(entry);
  write_file_atomically(path, document.dump(2) + "\n");
}

}  // namespace assay
