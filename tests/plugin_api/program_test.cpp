// Views, programs and their arenas, as an application uses them.
#include "assay/program.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <span>

#include "tests/plugin_api/problems.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

using host::Program;
using host::View;
using testing::ElementsAre;

template <class... Parts>
auto IsRefused(Parts... parts) {
  return FailsWith(Status::invalid_argument, parts...);
}

View view_of(Tensor described, Layout layout = Layout::nchw) {
  lay_out(described, layout);
  return Program().input(std::move(described));
}

/// Of each element, in row-major order.
Dims addresses_of(const View& view) {
  Dims addresses{view.offset};
  for (int axis = 0; axis < view.tensor.rank(); ++axis) {
    Dims next;
    for (const int64_t address : addresses) {
      for (int64_t index = 0; index < view.tensor.shape[axis]; ++index) {
        next.push_back(address + index * view.tensor.strides[axis]);
      }
    }
    addresses = next;
  }
  return addresses;
}

TEST(Views, PickTheElementsThatNumPyWould) {
  const View x = view_of(tensor("x", {3, 4}));
  EXPECT_THAT(addresses_of(x.slice(0, 1, 3).slice(-1, -3, 4, 2)), ElementsAre(5, 7, 9, 11));
  EXPECT_THAT(addresses_of(x.slice(1, 0, 2).transpose({1, 0})), ElementsAre(0, 4, 8, 1, 5, 9));
  EXPECT_EQ(x.slice(0, 3, 3).tensor.element_count(), 0);
  EXPECT_THAT(x.reshape({2, -1, 1, 3}).tensor.shape, ElementsAre(2, 2, 1, 3));
}

TEST(Views, ReshapeKeepsTheOrderOrIsRefused) {
  const View x = view_of(tensor("x", {2, 6, 4, 3}), Layout::nhwc);
  for (const Dims& shape : {Dims{2, 6, 12}, Dims{2, 2, 3, 2, 6}, Dims{1, 2, 6, 1, 4, 3}}) {
    EXPECT_EQ(addresses_of(x.reshape(shape)), addresses_of(x));
  }
  EXPECT_THAT([&] { x.reshape({2, 72}); }, IsRefused("copy it to a row-major layout"));
  EXPECT_THAT([&] { x.reshape({7, -1}); }, IsRefused("expected 144 elements"));
  EXPECT_THAT([&] { x.reshape({-1, -1}); }, IsRefused("negative extent"));
}

TEST(Views, RefuseWhatIsOutOfRange) {
  const View x = view_of(tensor("x", {3, 4}));
  EXPECT_THAT([&] { x.slice(2, 0, 1); }, IsRefused("has no axis 2"));
  EXPECT_THAT([&] { x.slice(1, 0, 5); }, IsRefused("within its 4 elements"));
  EXPECT_THAT([&] { x.slice(1, 0, 4, 0); }, IsRefused("in steps of 0"));
  EXPECT_THAT([&] { x.transpose({1, 1}); }, IsRefused("each of its axes once"));
  const View blocked = view_of(tensor("x", {1, 8, 3}, DType::i8), Layout::nchw4);
  EXPECT_EQ(blocked.slice(1, 4, 8).offset, 12);
  EXPECT_THAT([&] { blocked.slice(1, 2, 8); }, IsRefused("whole blocks of 4"));
  EXPECT_THAT([&] { blocked.reshape({24}); }, IsRefused("blocks of channels"));
}

TEST(Views, CarryScalesAlong) {
  Tensor described = tensor("w", {3, 2, 2}, DType::i8);
  described.quantization = Quantization{{1, 2, 4}, {5, 6, 7}, 0};
  const View w = view_of(described);
  EXPECT_EQ(w.slice(0, 0, 3, 2).reshape({2, 4}).transpose({1, 0}).tensor.quantization,
            (Quantization{{1, 4}, {5, 7}, 1}));
  EXPECT_THAT([&] { w.reshape({6, 2}); }, IsRefused("must stay an axis"));
}

TEST(Program, PromisesAliasesAndAlignments) {
  Program program;
  const View x = program.input(tensor("x", {4, 2}));
  program.add(
      {"add", {{"a", x.slice(0, 1, 2)}, {"b", x.slice(0, 2, 3)}}, {{"y", x.slice(0, 2, 3)}}});
  const Problem& problem = program.steps.at(0).problem;
  EXPECT_EQ(problem["a"].alignment, 8);
  EXPECT_EQ(problem["b"].alias, "");
  EXPECT_EQ(problem["y"].alias, "b");
}

