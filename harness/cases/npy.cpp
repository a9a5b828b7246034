#include "harness/cases/npy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>

#include "assay/error.hpp"
#include "assay/files.hpp"
#include "harness/cases/limits.hpp"
#include "harness/cases/source.hpp"

namespace assay::harness {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

template <class... Parts>
[[noreturn]] void fail_npy(const Parts&... parts) {
  fail(Status::invalid_argument, parts...);
}

/// Splits the header, a Python dict literal, off the front of the file.
std::string_view take_npy_header(std::string_view& content) {
  const size_t length_at = npy_magic.size() + 2;
  if (!content.starts_with(npy_magic) || content.size() < length_at + 4) {
    fail_npy("it is not a .npy file");
  }
  const size_t length_bytes = content[npy_magic.size()] == 1 ? 2 : 4;
  size_t length = 0;
  for (size_t byte = 0; byte < length_bytes; ++byte) {
    length |= size_t{static_cast<uint8_t>(content[length_at + byte])} << 8 * byte;
  }
  content.remove_prefix(length_at + length_bytes);
  if (length > content.size()) fail_npy("its header is cut short");
  const std::string_view header = content.substr(0, length);
  content.remove_prefix(length);
  return header;
}

/// The text after `key` that lies between the next `open` and `close`.
std::string_view npy_field(std::string_view header, std::string_view key, char open, char close) {
  const size_t start = header.find(open, header.find(':', header.find(key)));
  const size_t end = start == std::string_view::npos ? start : header.find(close, start + 1);
  if (end == std::string_view::npos) fail_npy("its header has no ", key);
  return header.substr(start + 1, end - start - 1);
}

const std::map<std::string_view, DType>& npy_dtypes() {
  static const std::map<std::string_view, DType> dtypes{
      {"f8", DType::f64}, {"f4", DType::f32}, {"f2", DType::f16},
      {"i8", DType::i64}, {"i4", DType::i32}, {"i2", DType::i16},
      {"i1", DType::i8},  {"u1", DType::u8},  {"b1", DType::boolean}};
  return dtypes;
}

DType npy_dtype(std::string_view code) {
  const std::string_view kind = code.substr(code.empty() ? 0 : 1);
  // As ml_dtypes saves them.
  if (kind == "V2") return DType::bf16;
  if (kind == "f1") return DType::f8e5m2;
  if (kind == "V1") return DType::u8;
  const auto& dtypes = npy_dtypes();
  const auto found = dtypes.find(kind);
  if (found == dtypes.end()) {
    fail_npy("its type is '", code, "'; expected a float, a signed integer, uint8 or bool");
  }
  return found->second;
}

Dims npy_shape(std::string_view tuple) {
  Dims shape;
  for (size_t at = 0; (at = tuple.find_first_not_of(" ,L", at)) != std::string_view::npos;) {
    const auto [stop, error] =
        std::from_chars(tuple.data() + at, tuple.data() + tuple.size(), shape.emplace_back());
    if (error != std::errc()) fail_npy("its shape (", tuple, ") is not a list of integers");
    at = stop - tuple.data();
  }
  return shape;
}

int64_t column_major_index(const Dims& shape, int64_t row_major_index) {
  int64_t index = 0;
  for (auto extent = shape.rbegin(); extent != shape.rend(); ++extent) {
    index = index * *extent + row_major_index % *extent;
    row_major_index /= *extent;
  }
  return index;
}

}  // namespace

NpyFile parse_npy(std::string_view content) {
  const std::string_view header = take_npy_header(content);
  const std::string_view code = npy_field(header, "descr", '\'', '\'');
  Tensor tensor{.name = "its array",
                .dtype = npy_dtype(code),
                .shape = npy_shape(npy_field(header, "shape", '(', ')'))};
  lay_out(tensor, Layout::nchw);  // Refuses a size that overflows.
  if (std::ssize(content) != tensor.span_bytes()) {
    fail_npy("it has ", content.size(), " bytes of data; expected ", tensor.span_bytes(), " for ",
             tensor.dtype, tensor.shape);
  }
  const bool column_major = header.find("True") != std::string_view::npos;
  const bool swapped = code.front() == (std::endian::native == std::endian::little ? '>' : '<');
  const int64_t width = size_of(tensor.dtype);
  const auto* stored = reinterpret_cast<const std::byte*>(content.data());
  NpyFile file{tensor.shape, reference::Array(tensor.dtype, tensor.element_count()),
               code.ends_with("V1")};
  for (int64_t index = 0; index < file.values.size(); ++index) {
    const int64_t source = column_major ? column_major_index(file.shape, index) : index;
    std::byte* element = file.values.data() + index * width;
    std::copy_n(stored + source * width, width, element);
    if (swapped) std::reverse(element, element + width);
  }
  return file;
}

NpyFile read_npy(const std::filesystem::path& path) {
  // A file of another kind may be long, or endless.
  const bool is_npy = read_start_of_file(path, npy_magic.size()) == npy_magic;
  try {
    if (!is_npy || !is_regular_file(path)) fail_npy("it is not a .npy file");
    if (file_size(path) > max_npy_bytes)
      fail_npy("it is larger than ", max_npy_bytes >> 30, " GiB");
    return parse_npy(read_file(path));
  } catch (const Error& error) {
    fail_npy("cannot use ", path.string(), ": ", error.what());
  }
}

std::string npy_content(const Dims& shape, const reference::Array& values) {
  if (values.dtype() == DType::bf16) {
    reference::Array wide(DType::f32, values.size());
    for (int64_t index = 0; index < wide.size(); ++index) {
      wide.set_bits(index, values.bits(index) << 16);
    }
    return npy_content(shape, wide);
  }
  if (is_narrow(values.dtype())) {
    reference::Array wide(is_float(values.dtype()) ? DType::f16 : DType::i8, values.size());
    wide.set_each_real([&](int64_t index) { return values.real(index); });
    return npy_content(shape, wide);
  }
  const auto code = std::ranges::find_if(
      npy_dtypes(), [&](const auto& known) { return known.second == values.dtype(); });
  if (code == npy_dtypes().end()) fail_npy("NumPy has no type for ", values.dtype());
  std::string header = concat("{'descr': '", std::endian::native == std::endian::little ? "<" : ">",
                              code->first, "', 'fortran_order': False, 'shape': (", join(shape),
                              shape.size() == 1 ? "," : "", ")}");
  // With the magic, the version, its own length and a newline, it fills a multiple of 64 bytes.
  constexpr int64_t preamble = npy_magic.size() + 4;
  header.resize(round_up(preamble + std::ssize(header) + 1, 64) - preamble - 1, ' ');
  header += '\n';
  std::string content(npy_magic);
  content += {1, 0, static_cast<char>(header.size() & 0xff), static_cast<char>(header.size() >> 8)};
  content += header;
  if (values.size() == 0) return content;
  return content.append(reinterpret_cast<const char*>(values.data()),
                        values.size() * size_of(values.dtype()));
}

}  // namespace assay::harness
