#include "server/lsp/convert/positions.h"

#include "server/lsp/encoding/unicode.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace filecheck::lsp {

uint32_t numberFrom(const Json &number) {
  if (!number.is_number() || number < 0)
    throw RpcError(ErrorCode::InvalidParams, "expected a number that is not negative");
  return static_cast<uint32_t>(std::min<double>(number.get<double>(), UINT32_MAX));
}

Position positionFrom(const Json &position, const Text &text) {
  uint32_t line = numberFrom(position.at("line"));
  uint32_t character = numberFrom(position.at("character"));
  if (line >= text.lineCount())
    return text.positionOf(text.size());
  return {line, utf16Offset(text.line(line), character)};
}

Range rangeFrom(const Json &range, const Text &text) {
  Position start = positionFrom(range.at("start"), text);
  Position end = positionFrom(range.at("end"), text);
  return {std::min(start, end), std::max(start, end)};
}

Json toJson(Position position, const Text &text) {
  Json json;
  json["line"] = position.line;
  json["character"] = utf16Length(text.line(position.line).substr(0, position.column));
  return json;
}

Json toJson(Range range, const Text &text) {
  Json json;
  json["start"] = toJson(range.start, text);
  json["end"] = toJson(range.end, text);
  return json;
}

Json toJson(const TextEdit &edit, const Text &text) {
  Json json;
  json["range"] = toJson(edit.range, text);
  json["newText"] = edit.newText;
  return json;
}

std::shared_ptr<const Text> applyChanges(std::shared_ptr<const Text> text, const Json &changes) {
  // A rename comes back as thousands of changes, from the bottom up. Such changes do not move each
  // other, so the text is copied once for all of them.
  std::vector<TextEdit> batch;
  auto flush = [&] {
    if (batch.size() == 1)
      text = std::make_shared<Text>(text->replaced(batch[0].range, batch[0].newText));
    else if (batch.size() > 1)
      text = std::make_shared<Text>(applyEdits(*text, batch));
    batch.clear();
  };
  for (const Json &change : changes.get_ref<const Json::array_t &>()) {
    auto newText = change.at("text").get<std::string>();
    const Json &range = member(change, "range");
    if (range.is_null()) {
      batch.clear();
      text = std::make_shared<Text>(std::move(newText));
      continue;
    }
    if (!batch.empty() && rangeFrom(range, *text).end >= batch.back().range.start)
      flush();
    batch.push_back({rangeFrom(range, *text), std::move(newText)});
  }
  flush();
  return text;
}

} // namespace filecheck::lsp
