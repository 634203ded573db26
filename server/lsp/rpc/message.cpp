#include "server/lsp/rpc/message.h"

#include "server/lsp/encoding/unicode.h"
#include "server/lsp/rpc/framing.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace filecheck::lsp {
namespace {

constexpr size_t escapeSize = std::string_view("\\u0000").size();

/// The code unit that the `\u` escape at `at` spells, or 0.
unsigned escapedUnit(std::string_view json, size_t at) {
  unsigned unit = 0;
  if (at + escapeSize <= json.size() && json.substr(at).starts_with("\\u"))
    std::from_chars(&json[at + 2], json.data() + at + escapeSize, unit, 16);
  return unit;
}

bool isHighSurrogate(unsigned unit) { return unit >> 10 == 0xD800 >> 10; }
bool isLowSurrogate(unsigned unit) { return unit >> 10 == 0xDC00 >> 10; }

/// Returns the offset of the quote that ends the string whose text starts at `at`.
size_t mendString(std::string &json, size_t at) {
  for (; at < json.size() && json[at] != '"'; ++at) {
    if (json[at] != '\\')
      continue;
    unsigned unit = escapedUnit(json, at);
    if (isHighSurrogate(unit) && isLowSurrogate(escapedUnit(json, at + escapeSize)))
      at += escapeSize;
    else if (isHighSurrogate(unit) || isLowSurrogate(unit))
      json.replace(at, escapeSize, "\\uFFFD");
    ++at;
  }
  return at;
}

// The limits are checked before parsing, since a tree takes many times the memory of its text.
void mendAndCheckLimits(std::string &json) {
  size_t depth = 0;
  size_t values = 0;
  for (size_t at = 0; at < json.size(); ++at) {
    char c = json[at];
    bool opens = c == '[' || c == '{';
    if (c == '"')
      at = mendString(json, at + 1);
    else if ((c == ']' || c == '}') && depth > 0)
      --depth;
    if (opens && ++depth > maxMessageDepth)
      throw RpcError(ErrorCode::ParseError,
                     fmt::format("the message is nested more than {} deep", maxMessageDepth));
    if ((opens || c == ',') && ++values > maxMessageValues)
      throw RpcError(ErrorCode::ParseError,
                     fmt::format("the message has more than {} values", maxMessageValues));
  }
}

std::string textOf(const Json &value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// JSON has no binary values, so the library's are free to carry the text of a LongList.
bool holdsLongList(const Json &value) {
  return value.is_structured() ? std::any_of(value.begin(), value.end(), holdsLongList)
                               : value.is_binary();
}

void appendText(std::string &text, const Json &value) {
  if (value.is_binary()) {
    text.append(reinterpret_cast<const char *>(value.get_binary().data()),
                value.get_binary().size());
  } else if (holdsLongList(value)) {
    text += value.is_object() ? '{' : '[';
    for (const auto &item : value.items()) {
      if (value.is_object())
        text += textOf(item.key()) + ':';
      appendText(text, item.value());
      text += ',';
    }
    text.back() = value.is_object() ? '}' : ']';
  } else {
    text += textOf(value);
  }
}

} // namespace

void LongList::add(const Json &item) { addText(textOf(item)); }

void LongList::addText(std::string_view item) {
  text_.push_back(text_.empty() ? '[' : ',');
  const auto *bytes = reinterpret_cast<const uint8_t *>(item.data()); // For a plain copy.
  text_.insert(text_.end(), bytes, bytes + item.size());
}

Json LongList::finish() && {
  if (text_.empty())
    return nullptr;
  text_.push_back(']');
  return Json::binary(std::move(text_));
}

const Json &member(const Json &value, std::string_view path) {
  static const Json null;
  size_t slash = path.find('/');
  auto found = value.find(path.substr(0, slash));
  if (found == value.end())
    return null;
  return slash == std::string_view::npos ? *found : member(*found, path.substr(slash + 1));
}

Json parseMessage(std::string body) {
  if (!isUtf8(body))
    body = withValidUtf8(body);
  mendAndCheckLimits(body);
  try {
    return Json::parse(body);
  } catch (const Json::exception &error) {
    // The parser quotes its last token, which may be a whole document.
    throw RpcError(ErrorCode::ParseError, std::string(error.what()).substr(0, 300));
  }
}

std::string serializeMessage(Json message) {
  message["jsonrpc"] = "2.0";
  std::string body;
  appendText(body, message);
  return frame(body);
}

} // namespace filecheck::lsp
