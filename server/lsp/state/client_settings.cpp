#include "server/lsp/state/client_settings.h"

#include "server/lsp/encoding/uri.h"

#include <filesystem>

namespace filecheck::lsp {

ClientSettings::ClientSettings(Client &client, const Json &initializeParams, Task onChange)
    : client_(client), onChange_(std::move(onChange)),
      initial_(member(initializeParams, "initializationOptions")),
      // Eglot takes the section from a repository's .dir-locals.el, without asking.
      sectionMayTrust_(member(initializeParams, "clientInfo/name") != "Eglot") {
  if (!initial_.is_object())
    initial_ = Json::object();
  for (const Json &folder : member(initializeParams, "workspaceFolders"))
    addFolder(member(folder, "uri"));
  if (folders_.empty())
    addFolder(member(initializeParams, "rootUri"));
  // The last entry serves an editor with no folder.
  std::error_code error;
  folders_.push_back({.path = std::filesystem::current_path(error)});
  if (!client_.abilities.has("workspace/configuration"))
    apply(nullptr);
}

void ClientSettings::addFolder(const Json &uri) {
  auto path = uri.is_string() ? pathOfUri(uri.get<std::string>()) : std::nullopt;
  if (!path)
    return;
  bool hasLast = !folders_.empty() && folders_.back().uri.empty();
  folders_.insert(folders_.end() - (hasLast ? 1 : 0), {uri, *path});
}

void ClientSettings::fetch() {
  if (!client_.abilities.has("workspace/configuration")) {
    apply(nullptr);
    return onChange_();
  }
  Json items = Json::array();
  for (const Folder &folder : std::span(folders_).first(std::max<size_t>(folders_.size() - 1, 1))) {
    Json &item = items.emplace_back(Json{{"section", "filecheck"}});
    if (!folder.uri.empty())
      item["scopeUri"] = folder.uri;
  }
  client_.connection.request("workspace/configuration", {{"items", items}},
                             [this, fetch = ++fetches_](const Json &sections, bool) {
                               if (fetch != fetches_)
                                 return;
                               apply(sections);
                               onChange_();
                             });
}

void ClientSettings::didChangeConfiguration(const Json &params) {
  pushed_ = member(params, "settings/filecheck");
  fetch();
}

void ClientSettings::didChangeFolders(const Json &params) {
  for (const Json &removed : member(params, "event/removed"))
    std::erase_if(folders_, [&](const Folder &folder) {
      return !folder.uri.empty() && member(removed, "uri") == folder.uri;
    });
  for (const Json &added : member(params, "event/added"))
    addFolder(member(added, "uri"));
  fetch();
}

void ClientSettings::apply(const Json &sections) {
  for (size_t index = 0; index < folders_.size(); ++index) {
    bool fetched = sections.is_array() && index < sections.size() && sections[index].is_object();
    const Json &section = fetched ? sections[index] : pushed_;
    Json values = initial_;
    for (const auto &entry : section.items())
      if (section.is_object() && !entry.value().is_null() &&
          (sectionMayTrust_ || entry.key() != "trustedFolders"))
        values[entry.key()] = entry.value();

    Folder &folder = folders_[index];
    // An editor that sends its settings both ways leaves out of the section one that was unset.
    for (const auto &entry : folder.section.items())
      if (section.is_object() && !section.contains(entry.key()) && sectionMayTrust_) {
        initial_.erase(entry.key());
        values.erase(entry.key());
      }
    folder.section = section.is_object() ? section : Json();
    if (values == folder.values)
      continue;
    folder.settings = std::make_shared<Settings>(parseClientSettings(values.dump(), folder.path));
    folder.values = std::move(values);
  }
}

std::shared_ptr<const Settings> ClientSettings::forFile(const std::string &path) const {
  const Folder *nearest = nullptr;
  for (const Folder &folder : folders_) {
    std::string prefix = folder.path.ends_with('/') ? folder.path : folder.path + '/';
    if (!folder.uri.empty() && path.starts_with(prefix) &&
        (!nearest || folder.path.size() > nearest->path.size()))
      nearest = &folder;
  }
  return (nearest ? *nearest : folders_.front()).settings;
}

} // namespace filecheck::lsp
