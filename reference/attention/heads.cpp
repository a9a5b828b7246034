#include "reference/attention/heads.hpp"

#include <map>

#include "assay/fault.hpp"

namespace assay::reference::attention {
namespace {

/// Heads are equal if these are.
struct Identity {
  Dims numbers;
  std::vector<std::string_view> bytes;

  bool operator==(const Identity&) const = default;
  size_t hash() const {
    size_t all = 0;
    for (const int64_t number : numbers) all = mix_bits(all + number + 1);
    for (const std::string_view part : bytes)
      all = mix_bits(all + std::hash<std::string_view>()(part));
    return all;
  }
};

template <class IdentityOf>
EqualHeads equal_heads(int64_t count, int64_t elements_each, const IdentityOf& identity_of) {
  const auto each_head = [&](const auto& visit) {
    parallel_for(count, grain_for(4 * elements_each), [&](int64_t head, int64_t end) {
      for (; head < end; ++head) visit(head);
    });
  };
  std::vector<size_t> hashes(count);
  each_head([&](int64_t head) { hashes[head] = identity_of(head).hash(); });
  std::map<size_t, int64_t> firsts;
  Dims first_like(count);
  for (int64_t head = 0; head < count; ++head) {
    first_like[head] = firsts.try_emplace(hashes[head], head).first->second;
  }
  each_head([&](int64_t head) {
    if (first_like[head] != head && identity_of(head) != identity_of(first_like[head])) {
      first_like[head] = head;
    }
  });
  EqualHeads equal;
  for (int64_t head = 0; head < count; ++head) {
    const bool is_new = first_like[head] == head;
    equal.kind_of.push_back(is_new ? std::ssize(equal.distinct) : equal.kind_of[first_like[head]]);
    if (is_new) equal.distinct.push_back(head);
  }
  return equal;
}

int64_t width_of(const Tensor& tensor) { return tensor.rank() == 4 ? tensor.shape[3] : 1; }

}  // namespace

Span Span::within(Span other) const {
  const int64_t start = std::clamp(first, other.first, other.end);
  return {start, std::clamp(end, start, other.end)};
}

std::vector<Span> Span::in_pieces(int64_t length) const {
  std::vector<Span> pieces;
  for (int64_t at = first; at < end; at += length)
    pieces.push_back({at, std::min(at + length, end)});
  return pieces;
}

Heads::Heads(const Problem& of, const Inputs& inputs)
    : problem(of),
      geometry(attention_geometry(of)),
      inputs_(inputs),
      lengths_(geometry.batches, geometry.keys) {
  if (const Tensor* mask = problem.find("mask")) {
    mask_ = &array("mask");
    int64_t step = 1;
    for (int back = 1; back <= mask->rank(); ++back) {
      const int64_t extent = mask->shape[mask->rank() - back];
      mask_steps_[4 - back] = extent == 1 ? 0 : step;
      step *= extent;
    }
  }
  check_tables();
  find_equal_heads();
}

void Heads::check_tables() {
  if (problem.find("kv_lengths") == nullptr) return;
  for (int64_t batch = 0; batch < geometry.batches; ++batch) {
    const int64_t length = lengths_[batch] = array("kv_lengths").integer(batch);
    if (length < 0 || length > geometry.keys) {
      fail_on_data(Status::invalid_lengths, length, 0, geometry.keys);
    }
    if (!geometry.is_paged) continue;
    for (const Span page :
         readable_keys(batch * geometry.key_heads).in_pieces(geometry.page_size)) {
      const int64_t number =
          array("block_table").integer((batch * geometry.keys + page.first) / geometry.page_size);
      if (number < 0 || number >= geometry.pages) {
        fail_on_data(Status::index_out_of_range, number, 0, geometry.pages - 1);
      }
    }
  }
}

void Heads::find_equal_heads() {
  const auto add_rows = [&](Identity& identity, const char* input, int64_t head, Span span) {
    if (problem.find(input) == nullptr || problem.index_of(input) >= inputs_.size()) return;
    const Array& values = array(input);
    const int64_t size = size_of(values.dtype());
    for (const Span part : stretches(input, head, span)) {
      identity.bytes.emplace_back(reinterpret_cast<const char*>(values.data()) + part.first * size,
                                  part.size() * size);
    }
  };
  const AttentionGeometry& g = geometry;
  const int64_t width = g.head_size + g.value_size;
  key_heads = equal_heads(g.batches * g.key_heads, g.keys * width, [&](int64_t head) {
    Identity identity{{length_of(head)}};
    for (const char* input : {"k", "v"}) add_rows(identity, input, head, readable_keys(head));
    return identity;
  });
  query_heads = equal_heads(g.batches * g.heads, g.queries * width, [&](int64_t head) {
    Identity identity{{key_heads.kind_of[key_head_of(head)], mask_start(head)}};
    for (const char* input : {"q", "y", "lse", "dy"})
      add_rows(identity, input, head, {0, g.queries});
    return identity;
  });
}

int64_t Heads::diagonal_of(int64_t key_head) const {
  return geometry.bottom_right ? length_of(key_head) - geometry.queries : 0;
}

Span Heads::keys_of(int64_t key_head, Span queries) const {
  const int64_t diagonal = diagonal_of(key_head);
  return Span{queries.first + diagonal - geometry.left, queries.end + diagonal + geometry.right}
      .within({0, length_of(key_head)});
}

Span Heads::queries_of(int64_t key_head, Span keys) const {
  const int64_t diagonal = diagonal_of(key_head);
  return Span{keys.first - diagonal - geometry.right, keys.end - diagonal + geometry.left}.within(
      {0, geometry.queries});
}

Span Heads::readable_keys(int64_t key_head) const {
  const Span all = {0, length_of(key_head)};
  if (!geometry.is_paged) return all;
  const Span band = keys_of(key_head, {0, geometry.queries});
  if (band.size() == 0) return {};
  const int64_t page = geometry.page_size;
  return Span{band.first / page * page, round_up(band.end, page)}.within(all);
}

std::vector<Span> Heads::stretches(std::string_view input, int64_t head, Span span) const {
  const Tensor& tensor = problem[input];
  const int64_t width = width_of(tensor);
  const int64_t height = tensor.shape[2];
  const auto stretch = [&](int64_t matrix, int64_t row, int64_t count) {
    return Span{(matrix * height + row) * width, (matrix * height + row + count) * width};
  };
  if (!geometry.is_paged || input == "q") return {stretch(head, span.first, span.size())};
  const Array& table = array("block_table");
  const int64_t batch = head / geometry.key_heads;
  std::vector<Span> parts;
  for (int64_t key = span.first; key < span.end;) {
    const int64_t page = table.integer((batch * geometry.keys + key) / height);
    const int64_t count = std::min(span.end - key, height - key % height);
    parts.push_back(
        stretch(page * geometry.key_heads + head % geometry.key_heads, key % height, count));
    key += count;
  }
  return parts;
}

Matrix Heads::rows(std::string_view input, int64_t head, Span span) const {
  Matrix matrix(span.size() * width_of(problem[input]));
  const Array& values = array(input);
  double* next = matrix.data();
  for (const Span part : stretches(input, head, span)) {
    values.read(part.first, part.size(), next);
    next += part.size();
  }
  return matrix;
}

int64_t Heads::mask_start(int64_t head) const {
  return head / geometry.heads * mask_steps_[0] + head % geometry.heads * mask_steps_[1];
}

void Heads::apply_mask(int64_t head, int64_t query, Span keys, double* scores) const {
  if (mask_ == nullptr) return;
  const int64_t start = mask_start(head) + query * mask_steps_[2];
  const bool is_bool = mask_->dtype() == DType::boolean;
  Block entries;
  for (const Span part : keys.in_pieces(block_length)) {
    if (mask_steps_[3] == 0) {
      entries.fill(mask_->real(start));
    } else {
      mask_->read(start + part.first, part.size(), entries.data());
    }
    for (int64_t at = 0; at < part.size(); ++at, ++scores) {
      const double addend = !is_bool ? entries[at] : entries[at] != 0 ? 0 : -infinity;
      *scores = addend == -infinity ? addend : *scores + addend;
    }
  }
}

}  // namespace assay::reference::attention
