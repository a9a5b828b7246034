// HTML and SVG as a type, so that text can get into a page only by being escaped.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assay/text.hpp"
#include "harness/record/printable.hpp"

namespace assay::harness::html {

class Markup {
 public:
  Markup() = default;
  Markup(const std::string& text) : source_(markup_text(text)) {}
  Markup(const char* text) : source_(markup_text(text)) {}
  /// Only for the project's own text.
  static Markup trusted(std::string source) {
    Markup markup;
    markup.source_ = std::move(source);
    return markup;
  }

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return std::move(first += second); }

  bool empty() const { return source_.empty(); }
  const std::string& source() const { return source_; }

 private:
  std::string source_;
};

struct Setting {
  template <class Value>
  Setting(std::string_view name, const Value& value)
      : source(concat(" ", name, "=\"", markup_text(concat(value)), "\"")) {}
  std::string source;
};

inline Markup element(std::string_view name, const Markup& content,
                      const std::vector<Setting>& settings = {}) {
  std::string source = concat("<", name);
  for (const Setting& setting : settings) source += setting.source;
  source += ">" + content.source();
  return Markup::trusted(source + concat("</", name, ">"));
}

/// A heading and its content, or nothing if there is no content.
inline Markup section(const std::string& heading, const Markup& content) {
  return content.empty() ? content : element("section", element("h2", heading) + content);
}

}  // namespace assay::harness::html
