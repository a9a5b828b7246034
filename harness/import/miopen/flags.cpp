#include "harness/import/miopen/flags.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "harness/import/left_out.hpp"

namespace assay::importer {
namespace {

struct DriverFlag {
  std::string name;
  char letter;
  std::string fallback;
};

/// As the driver's help has them.
const std::vector<DriverFlag> convolution_flags{
    {"forw", 'F', "0"},
    {"mode", 'm', "conv"},
    {"spatial_dim", '_', "2"},
    {"batchsize", 'n', "100"},
    {"in_channels", 'c', "3"},
    {"out_channels", 'k', "32"},
    {"group_count", 'g', "1"},
    {"bias", 'b', "0"},
    {"in_d", '!', "32"},
    {"in_h", 'H', "32"},
    {"in_w", 'W', "32"},
    {"fil_d", '@', "3"},
    {"fil_h", 'y', "3"},
    {"fil_w", 'x', "3"},
    {"conv_stride_d", '#', "1"},
    {"conv_stride_h", 'u', "1"},
    {"conv_stride_w", 'v', "1"},
    {"dilation_d", '^', "1"},
    {"dilation_h", 'l', "1"},
    {"dilation_w", 'j', "1"},
    {"pad_d", '$', "0"},
    {"pad_h", 'p', "0"},
    {"pad_w", 'q', "0"},
    {"pad_mode", 'z', "default"},
    {"trans_output_pad_d", '%', "0"},
    {"trans_output_pad_h", 'Y', "0"},
    {"trans_output_pad_w", 'X', "0"},
    {"in_layout", 'I', ""},
    {"fil_layout", 'f', ""},
    {"out_layout", 'O', ""},
    {"math_type", 'M', "-1"},
    {"in_cast_type", 'U', "-1"},
    {"wei_cast_type", 'R', "-1"},
    {"out_cast_type", 'T', "-1"},
    {"tensor_vect", 'Z', "0"},
    {"vector_length", 'L', "1"},
    // These say how the driver runs a problem, and are not read.
    {"iter", 'i'},
    {"verify", 'V'},
    {"verification_cache", 'C'},
    {"time", 't'},
    {"wall", 'w'},
    {"search", 's'},
    {"solution", 'S'},
    {"printconv", 'P'},
    {"dump_output", 'o'},
    {"in_data", 'd'},
    {"weights", 'e'},
    {"in_bias", 'a'},
    {"dout_data", 'D'},
    {"gpualloc", 'G'},
    {"gpubuffer_check", '~'},
    {"init_output_nan", 'N'},
    {"tuning_policy", '&'},
    {"use_hip_graph", 'J'},
    {"pad_val", 'r'}};  // The driver pads with zeros whatever this says.

}  // namespace

ConvolutionFlags::ConvolutionFlags(std::span<const std::string> words) {
  for (const DriverFlag& flag : convolution_flags) values_[flag.name] = flag.fallback;
  for (size_t at = 0; at < words.size(); at += 2) {
    const auto flag = std::ranges::find_if(convolution_flags, [&](const DriverFlag& known) {
      return words[at] == "--" + known.name || words[at] == std::string{'-', known.letter};
    });
    if (flag == convolution_flags.end()) leave_out("a flag is unknown", words[at]);
    if (at + 1 == words.size()) leave_out("a flag has no value", words[at]);
    values_[flag->name] = words[at + 1];
  }
}

int64_t ConvolutionFlags::integer(const std::string& name) const {
  const std::string& digits = text(name);
  int32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || value < 0) {
    leave_out("a flag has a bad value", concat("--", name, " ", digits));
  }
  return value;
}

}  // namespace assay::importer
