#include "tests/support/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "assay/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

pid_t spawn(std::vector<std::string>& command, const std::string& out, const std::string& err) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT,
                                     0600);
  ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT,
                                     0600);
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
  return child;
}

int wait_for_status(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

std::vector<nlohmann::json> Outcome::results_with(const std::string& result_status) const {
  std::vector<nlohmann::json> matching;
  for (const nlohmann::json& result : json.at("results")) {
    if (result.at("status") == result_status) matching.push_back(result);
  }
  return matching;
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit status " << outcome.status << "\n--- stdout\n"
                << outcome.out << "--- stderr\n"
                << outcome.err;
}

Outcome run_command(std::vector<std::string> command) {
  const TemporaryFolder folder;
  const int status = wait_for_status(spawn(command, folder / "out", folder / "err"));
  return {.status = status, .out = read_file(folder / "out"), .err = read_file(folder / "err")};
}

Outcome run_assay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), assay_binary());
  return run_command(std::move(arguments));
}

Outcome run_assay_json(std::vector<std::string> arguments) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder / "results.json";
  arguments.insert(arguments.end(), {"--json", file});
  Outcome outcome = run_assay(std::move(arguments));
  if (std::filesystem::exists(file)) outcome.json = nlohmann::json::parse(read_file(file));
  return outcome;
}

}  // namespace assay::test
