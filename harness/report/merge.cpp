// Works on the JSON and not on the record, which would lose a later release's fields.
#include "harness/report/merge.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <tuple>

#include "assay/error.hpp"
#include "assay/files.hpp"
#include "harness/record/results_file.hpp"
#include "harness/report/same_run.hpp"

namespace assay::harness {
namespace {

using Document = nlohmann::ordered_json;

struct ShardFile {
  std::string file;
  EnvironmentRecord environment;
  Document head;  ///< All but the results.
  Document results;

  RunPart part() const { return {file, environment, head["environment"]["selection"].dump()}; }
};

ShardFile read_shard(const std::string& file) {
  const std::string text = read_file(file);
  ShardFile shard{file, parse_results(text, file).environment, Document::parse(text)};
  const auto [index, count] = shard.environment.shard;
  if (shard.environment.selection.cases_hash.empty() || index < 1 || index > count) {
    fail(Status::invalid_argument, file, " does not say which shard of which run it is");
  }
  shard.results = std::move(shard.head["results"]);
  shard.head.erase("results");
  return shard;
}

/// `shards` are sorted, and agree on their count.
void check_each_shard_once(const std::vector<ShardFile>& shards) {
  const uint64_t count = shards.front().environment.shard.count;
  std::vector<std::string> gaps;
  const auto note_gap = [&](uint64_t after, uint64_t last) {
    if (last == after + 1) gaps.push_back(concat(last));
    if (last > after + 1) gaps.push_back(concat(after + 1, " to ", last));
  };
  uint64_t previous = 0;
  for (size_t at = 0; at < shards.size(); ++at) {
    const uint64_t index = shards[at].environment.shard.index;
    if (index == previous) {
      fail(Status::invalid_argument, "shard ", index, "/", count,
           " is repeated: ", shards[at - 1].file, " and ", shards[at].file);
    }
    note_gap(previous, index - 1);
    previous = index;
  }
  if (previous < count) note_gap(previous, count);
  if (gaps.empty()) return;
  fail(Status::invalid_argument, "missing, of ", count, " shards: ", join(gaps));
}

/// Shards took the cases in turns, so they give them back in turns.
Document interleaved_results(std::vector<ShardFile>& shards) {
  std::map<std::tuple<size_t, size_t, size_t>, Document*> in_order;
  for (size_t shard = 0; shard < shards.size(); ++shard) {
    Document& results = shards[shard].results;
    for (size_t at = 0, turn = 0; at < results.size(); ++at) {
      if (at > 0 && results[at]["case"] != results[at - 1]["case"]) ++turn;
      in_order[{turn, shard, at}] = &results[at];
    }
  }
  Document all = Document::array();
  for (const auto& [place, result] : in_order) all.push_back(std::move(*result));
  return all;
}

void fill_absent_fields(Document& object, const Document& other) {
  for (const auto& field : other.items()) {
    if (object[field.key()].is_null()) object[field.key()] = field.value();
  }
}

/// Appends the entries of `owner[list]` that differ in `keys` from all before them.
void add_new_entries(Document& merged, const Document& owner, const char* list,
                     const std::vector<std::string>& keys) {
  for (const Document& entry : owner.value(list, Document())) {
    Document& known = merged[list];
    const auto same = std::find_if(known.begin(), known.end(), [&](const Document& candidate) {
      return std::ranges::all_of(keys, [&](const std::string& key) {
        return candidate.value(key, Document()) == entry.value(key, Document());
      });
    });
    if (same == known.end()) {
      known.push_back(entry);
    } else {
      // A backend measures only the limits that its shard's cases need.
      fill_absent_fields(*same, entry);
      add_new_entries(*same, entry, "arithmetic", {"dtype", "math"});
    }
  }
}

Document merged_head(const std::vector<ShardFile>& shards) {
  Document merged = Document::object();
  for (const ShardFile& shard : shards) fill_absent_fields(merged, shard.head);
  Document& environment = merged["environment"];
  Document heads = Document::array();
  uint64_t cases = 0;
  double seconds = 0;
  for (const ShardFile& shard : shards) {
    const Document& own = shard.head["environment"];
    fill_absent_fields(environment, own);
    add_new_entries(environment, own, "backends", {"name", "device", "driver"});
    add_new_entries(environment, own, "backends_left_out", {"name", "reason"});
    cases += shard.environment.cases;
    seconds += shard.environment.seconds;
    heads.push_back(shard.head);
  }
  environment["shard"] = {{"index", 1}, {"count", 1}};
  environment["cases"] = cases;
  environment["seconds"] = seconds;
  environment["merged_from"] = std::move(heads);
  return merged;
}

}  // namespace

std::string merge_shards(const std::vector<std::string>& files) {
  std::vector<ShardFile> shards;
  for (const std::string& file : files) {
    shards.push_back(read_shard(file));
    check_same_run(shards.front().part(), shards.back().part());
  }
  std::ranges::stable_sort(shards, {},
                           [](const ShardFile& shard) { return shard.environment.shard.index; });
  check_each_shard_once(shards);
  Document merged = merged_head(shards);
  merged["results"] = interleaved_results(shards);
  return merged.dump(2) + "\n";
}

}  // namespace assay::harness
