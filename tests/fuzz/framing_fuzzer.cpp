// Any stream gives the same frames however it is cut, and any body parses or is refused.
#include "server/lsp/rpc/framing.h"
#include "server/lsp/rpc/message.h"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <cstdlib>
#include <vector>

using namespace filecheck::lsp;

namespace {

std::vector<Frame> readInPieces(std::string_view stream, size_t pieceSize) {
  FrameReader reader(512);
  std::vector<Frame> frames;
  for (size_t at = 0; at < stream.size(); at += pieceSize) {
    std::string_view piece = stream.substr(at, pieceSize);
    while (std::optional<Frame> frame = reader.read(piece))
      frames.push_back(std::move(*frame));
  }
  return frames;
}

void require(bool condition) {
  if (!condition)
    std::abort();
}

void checkRoundTrip(std::string body) {
  Json value;
  try {
    value = parseMessage(std::move(body));
  } catch (const RpcError &) {
    return;
  }
  std::string written = serializeMessage({{"result", value}});
  std::string_view rest = written;
  std::optional<Frame> frame = FrameReader().read(rest);
  require(frame && rest.empty() && Json::parse(frame->body).at("result") == value);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0)
    return 0;
  std::string_view stream(reinterpret_cast<const char *>(data) + 1, size - 1);
  std::vector<Frame> frames = readInPieces(stream, size);
  require(frames == readInPieces(stream, data[0] + 1));
  for (Frame &frame : frames)
    checkRoundTrip(std::move(frame.body));
  checkRoundTrip(std::string(stream));
  return 0;
}
