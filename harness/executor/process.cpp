#include "harness/executor/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "harness/executor/interrupt.hpp"
#include "harness/executor/stopwatch.hpp"

namespace assay::harness {
namespace {

/// Long enough for a profiler in the worker to write its report.
constexpr double exit_grace_seconds = 5;

[[noreturn]] void fail_to_start(int cause, std::string_view what = "a worker") {
  fail(Status::unavailable, "cannot start ", what, ": ", std::generic_category().message(cause));
}

void send_descriptors(int socket, const std::array<int, 3>& descriptors) {
  ::fcntl(socket, F_SETFD, FD_CLOEXEC);  // The caller waits for every copy to be closed.
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors)> control{};
  const msghdr message{.msg_iov = &data,
                       .msg_iovlen = 1,
                       .msg_control = control.data(),
                       .msg_controllen = control.size()};
  cmsghdr* header =
      new (control.data()) cmsghdr{CMSG_LEN(sizeof descriptors), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), descriptors.data(), sizeof descriptors);
  if (::sendmsg(socket, &message, MSG_NOSIGNAL) < 0) fail_to_start(errno);
}

pid_t spawn_worker(const WorkerCommand& command, const std::array<int, 3>& inherited) {
  std::vector<std::string> words = command.words;
  words.insert(words.end(), {std::string(worker_argument), concat(::getpid())});
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const int descriptor : inherited) {
    // Duplicating a descriptor onto itself keeps it open across the exec.
    ::posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
    words.push_back(concat(descriptor));
  }
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // What a plugin prints must not end up among the results.
  ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

  // In a group of its own, the worker does not take a terminal's Ctrl-C for a crash.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  // A scheduler signals every process of a job. It is for the harness to end its workers.
  sigset_t blocked;
  ::sigemptyset(&blocked);
  for (const int signal : stop_signals) ::sigaddset(&blocked, signal);
  ::posix_spawnattr_setsigmask(&attributes, &blocked);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> arguments(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  pid_t id = 0;
  const int cause = ::posix_spawnp(&id, command.program.c_str(), &actions, &attributes,
                                   arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) fail_to_start(cause, concat("the worker ", words.front()));
  return id;
}

std::string describe_ending(int wait_status) {
  if (!WIFSIGNALED(wait_status)) {
    return concat("the plugin ended its process with exit status ", WEXITSTATUS(wait_status));
  }
  const int signal = WTERMSIG(wait_status);
  const char* name = ::sigabbrev_np(signal);
  if (name == nullptr) return concat("the plugin crashed with signal ", signal);
  return concat("the plugin crashed with SIG", name, " (", ::sigdescr_np(signal), ")",
                signal == SIGKILL ? "; the host may be out of memory" : "");
}

}  // namespace

WorkerProcess::WorkerProcess(const WorkerCommand& command, const ImagePair& images) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  channel_ = Channel(Descriptor(ends[0]));
  const Descriptor far_end(ends[1]);
  const std::array descriptors{far_end.get(), images.before.descriptor(),
                               images.after.descriptor()};
  if (command.caller) {
    send_descriptors(*command.caller, descriptors);
  } else {
    id_ = spawn_worker(command, descriptors);
  }
}

WorkerProcess::~WorkerProcess() {
  channel_ = Channel();
  end(exit_grace_seconds);
}

bool WorkerProcess::has_ended() {
  int status = 0;
  if (!wait_status_ && ::waitpid(id_, &status, WNOHANG) != 0) wait_status_ = status;
  return wait_status_.has_value();
}

bool WorkerProcess::end(double grace_seconds) {
  if (id_ == 0) return false;
  const Stopwatch waiting;
  while (!has_ended() && waiting.seconds() < grace_seconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (has_ended()) return true;
  ::kill(-id_, SIGKILL);
  int status = 0;
  while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  wait_status_ = status;
  return false;
}

std::string WorkerProcess::exchange(std::string_view request, double timeout_seconds) {
  const Stopwatch waiting;
  const Channel::Watch watch = [&] {
    throw_if_interrupted();
    if (id_ == 0) return;
    // A child of the plugin can keep the socket open after the worker has died.
    if (has_ended()) throw WorkerCrashed(describe_ending(wait_status_.value_or(0)));
    if (waiting.seconds() > timeout_seconds) {
      const double shown = static_cast<double>(static_cast<int64_t>(timeout_seconds * 1000)) / 1000;
      throw WorkerTimedOut(concat("timed out: the plugin gave no answer in ", shown, " s"));
    }
  };
  try {
    throw_if_interrupted();
    if (channel_.send(request, watch)) {
      if (auto reply = channel_.receive(watch)) return std::move(*reply);
    }
  } catch (...) {
    end(0);
    throw;
  }
  const bool ended_by_itself = end(exit_grace_seconds);
  throw_if_interrupted();
  throw WorkerCrashed(ended_by_itself ? describe_ending(wait_status_.value_or(0))
                                      : "the plugin broke its worker's connection");
}

}  // namespace assay::harness
