// Tensor data from .npy files.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"
#include "harness/cases/npy.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::harness {
namespace {

using namespace std::string_literals;

class NpyFiles : public ::testing::Test {
 protected:
  /// The values of x, or the error.
  std::string load(const std::string& content, const std::string& keys = "") const {
    folder_.write("specs/x.npy", content);
    const auto spec = folder_.write(
        "specs/s.yaml",
        concat("cases: [{name: c, op: copy, inputs: {x: {file: x.npy, ", keys, "}}}]"));
    try {
      const Case loaded = load_specs({spec}).at(0);
      const reference::Array& array = loaded.data[0].values.value();
      std::vector<double> values(array.size());
      for (int64_t index = 0; index < array.size(); ++index) values[index] = array.real(index);
      return concat(loaded.problem["x"].shape, " ", join(values));
    } catch (const SpecError& error) {
      return error.what();
    }
  }

  static std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                         bool fortran_order = false) {
    const std::string header =
        concat("{'descr': '", type, "', 'fortran_order': ", fortran_order ? "True" : "False",
               ", 'shape': ", shape, ", }\n");
    return concat("\x93NUMPY\1\0"s, std::string{static_cast<char>(header.size()), '\0'}, header,
                  data);
  }

  test::TemporaryFolder folder_;
};

TEST_F(NpyFiles, AreConvertedToTheTensorsType) {
  EXPECT_EQ(load(npy("<f4", "(2,)", "\0\0\x80\x3f\0\0\x20\xc0"s)), "[2] 1, -2.5");
  EXPECT_EQ(load(npy("<f2", "()", "\0\x42"s), "dtype: i8"), "[] 3");
  EXPECT_EQ(load(npy("|i1", "(2,)", "\1\xff"), "shape: [2, 1]"), "[2, 1] 1, -1");
}

TEST_F(NpyFiles, MayBeBigEndianOrColumnMajor) {
  EXPECT_EQ(load(npy(">i2", "(1,)", "\1\2")), "[1] 258");
  EXPECT_EQ(load(npy("|u1", "(2, 3)", "\1\4\2\5\3\6", true)), "[2, 3] 1, 2, 3, 4, 5, 6");
}

TEST_F(NpyFiles, OfUntypedBytesTakeTheTensorsType) {
  EXPECT_EQ(load(npy("<V1", "(2,)", "\x38\xfe"), "dtype: f8e4m3"), "[2] 1, -448");
  EXPECT_EQ(load(npy("<V1", "(2,)", "\x0e\xfe"), "dtype: int4"), "[2] -2, -2");
  EXPECT_EQ(load(npy("<V2", "(1,)", "\x80\x3f")), "[1] 1");
}

TEST_F(NpyFiles, KeepEveryValueOfANarrowType) {
  for (const DType dtype : {DType::f8e4m3, DType::f8e5m2, DType::i4, DType::u4}) {
    reference::Array all(dtype, 1 << bits_of(dtype));
    all.set_each_bits([](int64_t index) { return index; });
    std::vector<double> values(all.size());
    all.read(0, all.size(), values.data());
    EXPECT_EQ(load(npy_content({all.size()}, all), concat("dtype: ", dtype)),
              concat("[", all.size(), "] ", join(values)));
  }
}

TEST_F(NpyFiles, ThatAreWrongAreRefused) {
  using ::testing::HasSubstr;
  EXPECT_THAT(load(npy("<V1", "(1,)", "\1"), "dtype: u8"), HasSubstr("does not name the type"));
  EXPECT_THAT(load(npy("<i2", "(1,)", "\xd1\1"), "dtype: f8e4m3"), HasSubstr("is 465; expected"));
  EXPECT_THAT(load(npy("<f2", "(1,)", "\0\x7c"s), "dtype: f8e4m3"), HasSubstr("is inf; expected"));
  EXPECT_THAT(load(npy("|u1", "(1,)", "\1"), "dtype: u4, offset: 3"),
              HasSubstr("the middle of a byte"));
  EXPECT_THAT(load("some text, not numbers"), HasSubstr("not a .npy file"));
  EXPECT_THAT(load(npy("|u1", "(2,)", "\1\2").substr(0, 30)), HasSubstr("header is cut short"));
  EXPECT_THAT(load(npy("|u1", "(3,)", "\1\2")), HasSubstr("2 bytes of data; expected 3"));
  EXPECT_THAT(load(npy("<c8", "(0,)", "")), HasSubstr("its type is '<c8'"));
  EXPECT_THAT(load(npy("|u1", "(4294967296, 4294967296)", "")), HasSubstr("overflows"));
  EXPECT_THAT(load(npy("|u1", "(1, 2)", "\1\2"), "shape: [2, 1]"), HasSubstr("the shape [1, 2]"));
  EXPECT_THAT(load(npy("|u1", "(1,)", "\xff"), "dtype: i8"),
              HasSubstr("is 255; expected an integer"));
}

}  // namespace
}  // namespace assay::harness
