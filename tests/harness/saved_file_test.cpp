// However an editor saves a spec, it means the same.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::harness {
namespace {

constexpr std::u16string_view clean_spec =
    uR"(cases:
  - name: größe  # A comment with "a quote, [ a bracket and a no-break)"
    u"\u00a0"
    uR"(space.
    op: conv
    dtype: f16
    layout: nhwc
    inputs: {x: [1, 2, 3, 3], w: [4, 2, 1, 1]}
    attrs: {alpha: 0.00001}
  - name: "二"
    op: expr
    inputs: {x: [2]}
    attrs:
      formula: |
        a = x * 2;
        y = a + 1
)";

std::string clean_utf8() { return std::filesystem::path(clean_spec).string(); }

std::string clean_with(const std::string& old_text, const std::string& new_text) {
  std::string text = clean_utf8();
  for (size_t at = 0; (at = text.find(old_text, at)) != std::string::npos; at += new_text.size()) {
    text.replace(at, old_text.size(), new_text);
  }
  EXPECT_NE(text, clean_utf8());
  return text;
}

std::string in_code_units(std::u16string_view text, size_t width, bool big_endian) {
  std::string bytes;
  for (const uint32_t unit : text) {
    for (size_t byte = 0; byte < width; ++byte) {
      bytes += static_cast<char>(unit >> 8 * (big_endian ? width - 1 - byte : byte));
    }
  }
  return bytes;
}

std::vector<std::string> meanings_of(const std::vector<Case>& cases) {
  std::vector<std::string> meanings;
  for (const Case& one : cases) meanings.push_back(one.id + canonical_text(one.problem));
  return meanings;
}

void expect_as_clean(const std::string& bytes) {
  EXPECT_EQ(meanings_of(parse_spec(bytes, "s.yaml")),
            meanings_of(parse_spec(clean_utf8(), "s.yaml")));
}

TEST(SavedFiles, MayHaveAnyLineEnd) {
  expect_as_clean(clean_with("\n", "\r\n"));
  expect_as_clean(clean_with("\n", "\r"));
  expect_as_clean(clean_with("y = a + 1\n", "y = a + 1"));
}

TEST(SavedFiles, MayBeInAnyUnicodeEncoding) {
  EXPECT_EQ(parse_spec(clean_utf8(), "s.yaml").at(0).id, "größe");
  expect_as_clean("\xef\xbb\xbf" + clean_utf8());
  for (const size_t width : {2, 4}) {
    for (const bool big_endian : {false, true}) {
      const std::string bytes = in_code_units(clean_spec, width, big_endian);
      expect_as_clean(bytes);
      expect_as_clean(in_code_units(u"\ufeff", width, big_endian) + bytes);
    }
  }
}

TEST(SavedFiles, MaySpellTypesLayoutsAndNumbersAsOtherToolsDo) {
  for (const char* dtype : {"FP16", "float16", "half"}) expect_as_clean(clean_with("f16", dtype));
  expect_as_clean(clean_with("nhwc", "NHWC"));
  for (const char* number : {"1e-5", "1.0E-05", "+.00001"}) {
    expect_as_clean(clean_with("0.00001", number));
  }
}

TEST(SavedFiles, AreFoundInAFolderButAnEditorsOwnAreNot) {
  const test::TemporaryFolder folder;
  folder.write("my specs (2)/Größen.YAML", clean_utf8());
  folder.write("my specs (2)/._Größen.yaml", "\5\26\7");
  EXPECT_EQ(meanings_of(load_specs({folder.path()})),
            meanings_of(parse_spec(clean_utf8(), "s.yaml")));
}

}  // namespace
}  // namespace assay::harness
