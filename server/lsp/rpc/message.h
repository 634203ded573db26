// JSON-RPC's values and errors, to and from bytes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck::lsp {

using Json = nlohmann::json;

inline constexpr size_t maxMessageDepth = 128;
inline constexpr size_t maxMessageValues = 4'000'000;

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// Thrown by a handler, it becomes the answer to the request.
struct RpcError : std::runtime_error {
  RpcError(ErrorCode code, const std::string &message) : runtime_error(message), code(code) {}

  ErrorCode code;
};

/// What lies at a path such as `context/only`, or null if nothing does.
const Json &member(const Json &value, std::string_view path);

/// Throws RpcError. Editors pass on stray bytes and halves of surrogate pairs from their buffers;
/// each becomes one U+FFFD, so that the columns after it stay right.
Json parseMessage(std::string body);

/// A list that may have an item for every line of a test. It keeps its items as text, since a tree
/// takes twenty times the memory.
class LongList {
public:
  void add(const Json &item);
  /// `item` is JSON already.
  void addText(std::string_view item);
  /// Null if nothing was added. Otherwise only `serializeMessage` can read it.
  Json finish() &&;

private:
  std::vector<uint8_t> text_;
};

/// The whole frame. Bytes that are not UTF-8 become U+FFFD.
std::string serializeMessage(Json message);

} // namespace filecheck::lsp
