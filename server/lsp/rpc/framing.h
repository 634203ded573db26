// LSP's base protocol: messages behind a `Content-Length` header.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace filecheck::lsp {

inline constexpr size_t maxMessageBytes = size_t{128} << 20;

struct Frame {
  std::string body;
  std::string error; ///< Why there is no body.

  bool operator==(const Frame &) const = default;
};

/// Cuts a stream into frames, wherever its pieces begin and end. A bad frame costs only itself.
class FrameReader {
public:
  explicit FrameReader(size_t maxBodyBytes = maxMessageBytes) : maxBodyBytes_(maxBodyBytes) {}

  /// Consumes `input` up to the end of the next frame, or all of it if none ends there.
  std::optional<Frame> read(std::string_view &input);

private:
  enum class State { Header, Body, Skipping };

  std::optional<Frame> readHeaderLine(std::string_view &input);
  std::optional<Frame> endHeader();

  size_t maxBodyBytes_;
  State state_ = State::Header;
  std::string buffer_; ///< The header line or body so far.
  bool sawField_ = false;
  std::optional<size_t> length_;
  size_t remaining_ = 0;
};

std::string frame(std::string_view body);

} // namespace filecheck::lsp
