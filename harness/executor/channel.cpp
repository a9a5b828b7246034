#include "harness/executor/channel.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

namespace assay::harness {
namespace {

constexpr int watch_interval_ms = 50;
/// A longer length can only come from a peer whose memory is corrupt.
constexpr uint64_t max_message_bytes = uint64_t{1} << 30;

bool should_retry() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

void Channel::await(short events, const Watch& watch) const {
  pollfd waited{socket_.get(), events, 0};
  while (::poll(&waited, 1, watch ? watch_interval_ms : -1) <= 0) {
    if (watch) watch();
  }
}

bool Channel::send(std::string_view message, const Watch& watch) const {
  const uint64_t length = message.size();
  std::string frame(reinterpret_cast<const char*>(&length), sizeof length);
  frame += message;
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t sent =
        ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest.remove_prefix(sent);
    } else if (should_retry()) {
      await(POLLOUT, watch);
    } else {
      return false;
    }
  }
  return true;
}

bool Channel::receive_exactly(void* to, size_t count, const Watch& watch) const {
  for (size_t done = 0; done < count;) {
    const ssize_t received =
        ::recv(socket_.get(), static_cast<char*>(to) + done, count - done, MSG_DONTWAIT);
    if (received > 0) {
      done += received;
    } else if (received < 0 && should_retry()) {
      await(POLLIN, watch);
    } else {
      return false;
    }
  }
  return true;
}

std::optional<std::string> Channel::receive(const Watch& watch) const {
  uint64_t length = 0;
  if (!receive_exactly(&length, sizeof length, watch) || length > max_message_bytes) {
    return std::nullopt;
  }
  std::string message(length, '\0');
  if (!receive_exactly(message.data(), length, watch)) return std::nullopt;
  return message;
}

}  // namespace assay::harness
