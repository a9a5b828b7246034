// The main function of a worker process.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay::harness {

class Session;

/// Ties this process's life to the harness's. False if that has ended already.
bool become_worker(std::string_view harness_id);
std::string reply_to(Session& session, std::string_view message);

/// The program of a worker calls this first. If it was started as a worker, this answers
/// requests until the harness has finished, and returns the exit status.
std::optional<int> serve_if_worker(int argc, char** argv);

}  // namespace assay::harness
