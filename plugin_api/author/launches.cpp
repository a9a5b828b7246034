// A file's launches, as the algorithms of a plugin.
#include <algorithm>
#include <filesystem>

#include "assay/author_cpu.hpp"
#include "assay/launch.hpp"

namespace assay::launch {
namespace {

std::vector<Entry>& entries() {
  static std::vector<Entry> all;
  return all;
}

/// Operands find their addresses here, so that a launch can pass them on as it would pointers.
class Enqueuing {
 public:
  Enqueuing(author::Stream& on, const author::Execution& run) : stream(on), execution(run) {
    current_ = this;
  }
  Enqueuing(const Enqueuing&) = delete;
  Enqueuing& operator=(const Enqueuing&) = delete;
  ~Enqueuing() { current_ = nullptr; }

  static const Enqueuing& current() {
    if (current_ == nullptr) {
      fail(Status::internal_error,
           "an operand has an address only in the lambda that its launch returns, and on the "
           "thread that calls it; give other threads its data()");
    }
    return *current_;
  }

  author::Stream& stream;
  const author::Execution& execution;

 private:
  static inline thread_local const Enqueuing* current_ = nullptr;
};

author::Candidate candidate_of(const Entry& entry, const Problem& problem,
                               author::Interface* device) {
  Call call(problem, device);
  const author::Plan plan = [enqueue = entry.plan(call)](author::Stream& on,
                                                         const author::Execution& run) {
    const Enqueuing scope(on, run);
    enqueue();
  };
  return {call.conclude(entry.name), [plan] { return author::Plan(plan); }};
}

class CpuLaunches final : public Backend<author::CpuBackend> {
  std::vector<author::Candidate> candidates(const Problem& problem) override {
    return launch::candidates(problem);
  }
};

}  // namespace

const author::Execution& execution() { return Enqueuing::current().execution; }

author::Stream& stream() { return Enqueuing::current().stream; }

bool add(const Entry& entry) {
  entries().push_back(entry);
  return true;
}

std::string file_name() {
  return entries().empty() ? "source" : std::filesystem::path(entries().front().file).filename();
}

std::vector<author::Candidate> candidates(const Problem& problem, author::Interface* device) {
  std::vector<author::Candidate> found;
  std::vector<std::string> reasons;
  for (const Entry& entry : entries()) {
    if (entry.op != problem.op) continue;
    try {
      found.push_back(candidate_of(entry, problem, device));
    } catch (const Error& error) {
      if (error.status() != Status::unsupported) throw;
      reasons.push_back(concat(entry.name, " ", error.what()));
    }
  }
  if (!found.empty()) return found;
  if (reasons.empty()) fail(Status::unsupported, "the file has no ASSAY_LAUNCH for ", problem.op);
  fail(Status::unsupported, join(reasons, "; "));
}

author::Backend* new_cpu_backend() { return new CpuLaunches; }

}  // namespace assay::launch
