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

class EnqueuingScope {
 public:
  EnqueuingScope(author::Stream& on, const author::Execution& run) : state_{on, run} {
    enqueuing = &state_;
  }
  EnqueuingScope(const EnqueuingScope&) = delete;
  EnqueuingScope& operator=(const EnqueuingScope&) = delete;
  ~EnqueuingScope() { enqueuing = nullptr; }

 private:
  Enqueuing state_;
};

author::Candidate candidate_of(const Entry& entry, const Problem& problem,
                               author::Interface* device) {
  Call call(problem, device);
  const author::Plan plan = [enqueue = entry.plan(call)](author::Stream& on,
                                                         const author::Execution& run) {
    const EnqueuingScope scope(on, run);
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

void fail_outside_lambda() {
  fail(Status::internal_error,
       "an operand has an address only in the lambda that its launch returns, and on the thread "
       "that calls it; give other threads its data()");
}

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
