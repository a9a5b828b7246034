#include <nlohmann/json.hpp>
#include <type_traits>

#include "harness/record/results_fields.hpp"
#include "harness/record/results_file.hpp"

namespace assay::harness {
namespace {

class FieldWriter {
 public:
  using Json = nlohmann::ordered_json;

  FieldWriter(Json& object, bool timed) : object_(object), timed_(timed) {}

  bool has_timing() const { return timed_; }
  template <class Value>
  void operator()(const char* key, const Value& value) {
    object_[key] = json_of(value);
  }
  template <class Value>
  void required(const char* key, const Value& value) {
    (*this)(key, value);
  }
  template <class Value>
  void if_set(const char* key, const std::optional<Value>& value) {
    if (value) (*this)(key, *value);
  }

  template <class Value>
  void if_set(const char* key, const std::vector<Value>& values) {
    if (!values.empty()) (*this)(key, values);
  }

 private:
  Json json_of(ResultStatus status) const { return to_string(status); }
  template <class Value>
  Json json_of(const std::optional<Value>& value) const {
    return value ? json_of(*value) : Json();
  }
  template <class Value>
  Json json_of(const std::vector<Value>& values) const {
    Json list = Json::array();
    for (const Value& value : values) list.push_back(json_of(value));
    return list;
  }
  template <class Value>
  Json json_of(const Value& value) const {
    if constexpr (std::is_constructible_v<Json, Value>) {
      return value;  // A number that is not finite is written as null.
    } else {
      Json object = Json::object();
      FieldWriter writer(object, timed_);
      // The list of fields serves the reader too; a writer changes nothing.
      fields(writer, const_cast<Value&>(value));
      return object;
    }
  }

  Json& object_;
  bool timed_;
};

}  // namespace

std::string results_text(const RunRecord& run, JsonLayout layout) {
  FieldWriter::Json document{{"version", results_format_version}};
  FieldWriter writer(document, run.environment.is_timed());
  fields(writer, const_cast<RunRecord&>(run));
  // A plugin's message need not be valid UTF-8.
  return document.dump(layout == JsonLayout::indented ? 2 : -1, ' ', false,
                       FieldWriter::Json::error_handler_t::replace) +
         "\n";
}

}  // namespace assay::harness
