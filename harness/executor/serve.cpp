#include "harness/executor/serve.hpp"

#include <fcntl.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

#include "harness/executor/process.hpp"
#include "harness/executor/protocol_wire.hpp"
#include "harness/executor/session.hpp"

namespace assay::harness {
namespace {

Descriptor inherit_descriptor(const char* number) {
  Descriptor descriptor(std::stoi(number));
  ::fcntl(descriptor.get(), F_SETFD, FD_CLOEXEC);  // PoCL starts a linker.
  return descriptor;
}

std::pair<host::Plugin, PluginInfo> load_plugin_file(const std::string& file) {
  const host::Plugin plugin = host::Plugin::load(file);
  return {plugin, {plugin.name(), plugin.version(), plugin.devices()}};
}

}  // namespace

bool become_worker(std::string_view harness_id) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "assay-worker");
  std::signal(SIGTTOU, SIG_IGN);  // The worker is outside the terminal's foreground group.
  return concat(::getppid()) == harness_id;
}

std::string reply_to(Session& session, std::string_view message) {
  request::Outcome outcome;
  std::string payload;
  try {
    std::visit([&](const auto& request) { wire::put(payload, session.answer(request)); },
               wire::take<request::Any>(message));
  } catch (const Error& error) {
    outcome = {error.status(), error.what()};
  } catch (const std::bad_alloc&) {
    outcome = {Status::out_of_memory, "the worker is out of host memory"};
  } catch (const std::exception& error) {
    outcome = {Status::internal_error, error.what()};
  }
  outcome.warnings = session.take_warnings();
  std::string reply;
  wire::put(reply, outcome);
  return reply + payload;
}

std::optional<int> serve_if_worker(int argc, char** argv) {
  // After the flag: the harness's process id, the socket, and the before and after images.
  if (argc != 6 || argv[1] != worker_argument) return std::nullopt;
  if (!become_worker(argv[2])) return 1;

  const Channel channel(inherit_descriptor(argv[3]));
  Session session(inherit_descriptor(argv[4]), inherit_descriptor(argv[5]), load_plugin_file);
  while (const auto message = channel.receive()) {
    const std::string reply = reply_to(session, *message);
    std::fflush(stdout);  // A kernel author's printf should survive a later crash.
    if (!channel.send(reply)) break;
  }
  return 0;
}

}  // namespace assay::harness
