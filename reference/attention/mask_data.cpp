#include "reference/attention/mask_data.hpp"

#include <numeric>

#include "reference/data/generate.hpp"
#include "reference/numbers/divisor.hpp"

namespace assay::reference::attention {

Array generate_mask(const Tensor& mask, const MaskStyle& style, const Random& random) {
  const int64_t keys = mask.rank() == 0 ? 1 : std::max<int64_t>(mask.shape.back(), 1);
  const Random forms = random.fork("forms"), ends = random.fork("ends");
  const Random biases = random.fork("biases");
  const auto keeps = [&](int64_t row, int64_t key) {
    if (style.pattern == MaskPattern::none) return true;
    if (style.pattern == MaskPattern::scattered) return random.below(row * keys + key, 4) != 0;
    const int64_t stretch = keys / 2 + ends.below(row, keys - keys / 2);
    switch (forms.below(row, 6)) {
      case 0: return false;
      case 1: return key == ends.below(row, keys);
      case 2: return key < keys - stretch;
      default: return key >= stretch;
    }
  };
  const Divisor by_keys(keys);
  return generate(mask, [&](int64_t index) -> double {
    const int64_t row = index / by_keys;
    const bool is_kept = keeps(row, index - row * keys);
    if (mask.dtype == DType::boolean) return is_kept ? 1 : 0;
    if (is_kept) return style.has_biases ? 2 * biases.real(index) : 0;
    return style.may_be_finite && forms.sign(row) > 0 ? -format_of(mask.dtype).max : -infinity;
  });
}

Array generate_lengths(const Tensor& lengths, const AttentionGeometry& g, LengthPattern pattern,
                       const Random& random) {
  const int64_t most = g.is_paged && g.pages == 0 ? 0 : g.keys;
  const Random forms = random.fork("forms");
  const auto length_of = [&](int64_t batch) {
    if (pattern == LengthPattern::full) return most;
    if (pattern == LengthPattern::over_half) return most - random.below(batch, most / 2 + 1);
    const int64_t any = random.below(batch, most + 1);
    const int64_t tile = g.is_paged ? std::max<int64_t>(g.page_size, 1) : 64;
    const int64_t edge = round_up(any, tile);
    const std::array<int64_t, 8> choices = {0, 1, most, most - 1, edge - 1, edge, edge + 1, any};
    return std::clamp<int64_t>(choices[forms.below(batch, std::ssize(choices))], 0, most);
  };
  return generate(lengths, [&](int64_t batch) { return static_cast<double>(length_of(batch)); });
}

Array generate_block_table(const Tensor& table, const AttentionGeometry& g, const Random& random) {
  Dims pages(std::max<int64_t>(g.pages, 1));
  std::iota(pages.begin(), pages.end(), 0);
  for (int64_t last = std::ssize(pages) - 1; last > 0; --last) {
    std::swap(pages[last], pages[random.below(last, last + 1)]);
  }
  return generate(table, [&](int64_t at) { return static_cast<double>(pages[at % pages.size()]); });
}

void poison_unused_keys(const Problem& problem, Inputs& inputs, std::string_view input) {
  const AttentionGeometry g = attention_geometry(problem);
  const Dims& shape = problem[input].shape;
  const Array& lengths = inputs[problem.index_of("kv_lengths")];
  Dims used(shape[0]);  // Rows of each sequence, or of each page.
  for (int64_t batch = 0; batch < g.batches; ++batch) {
    const int64_t length = std::clamp<int64_t>(lengths.integer(batch), 0, g.keys);
    if (!g.is_paged) used[batch] = length;
    for (int64_t key = 0; g.is_paged && key < length; key += g.page_size) {
      const int64_t page =
          inputs[problem.index_of("block_table")].integer((batch * g.keys + key) / g.page_size);
      if (page < 0 || page >= g.pages) continue;
      used[page] = std::max(used[page], std::min(length - key, g.page_size));
    }
  }
  Array& values = inputs[problem.index_of(input)];
  const std::vector<double> poison(shape[3], not_a_number);
  parallel_for(shape[0] * shape[1], grain_for(16 * shape[2] * shape[3]),
               [&](int64_t head, int64_t end) {
                 for (; head < end; ++head) {
                   for (int64_t row = used[head / shape[1]]; row < shape[2]; ++row) {
                     values.write((head * shape[2] + row) * shape[3], shape[3], poison.data());
                   }
                 }
               });
}

}  // namespace assay::reference::attention
