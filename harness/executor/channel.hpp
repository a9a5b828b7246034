// Whole messages over a stream socket.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "assay/descriptor.hpp"

namespace assay::harness {

class Channel {
 public:
  /// Called several times a second while the peer is not ready; it gives up by throwing.
  using Watch = std::function<void()>;

  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  /// False if the peer has gone.
  bool send(std::string_view message, const Watch& watch = {}) const;
  /// Nothing if the peer has gone.
  std::optional<std::string> receive(const Watch& watch = {}) const;

 private:
  void await(short events, const Watch& watch) const;
  bool receive_exactly(void* to, size_t count, const Watch& watch) const;

  Descriptor socket_;
};

}  // namespace assay::harness
