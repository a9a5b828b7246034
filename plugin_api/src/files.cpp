#include "assay/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "assay/descriptor.hpp"
#include "assay/error.hpp"

namespace assay {
namespace {

bool write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(written);
  }
  return true;
}

[[noreturn]] void fail_on_file(const char* verb, const std::filesystem::path& path, int cause) {
  fail(Status::invalid_argument, "cannot ", verb, " ", path.string(), ": ",
       std::generic_category().message(cause));
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on_file("read", path, errno);
  std::string content;
  std::array<char, 1 << 16> chunk{};
  while (const ssize_t count = ::read(file.get(), chunk.data(), chunk.size())) {
    if (count < 0 && errno != EINTR) fail_on_file("read", path, errno);
    if (count > 0) content.append(chunk.data(), count);
  }
  return content;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view content) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file || !write_all(file.get(), content)) fail_on_file("write", path, errno);
    return;
  }
  // Through a symbolic link, it is the target that is replaced.
  const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
  const std::string draft = concat(target.string(), ".", std::random_device()(), ".tmp");
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) fail_on_file("write", path, errno);
  if ((exists && ::fchmod(file.get(), old.st_mode) != 0) || !write_all(file.get(), content) ||
      ::fsync(file.get()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    fail_on_file("write", path, cause);
  }
}

}  // namespace assay
