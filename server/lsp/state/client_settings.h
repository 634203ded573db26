// The settings that the editor gives, for each workspace folder.
#pragma once

#include "server/lsp/client/client.h"
#include "server/run/settings/settings.h"

#include <nlohmann/json.hpp>

namespace filecheck::lsp {

/// `initializationOptions`, with the `filecheck` section on top.
class ClientSettings {
public:
  ClientSettings(Client &client, const Json &initializeParams, Task onChange);

  /// Asks for the section, if the client can be asked.
  void fetch();
  void didChangeConfiguration(const Json &params);
  void didChangeFolders(const Json &params);

  /// Null until the client has first answered. It is the same object until the settings change.
  std::shared_ptr<const Settings> forFile(const std::string &path) const;

private:
  struct Folder {
    std::string uri; ///< Empty when the editor has no folder open.
    std::string path;
    Json section;
    Json values;
    std::shared_ptr<const Settings> settings;
  };

  void addFolder(const Json &uri);
  void apply(const Json &sections);

  Client &client_;
  Task onChange_;
  Json initial_;
  Json pushed_; ///< The section that the client last sent unasked.
  bool sectionMayTrust_;
  std::vector<Folder> folders_;
  uint64_t fetches_ = 0;
};

} // namespace filecheck::lsp
