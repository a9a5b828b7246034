#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

#include "assay/error.hpp"
#include "assay/files.hpp"
#include "harness/record/printable.hpp"
#include "harness/record/results_fields.hpp"
#include "harness/record/results_file.hpp"

namespace assay::harness {
namespace {

class FieldReader {
 public:
  using Json = nlohmann::ordered_json;

  /// `place` is the object's own, as in "results[3].".
  FieldReader(const Json& object, const std::string& file, std::string place = "")
      : object_(object), file_(file), place_(std::move(place)) {}

  static bool has_timing() { return true; }
  template <class Value>
  void operator()(const char* key, Value& value) {
    const auto found = object_.find(key);
    if (found != object_.end() && !found->is_null()) read(*found, key, value);
  }
  template <class Value>
  void required(const char* key, Value& value) {
    expect(object_.contains(key), key, "there");
    read(object_[key], key, value);
  }
  template <class Value>
  void if_set(const char* key, Value& value) {
    (*this)(key, value);
  }

 private:
  void expect(bool holds, std::string_view key, std::string_view what) const {
    if (holds) return;
    fail(Status::invalid_argument, file_, " is damaged: ", place_, key, " is not ", what);
  }

  void read(const Json& json, std::string_view key, ResultStatus& status) const {
    std::string name;
    read(json, key, name);
    const auto* known =
        std::ranges::find(all_statuses, name, [](ResultStatus v) { return concat(v); });
    if (known == all_statuses.end()) {
      fail(Status::invalid_argument, file_, ": ", place_, key, " is '", printable(name),
           "', which this release does not know");
    }
    status = *known;
  }
  void read(const Json& json, std::string_view key, KnobsRecord& knobs) const {
    expect(json.is_object(), key, "a map");
    for (const auto& knob : json.items()) read(knob.value(), key, knobs[knob.key()]);
  }
  template <class Value>
  void read(const Json& json, std::string_view key, std::optional<Value>& value) const {
    read(json, key, value.emplace());
  }
  template <class Value>
  void read(const Json& json, std::string_view key, std::vector<Value>& values) const {
    expect(json.is_array(), key, "a list");
    for (size_t index = 0; index < json.size(); ++index) {
      read(json[index], concat(key, "[", index, "]"), values.emplace_back());
    }
  }
  template <class Value>
  void read(const Json& json, std::string_view key, Value& value) const {
    if constexpr (std::is_same_v<Value, std::string>) {
      expect(json.is_string(), key, "a string");
    } else if constexpr (std::is_same_v<Value, bool>) {
      expect(json.is_boolean(), key, "true or false");
    } else if constexpr (std::is_unsigned_v<Value>) {
      expect(json.is_number_unsigned(), key, "an integer from 0 up");
    } else if constexpr (std::is_integral_v<Value>) {
      expect(json.is_number_integer(), key, "an integer");
    } else if constexpr (std::is_floating_point_v<Value>) {
      expect(json.is_number(), key, "a number");
    } else {
      expect(json.is_object(), key, "an object");
    }
    if constexpr (std::is_aggregate_v<Value>) {
      FieldReader reader(json, file_, concat(place_, key, "."));
      fields(reader, value);
    } else {
      json.get_to(value);
    }
  }

  const Json& object_;
  const std::string& file_;
  std::string place_;
};

FieldReader::Json parse_results_json(const std::string& text, const std::string& file) {
  const auto refuse_text = [&](std::string_view why) {
    fail(Status::invalid_argument, file, " is damaged, or not a results file: ", why);
  };
  if (text.empty()) refuse_text("it is empty");
  if (nests_too_deeply(text)) refuse_text("it is nested too deeply");
  FieldReader::Json document;
  try {
    document = FieldReader::Json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    refuse_text(error.byte > text.size() ? "its JSON is cut short"
                                         : concat("invalid JSON at byte ", error.byte));
  } catch (const nlohmann::json::out_of_range&) {
    refuse_text("a number is out of range");
  }
  return document;
}

}  // namespace

RunRecord parse_results(const std::string& text, const std::string& file) {
  const FieldReader::Json document = parse_results_json(text, file);
  const auto version = document.find("version");
  const bool has_version = version != document.end() && version->is_number_unsigned();
  if (has_version && *version > results_format_version) {
    fail(Status::invalid_argument, file, " has version ", version->dump(),
         ", from a later release; this one reads results of version ", results_format_version);
  }
  if (!has_version || *version == 0 || !document.contains("results")) {
    fail(Status::invalid_argument, file,
         " is not a results file; expected 'version', 'environment' and 'results', as from --json");
  }
  RunRecord run;
  FieldReader reader(document, file);
  fields(reader, run);
  return run;
}

RunRecord read_results_file(const std::string& file) {
  return parse_results(read_file(file), file);
}

}  // namespace assay::harness
