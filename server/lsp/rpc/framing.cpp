#include "server/lsp/rpc/framing.h"

#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace filecheck::lsp {
namespace {

constexpr size_t maxHeaderLineBytes = 1024;

// The name may follow other text, so that a body of the wrong length does not hide the next header.
std::optional<size_t> contentLength(std::string line) {
  constexpr std::string_view name = "content-length:";
  std::ranges::transform(line, line.begin(), toLower);
  size_t at = line.rfind(name);
  if (at == std::string::npos)
    return std::nullopt;
  return decimal<size_t>(trim(std::string_view(line).substr(at + name.size())));
}

} // namespace

std::optional<Frame> FrameReader::read(std::string_view &input) {
  while (!input.empty()) {
    if (state_ == State::Header) {
      if (std::optional<Frame> frame = readHeaderLine(input))
        return frame;
      continue;
    }
    std::string_view piece = input.substr(0, remaining_);
    input.remove_prefix(piece.size());
    remaining_ -= piece.size();
    if (state_ == State::Body)
      buffer_ += piece;
    if (remaining_ == 0 && std::exchange(state_, State::Header) == State::Body)
      return Frame{.body = std::exchange(buffer_, {})};
  }
  return std::nullopt;
}

std::optional<Frame> FrameReader::readHeaderLine(std::string_view &input) {
  size_t end = input.find('\n');
  buffer_ += input.substr(0, end);
  if (buffer_.size() > maxHeaderLineBytes)
    buffer_.erase(0, buffer_.size() - maxHeaderLineBytes);
  input.remove_prefix(end == std::string_view::npos ? input.size() : end + 1);
  if (end == std::string_view::npos)
    return std::nullopt;

  std::string line = std::exchange(buffer_, {});
  if (line.ends_with('\r'))
    line.pop_back();
  if (line.empty())
    return std::exchange(sawField_, false) ? endHeader() : std::nullopt;
  sawField_ = true;
  if (std::optional<size_t> length = contentLength(std::move(line)))
    length_ = length;
  return std::nullopt;
}

std::optional<Frame> FrameReader::endHeader() {
  std::optional<size_t> length = std::exchange(length_, std::nullopt);
  if (!length)
    return Frame{.error = "the message has no valid Content-Length header"};
  if (*length == 0)
    return Frame{};
  remaining_ = *length;
  state_ = *length > maxBodyBytes_ ? State::Skipping : State::Body;
  if (state_ == State::Body)
    return std::nullopt;
  return Frame{.error = fmt::format("a message of {} bytes is over the limit of {}", *length,
                                    maxBodyBytes_)};
}

std::string frame(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

} // namespace filecheck::lsp
