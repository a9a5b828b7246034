#include "reference/reductions/line_data.hpp"

namespace assay::reference {
namespace {

/// With magnitudes up to 3, their sum stays within the 256 whole numbers that bf16 holds.
constexpr int64_t unpaired_terms = 32;
/// Pairs of at most 3, and the unpaired terms, keep every partial sum under 2^24.
constexpr int64_t most_pairs = 1 << 22;
/// The same for pairs of 1, which longer lines get.
constexpr int64_t most_unit_pairs = (1 << 24) - 4 * unpaired_terms;

/// The line's first half is repeated in its second, negated and rotated. Unpaired terms lie
/// between.
double cancelling_term(const Spot& spot, int64_t pairs, int64_t pass, int64_t passes) {
  int64_t source = spot.position;
  const bool is_copy = source >= spot.length - pairs;
  if (is_copy) source = (source + spot.of_lines().below(spot.line, pairs)) % pairs;
  if (source < pairs && source % passes != pass) return 0;
  return (is_copy ? -1 : 1) *
         spot.random.whole(spot.line * spot.length + source, pairs > most_pairs ? 1 : 3);
}

/// A whole line near one end of the type, or at it, shows a start value that leaks out.
double one_sided_value(const Headroom& headroom, const Spot& spot) {
  const double end = spot.of_lines().sign(spot.line) > 0 ? headroom.above : -headroom.below;
  if (spot.of_lines().below(spot.line, 2) == 0) return 4 * end;
  return end * (0.5 + spot.random.unit(spot.index) / 2);
}

/// Neighbours in the type, around a value whose high bits are set, differ in their last bits alone.
Array neighbouring_values(const Tensor& x, const Random& random) {
  Array array(x.dtype, x.element_count());
  const uint64_t centre = uint64_t{0x3c} << (8 * size_of(x.dtype) - 8);
  array.set_each_bits([&](int64_t index) { return centre + random.below(index, 600) - 300; });
  return array;
}

}  // namespace

DataSet with_edges(DataSet base, const Lines& lines) {
  return {"edges", DataKind::arbitrary,
          [make = std::move(base.make), lines](const Tensor& input, const Random& of_case) {
            Array array = make(input, of_case);
            if (array.size() == 0) return array;
            const Random random = of_case.fork("edges of " + input.name);
            Array edges = edge_values({.dtype = input.dtype, .shape = {64}}, random);
            // Every other one is what a kernel is most likely to lose.
            constexpr std::array non_finite = {not_a_number, infinity, -infinity};
            for (int64_t edge = 0; edge < edges.size() && is_float(input.dtype); edge += 2) {
              edges.set_real(edge, non_finite[edge % 3]);
            }
            for (int64_t draw = 0; draw < 2 * lines.count(); ++draw) {
              if (draw > 0 && random.sign(draw) < 0) continue;
              const int64_t position = random.below(draw, lines.length());
              array.set_bits(lines.index(draw / 2, position),
                             edges.bits(random.bits(draw) / 2 % 64));
            }
            return array;
          }};
}

std::vector<DataSet> exact_sum_data(const Lines& lines) {
  const int64_t pairs = std::max<int64_t>(lines.length() - unpaired_terms, 0) / 2;
  const int64_t passes = std::max<int64_t>(ceil_div(pairs, most_unit_pairs), 1);
  std::vector<DataSet> sets;
  for (int64_t pass = 0; pass < passes; ++pass) {
    const std::string name = passes == 1 ? "exact" : concat("exact ", pass + 1, "/", passes);
    sets.push_back(line_data(name, DataKind::exact, lines, [=](const Tensor&, const Spot& spot) {
      return cancelling_term(spot, pairs, pass, passes);
    }));
  }
  return sets;
}

std::vector<DataSet> ordering_data(const Tensor& x, const Lines& lines) {
  const DataSet real{std::string(real_data), DataKind::random, ordinary_values};
  const double middle = x.dtype == DType::u8 && !x.quantization ? 64 : 0;
  std::vector<DataSet> sets = {
      real,
      // Zeros of both signs are the greatest value of some lines, and the least of others.
      line_data("ties", DataKind::arbitrary, lines,
                [](const Tensor&, const Spot& spot) {
                  const auto level = static_cast<double>(spot.random.below(spot.index, 3));
                  return level == 0 ? 0 * spot.random.sign(spot.index)
                                    : level * spot.of_lines().sign(spot.line);
                }),
      line_data("outliers", DataKind::arbitrary, lines,
                [middle](const Tensor& input, const Spot& spot) {
                  if (spot.is_singled_out(0)) return middle + 50;
                  if (spot.is_singled_out(1))
                    return input.dtype == DType::boolean ? 0 : middle - 50;
                  if (input.dtype == DType::boolean) return static_cast<double>(spot.line % 2);
                  return middle + 40 * spot.random.real(spot.index);
                }),
      line_data("one-sided", DataKind::arbitrary, lines,
                [headroom = headroom_of(x)](const Tensor&, const Spot& spot) {
                  return one_sided_value(headroom, spot);
                }),
      with_edges(real, lines)};
  if (x.dtype != DType::boolean) {
    sets.push_back({"neighbours", DataKind::arbitrary, neighbouring_values});
  }
  if (is_float(x.dtype)) sets.push_back({"any bits", DataKind::arbitrary, random_bits});
  return sets;
}

Array ordinary_values(const Tensor& input, const Random& random) {
  const Random own = random.fork(input.name);
  if (!is_float(input.dtype)) return random_bits(input, own);
  return generate(input, [&](int64_t index) { return own.real(index); });
}

}  // namespace assay::reference
