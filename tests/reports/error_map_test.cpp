// The map of a wrong output's elements.
#include "harness/verdict/error_map.hpp"

#include <functional>

#include "harness/verdict/diagnosis.hpp"
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

ErrorMap map_of(const Dims& shape, const std::function<bool(int64_t)>& is_wrong) {
  const Tensor output{.name = "y", .dtype = DType::i32, .shape = shape};
  const reference::Expected expected{reference::Array(DType::i32, output.element_count())};
  reference::Array got = expected.ideal;
  for (int64_t index = 0; index < got.size(); ++index) got.set_integer(index, is_wrong(index));
  return harness::map_errors({output, expected, got, Contract()});
}

TEST(ErrorMaps, ASmallMatrixHasACellForEachElement) {
  EXPECT_THAT(map_of({3, 4}, [](int64_t at) { return at % 4 == 3 || at == 4; }).density,
              ElementsAre("0009", "9009", "0009"));
  EXPECT_THAT(map_of({}, [](int64_t) { return true; }).density, ElementsAre("9"));
}

TEST(ErrorMaps, TheAxesAreThoseThatConfineTheErrors) {
  const ErrorMap map = map_of({3, 1, 2, 4}, [](int64_t at) { return at / 8 == 1; });
  EXPECT_EQ(map.row_axis, 0);
  EXPECT_EQ(map.column_axis, 3);
  EXPECT_THAT(map.density, ElementsAre("0000", "9999", "0000"));
}

TEST(ErrorMaps, OneErrorShowsInALongAxisAndNoCellOverflows) {
  constexpr int64_t length = 200003;
  const auto sparse = [](int64_t at) { return at == 0 || at > length / 2; };
  const ErrorMap map = map_of({1, length}, sparse);
  EXPECT_EQ(map.row_axis, std::nullopt);
  EXPECT_THAT(map.density, ElementsAre("1" + std::string(15, '0') + std::string(16, '9')));
}

TEST_F(StoredRun, AWrongResultHasItsMapInTheResultsFile) {
  const Outcome outcome = assay("run", spec({Scenario::fastest_is_wrong}));
  const Json map = result_of(outcome, "wrong").at("error_map");
  EXPECT_EQ(map.at("output"), "y");
  EXPECT_EQ(map.at("density"), Json::array({"3" + std::string(31, '0')}));
  EXPECT_FALSE(result_of(outcome, "quick").contains("error_map"));
}

}  // namespace
}  // namespace assay::test
