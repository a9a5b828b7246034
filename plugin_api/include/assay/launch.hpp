// A kernel in one source file: its launch asks a Call for what it needs, and all else is refused.
// Include launch_cpu.hpp, launch_cuda.hpp or launch_opencl.hpp, which say what a launch returns.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "assay/author.hpp"

namespace assay {

/// Specialise it for a number type of your own.
template <class Element>
inline constexpr std::optional<DType> dtype_of = std::nullopt;
#define ASSAY_DTYPE_OF(Element, name) \
  template <>                         \
  inline constexpr std::optional<assay::DType> dtype_of<Element> = assay::DType::name
ASSAY_DTYPE_OF(double, f64);
ASSAY_DTYPE_OF(float, f32);
ASSAY_DTYPE_OF(int64_t, i64);
ASSAY_DTYPE_OF(int32_t, i32);
ASSAY_DTYPE_OF(int16_t, i16);
ASSAY_DTYPE_OF(int8_t, i8);
ASSAY_DTYPE_OF(uint8_t, u8);
ASSAY_DTYPE_OF(bool, boolean);

/// What a kernel takes of an operand. By default that is contiguous rows of plain numbers.
struct Takes {
  std::optional<DType> dtype;  ///< In place of the element's own, as bf16 held in uint16_t.
  bool strided = false;        ///< Any strides.
  bool quantized = false;      ///< With or without a quantization.
  int64_t alignment = 1;       ///< The bytes that its first address must be a multiple of.
};

namespace launch {

/// What the calling thread is enqueuing. Operands find their addresses here, so that a launch can
/// pass them on as pointers. It is inline so that a compiler can take the lookup out of a loop.
struct Enqueuing {
  author::Stream& stream;
  const author::Execution& execution;
};
inline thread_local const Enqueuing* enqueuing = nullptr;

[[noreturn]] void fail_outside_lambda();
inline const Enqueuing& current() {
  if (enqueuing == nullptr) fail_outside_lambda();
  return *enqueuing;
}
inline author::Stream& stream() { return current().stream; }

}  // namespace launch

/// An operand's description and, while the kernel is being enqueued, its address.
template <class Element>
class Operand : public Tensor {
 public:
  static constexpr size_t workspace = SIZE_MAX;

  Operand(const Tensor& tensor, size_t index)
      : Tensor(tensor),
        index_(index),
        count_(tensor.element_count()),
        rows_(rank() == 0 ? 1 : product({shape.begin(), shape.end() - 1})) {}

  int64_t element_count() const { return count_; }

  /// A negative axis counts from the last.
  int64_t size(int axis) const { return shape.at(axis < 0 ? axis + rank() : axis); }
  int64_t stride(int axis) const { return strides.at(axis < 0 ? axis + rank() : axis); }
  /// As a matrix, whose rows lie along the last axis.
  int64_t rows() const { return rows_; }
  int64_t columns() const { return rank() == 0 ? 1 : shape.back(); }

  Binding binding() const {
    const author::Execution& run = launch::current().execution;
    return index_ == workspace ? run.workspace : run.operands[index_];
  }
  Element* data() const { return binding().template pointer<Element>(); }
  operator Element*() const { return data(); }

 private:
  size_t index_;
  int64_t count_;
  int64_t rows_;
};

/// A problem, as one launch sees it. Each method refuses the problem if it does not fit.
class Call {
 public:
  Call(const Problem& problem, author::Interface* device) : problem_(problem), device_(device) {}

  template <class Element>
  Operand<const Element> input(std::string_view name, Takes takes = {}) {
    return operand<const Element>(problem_.inputs, name, takes);
  }
  template <class Element>
  Operand<Element> output(std::string_view name, Takes takes = {}) {
    return operand<Element>(problem_.outputs, name, takes);
  }
  /// Of an operand or an attribute.
  bool has(std::string_view name) const;

  /// A bool, a number, a std::string, Dims, a std::vector<double> or IntPairs.
  template <class Value>
  Value attribute(std::string_view name) {
    if constexpr (std::is_floating_point_v<Value>) {
      return static_cast<Value>(std::get<double>(take_attribute(name, 0.0)));
    } else if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
      const int64_t whole = std::get<int64_t>(take_attribute(name, int64_t{0}));
      require(static_cast<int64_t>(static_cast<Value>(whole)) == whole,
              concat("a smaller ", name, " than ", whole));
      return static_cast<Value>(whole);
    } else {
      return std::get<Value>(take_attribute(name, Value{}));
    }
  }

  /// `need` completes "the kernel needs ...".
  void require(bool holds, std::string_view need) const;

  /// Scratch memory, which starts as garbage in each execution. Ask at most once.
  template <class Element>
  Operand<Element> workspace(int64_t count) {
    reserve(count * sizeof(Element));
    return {{.name = "workspace", .shape = {count}, .strides = {1}}, Operand<Element>::workspace};
  }

  /// How the kernel computes, where that is not the ordinary way.
  Contract& contract() { return algorithm_.contract; }
  const Problem& problem() const { return problem_; }
  /// The runtime's own, if it has one.
  author::Interface* device() const { return device_; }

  /// Refuses a problem with an operand, or an attribute off its default, that was not asked for.
  Algorithm conclude(std::string name);

 private:
  template <class Element>
  Operand<Element> operand(const std::vector<Tensor>& side, std::string_view name, Takes takes) {
    if (!takes.dtype) takes.dtype = dtype_of<std::remove_const_t<Element>>;
    return {take_operand(side, name, takes), problem_.index_of(name)};
  }
  const Tensor& take_operand(const std::vector<Tensor>& side, std::string_view name,
                             const Takes& takes);
  Attribute take_attribute(std::string_view name, const Attribute& like);
  void reserve(uint64_t bytes);

  const Problem& problem_;
  author::Interface* device_;
  Algorithm algorithm_;
  std::vector<std::string> taken_operands_;
  std::vector<std::string> taken_attributes_;
};

namespace launch {

using Enqueue = std::function<void()>;

/// One ASSAY_LAUNCH, which becomes an algorithm.
struct Entry {
  const char* file;
  const char* op;
  const char* name;
  Enqueue (*plan)(Call& call);
};

bool add(const Entry& entry);
/// Of the first file that has a launch.
std::string file_name();
std::vector<author::Candidate> candidates(const Problem& problem,
                                          author::Interface* device = nullptr);

/// `Base` has the devices, and leaves the candidates to the class that derives from this one.
template <class Base>
class Backend : public Base {
 public:
  std::string name() const override { return file_name(); }
  std::string version() const override { return "source"; }
};

}  // namespace launch
}  // namespace assay

#define ASSAY_JOIN_TOKENS(first, second) first##second
#define ASSAY_JOIN(first, second) ASSAY_JOIN_TOKENS(first, second)

/// Offers a launch for an op, as in ASSAY_LAUNCH("softmax", softmax<float>). A file may have many.
#define ASSAY_LAUNCH(op, ...)                                                     \
  [[maybe_unused]] static const bool ASSAY_JOIN(assay_launch_, __COUNTER__) =     \
      ::assay::launch::add({__FILE__, op, #__VA_ARGS__, [](::assay::Call& call) { \
                              return ::assay::launch::adapt(__VA_ARGS__(call));   \
                            }})

/// For the runtimes' headers. Nothing in the file refers to the entry point, hence `used`.
#define ASSAY_LAUNCH_PLUGIN(create)                                               \
  extern "C" [[gnu::used]] inline const AssayPlugin* assay_get_plugin(uint32_t) { \
    return ::assay::author::plugin_table(create);                                 \
  }
