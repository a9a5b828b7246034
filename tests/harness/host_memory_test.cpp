// A case that is let in must fit: its trials take no more host memory than the harness reckons.
#include <gmock/gmock.h>
#include <malloc.h>

#include <fstream>

#include "harness/cases/load.hpp"
#include "harness/verdict/examination.hpp"
#include "reference/arrays/buffer.hpp"
#include "reference/arrays/indexing.hpp"
#include "reference/arrays/parallel.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

int64_t status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  int64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == field && status >> kibibytes) break;
  }
  return kibibytes << 10;
}

/// Makes the peak of resident memory start again from the present. False if Linux does not allow
/// it.
bool forget_peak() {
  ::malloc_trim(0);
  return (std::ofstream("/proc/self/clear_refs") << "5" << std::flush).good();
}

/// Stands in for a kernel, with the ideal results.
void execute_ideally(const harness::Case& each, const harness::MemoryMap& memory,
                     const harness::Images& images) {
  const auto address = [&](size_t operand) {
    return images[memory.operands[operand].buffer].data() + memory.operands[operand].offset;
  };
  reference::Inputs inputs;
  for (const Tensor& input : each.problem.inputs) {
    const std::byte* from = address(inputs.size());
    reference::gather(input, from, inputs.emplace_back(input.dtype, input.element_count()));
  }
  size_t operand = inputs.size();
  for (const auto& output :
       each.oracle().expect(each.problem, inputs, reference::DataKind::exact)) {
    reference::scatter(each.problem.operand(operand), output.ideal, address(operand));
    ++operand;
  }
}

/// The most that the trials add to the process, the kernel's own work aside.
int64_t peak_of_trials(const harness::Case& each, const harness::Examination& examination) {
  forget_peak();
  const int64_t idle = status_bytes("VmRSS:");
  int64_t peak = 0;
  std::vector<reference::Buffer<std::byte>> before, after;
  for (size_t index = 0; index < examination.trial_count(); ++index) {
    const auto trial = examination.trial(index);
    for (size_t buffer = before.size(); buffer < trial->memory().buffer_bytes.size(); ++buffer) {
      before.emplace_back(trial->memory().buffer_bytes[buffer]);
      after.emplace_back(trial->memory().buffer_bytes[buffer]);
    }
    trial->prepare({before.begin(), before.end()});
    trial->prepare({after.begin(), after.end()});
    peak = std::max(peak, status_bytes("VmHWM:"));
    execute_ideally(each, trial->memory(), {after.begin(), after.end()});
    forget_peak();
    const Verdict verdict =
        trial->judge({}, {before.begin(), before.end()}, {after.begin(), after.end()});
    EXPECT_TRUE(verdict.passed) << each.id << ": " << verdict.message;
  }
  return std::max(peak, status_bytes("VmHWM:")) - idle;
}

TEST(HostMemory, TrialsTakeNoMoreThanIsReckoned) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer holds on to freed memory";
#endif
  if (!forget_peak()) GTEST_SKIP() << "the peak of resident memory cannot be reset here";
  // Or glibc comes to keep freed blocks of up to 32 MiB, which only at these sizes would count.
  ::mallopt(M_MMAP_THRESHOLD, 128 << 10);
  // Each array is rounded up to huge pages, and each thread has a stack.
  const int64_t overhead = (8 << 20) + reference::usable_cores() * (256 << 10);
  for (const harness::Case& each :
       harness::load_specs({source_path("tests/data/memory_hungry.yaml")})) {
    const harness::Examination examination(each.problem, each.oracle(), each.data, 0);
    const auto reckoned = static_cast<int64_t>(examination.host_bytes());
    const int64_t peak = peak_of_trials(each, examination);
    EXPECT_LE(peak, reckoned + overhead) << each.id;
  }
}

}  // namespace
}  // namespace assay::test
