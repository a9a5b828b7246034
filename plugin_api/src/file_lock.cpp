#include "assay/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <thread>

namespace assay {

FileLock::FileLock(std::filesystem::path file, double patience_seconds,
                   const std::function<void()>& while_waiting)
    : file_(std::move(file)) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(patience_seconds);
  while (true) {
    // Someone may have put a pipe there, which would never open.
    Descriptor tried(
        ::open(file_.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0644));
    if (!tried) return;
    if (::flock(tried.get(), LOCK_EX | LOCK_NB) == 0) {
      // Its last holder may have removed it since it was opened.
      struct stat facts {};
      if (::fstat(tried.get(), &facts) == 0 && facts.st_nlink > 0) {
        descriptor_ = std::move(tried);
        return;
      }
    } else if (errno != EWOULDBLOCK) {
      return;
    }
    if (Clock::now() >= deadline) return;
    if (while_waiting) while_waiting();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

FileLock::~FileLock() {
  if (is_held()) ::unlink(file_.c_str());
}

}  // namespace assay