TEST(Program, RefusesAWrongStepAndStaysAsItWas) {
  Program program;
  const View x = program.input(tensor("x", {4, 4}));
  const View t = program.declare(tensor("t", {4, 4}));
  const auto copy = [&](const View& from, const View& to) {
    return [&, from, to] { program.add({"copy", {{"x", from}}, {{"y", to}}}); };
  };
  EXPECT_THAT(copy(t, x), IsRefused("reads t before any step writes it"));
  EXPECT_THAT(copy(x.slice(0, 0, 2), t.slice(0, 0, 2)), IsRefused("only a part of t"));
  EXPECT_THAT(copy(x.slice(0, 0, 2), x.slice(0, 1, 3)), IsRefused("y overlaps x"));
  EXPECT_THAT(copy(x.transpose({1, 0}), x), IsRefused("must be the same view"));
  EXPECT_THAT(copy({x.tensor, 1}, t), IsRefused("is no view of x"));
  EXPECT_THAT([&] { program.input(tensor("t", {})); }, IsRefused("two tensors are named 't'"));
  EXPECT_THAT([&] { program.apply("u", "add", {{"a", x}, {"b", t}}); }, IsRefused("reads t"));
  EXPECT_EQ(program.variables.size(), 2U);
  EXPECT_TRUE(program.steps.empty());
}

TEST(Arena, OfAChainHoldsTwoLinks) {
  Program program;
  View link = program.input(tensor("x", {256}));
  for (int step = 0; step < 10; ++step)
    link = program.apply(concat("t", step), "copy", {{"x", link}});
  const std::vector<uint64_t> no_workspace(10);
  EXPECT_EQ(lay_out_arena(program, no_workspace).bytes, 3 * 1024U);
  EXPECT_EQ(lay_out_arena(program, std::vector<uint64_t>(10, 1000)).bytes, 4 * 1024U);
  program.keep(program.find("t3")->whole);
  EXPECT_EQ(lay_out_arena(program, no_workspace).bytes, 4 * 1024U);
}

/// Plays random programs on an arena whose bytes hold the name of whatever wrote them last.
TEST(Arena, NeverLosesATensorThatIsStillNeeded) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Program program;
    std::vector tensors{program.input(tensor("x", {900})), program.input(tensor("w", {500}))};
    std::vector<uint64_t> workspaces;
    for (int step = 0; step < 12; ++step) {
      const View& a = tensors[random() % tensors.size()];
      const View& b = tensors[random() % tensors.size()];
      const auto length = static_cast<int64_t>(1 + random() % a.tensor.shape[0]);
      tensors.push_back(program.apply(concat("t", step), "add",
                                      {{"a", a.slice(0, 0, length)}, {"b", b.slice(0, 0, 1)}}));
      workspaces.push_back(random() % 2 * (random() % 3000));
    }
    const host::ArenaLayout layout = lay_out_arena(program, workspaces);
    std::vector<size_t> owners(layout.bytes);
    const auto bytes_of = [&](size_t variable) {
      return std::span(&owners.at(layout.variables[variable]), tensors[variable].end_byte());
    };
    const auto is_intact = [&](size_t variable) {
      return std::ranges::all_of(bytes_of(variable),
                                 [&](size_t owner) { return owner == variable; });
    };
    for (const size_t input : {0, 1}) std::ranges::fill(bytes_of(input), input);
    std::set<size_t> unread;
    for (size_t step = 0; step < program.steps.size(); ++step) {
      ASSERT_LE(layout.workspaces[step] + workspaces[step], layout.bytes);
      std::ranges::fill(bytes_of(step + 2), step + 2);
      std::fill_n(owners.data() + layout.workspaces[step], workspaces[step], 99);
      unread.insert(step + 2);
      for (const View& view : program.steps[step].views)
        ASSERT_TRUE(is_intact(program.index_of(view)));
      for (const int input : {0, 1})
        unread.erase(program.index_of(program.steps[step].views[input]));
    }
    unread.insert({0, 1});
    ASSERT_TRUE(std::ranges::all_of(unread, is_intact));
  }
}

TEST(ProgramPlan, RunsAgainOnWhatItUpdated) {
  Program program;
  const View x = program.input(tensor("x", {2, 2}));
  const View gram = program.apply("gram", "matmul", {{"a", x}, {"b", x.transpose({1, 0})}});
  program.add({"add", {{"a", x}, {"b", gram}}, {{"y", x}}});

  const host::Context context = host::Plugin::load(plugin_path("reference")).open();
  const host::Stream stream = context.create_stream();
  const host::ProgramPlan plan(context, program);
  const host::Buffer arena = context.allocate(plan.layout().bytes);
  std::array<float, 4> values{1, 0, 1, 1};
  stream.write(arena.at(plan.offset_of(x)), values.data(), sizeof(values));
  plan.execute(stream, arena.at(0));  // To 2, 1, 2, 3.
  plan.execute(stream, arena.at(0));
  stream.read(arena.at(plan.offset_of(x)), values.data(), sizeof(values));
  EXPECT_THAT(values, ElementsAre(7, 8, 9, 16));
  EXPECT_THAT([&] { host::ProgramPlan(context, program, Query{.algorithm = "absent"}); },
              FailsWith(Status::unsupported, "step 1 (matmul -> gram): no algorithm 'absent'"));
}

}  // namespace
}  // namespace assay::test
