#include "server/lsp/client/client.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace filecheck::lsp {
namespace {

// VS Code makes a link of `[text](command:...)` in a message, and messages quote file names.
std::string inertMessage(const std::string &message) {
  std::string text = displayable(message);
  for (size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at))
    text.insert(at + 1, " ");
  return text;
}

} // namespace

Abilities::Abilities(const Json &capabilities) : json_(std::make_shared<Json>(capabilities)) {}

const Json &Abilities::at(std::string_view path) const { return member(*json_, path); }

bool Abilities::has(std::string_view path) const {
  const Json &value = at(path);
  return value == true || value.is_object();
}

bool Abilities::knows(std::string_view path, int value) const {
  const Json &values = member(at(path), "valueSet");
  return std::count(values.begin(), values.end(), value) > 0;
}

void Client::showOnce(MessageType type, const std::string &message) {
  if (shown_.insert(message).second)
    show(type, message);
}

void Client::show(MessageType type, const std::string &message) {
  connection.notify("window/showMessage", {{"type", type}, {"message", inertMessage(message)}});
}

void Client::ask(const std::string &question, const std::string &consent, const std::string &advice,
                 Task onConsent) {
  Json actions = Json::array({{{"title", consent}}, {{"title", "Not now"}}});
  connection.request(
      "window/showMessageRequest",
      {{"type", MessageType::Warning}, {"message", inertMessage(question)}, {"actions", actions}},
      [this, consent, advice, onConsent = std::move(onConsent)](const Json &choice, bool failed) {
        if (failed)
          show(MessageType::Warning, advice);
        else if (member(choice, "title") == consent)
          onConsent();
      });
}

void Client::refreshViews() {
  for (const char *view : {"codeLens", "inlayHint"})
    if (abilities.has(fmt::format("workspace/{}/refreshSupport", view)))
      connection.request(fmt::format("workspace/{}/refresh", view), nullptr);
}

} // namespace filecheck::lsp
