#include "server/run/settings/settings.h"

#include "core/features/lints/codes.h"
#include "core/features/review/codes.h"
#include "core/script/paths.h"
#include "core/text/edit_distance.h"
#include "core/text/text.h"
#include "server/run/settings/trust.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/limits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace filecheck {
namespace {

// Substitutions apply in the order in which they are written.
using Json = nlohmann::ordered_json;

constexpr int maxDepth = 16;
constexpr double maxTimeout = 24 * 60 * 60;

/// `locate` gives the place of a key.
void noteMissingFolders(Settings &settings, const auto &locate) {
  auto check = [&](const std::string &key, const std::string &folder) {
    if (folder.empty() || isFolder(folder))
      return;
    settings.missingFolders.push_back(
        {locate(key), fmt::format("`{}` names {}, which is not a folder", key, folder)});
    settings.sources.push_back(stampOf(folder));
  };
  check("buildDir", settings.buildDir);
  for (const std::string &folder : settings.toolPaths)
    check("toolPaths", folder);
}

class SettingsReader {
public:
  /// `file` is empty for the client's settings.
  SettingsReader(std::string_view json, std::string folder, std::string file)
      : text_(std::string(json)), folder_(std::move(folder)), file_(std::move(file)) {}

  Settings read() {
    try {
      auto limitDepth = [](int depth, Json::parse_event_t, Json &) {
        return depth <= maxDepth ? true : throw std::length_error("the settings nest too deeply");
      };
      Json root = Json::parse(text_.bytes(), limitDepth, true, /*ignore_comments=*/true);
      if (root.is_object())
        for (const auto &[key, value] : root.items())
          readEntry(key, value);
      else if (!root.is_null())
        complain(0, "the settings must be a JSON object");
    } catch (const Json::parse_error &error) {
      std::string_view message = error.what();
      complain(error.byte - 1, std::string(message.substr(message.find(": ") + 2)));
    } catch (const std::exception &error) {
      complain(0, error.what());
    }
    return std::move(settings_);
  }

  Location locate(const std::string &key) const {
    size_t offset = text_.bytes().find('"' + key + '"');
    return locate(offset == std::string::npos ? 0 : offset);
  }

private:
  Location locate(size_t offset) const {
    Position place = text_.positionOf(offset);
    return {{place, place}, file_};
  }

  void complain(size_t offset, std::string message) {
    settings_.problems.push_back({locate(offset), std::move(message)});
  }

  void complainAbout(const std::string &key, std::string_view what) {
    settings_.problems.push_back({locate(key), fmt::format("`{}` {}", key, what)});
  }

  void readEntry(const std::string &key, const Json &value) {
    if (value.is_null())
      return;
    if (key == "toolPaths") {
      settings_.toolPaths = paths(key, value);
    } else if (key == "buildDir") {
      if (!value.is_string())
        complainAbout(key, "must be a string");
      else if (!value.get<std::string>().empty())
        settings_.buildDir = resolve(value);
    } else if (key == "substitutions") {
      settings_.substitutions = table(key, value);
    } else if (key == "commands") {
      settings_.commands = table(key, value);
    } else if (key == "headers") {
      readHeaders(key, value);
    } else if (key == "dialect") {
      std::string name = value.is_string() ? value.get<std::string>() : value.dump();
      settings_.dialect = dialectNamed(name);
      if (!settings_.dialect && !name.empty())
        complainAbout(key, fmt::format("must be one of {}", dialectNames()));
    } else if (key == "features") {
      settings_.features = strings(key, value);
    } else if (key == "disabledLints") {
      settings_.disabledLints = lintCodes(key, value);
    } else if (key == "timeoutSeconds") {
      if (value.is_number() && value > 0)
        settings_.timeoutSeconds = std::min(value.get<double>(), maxTimeout);
      else
        complainAbout(key, "must be a number above zero");
    } else if (key == "trustedFolders") {
      if (file_.empty())
        settings_.trustedFolders = paths(key, value);
      else
        complainAbout(key, "has no effect in a file; use `filecheck-lsp trust`");
    } else if (!file_.empty() && key != "$schema") {
      complainAbout(key, "is not a setting");
    }
  }

  void readHeaders(const std::string &key, const Json &value) {
    if (!value.is_object() || !std::ranges::all_of(value, &Json::is_object))
      return complainAbout(key, "must be an object whose values are objects");
    for (const auto &[files, entry] : value.items()) {
      HeaderFormat format{files};
      size_t problems = settings_.problems.size();
      for (const auto &[name, field] : entry.items()) {
        if (name == "lines")
          format.lines = strings(name, field);
        else if (name == "flags" && field.is_string())
          format.flags = field.get<std::string>();
        else
          complainAbout(files, "takes `lines`, a list of patterns, and `flags`, a string");
      }
      for (const std::string &line : format.lines)
        if (auto fault = faultInHeaderLine(line))
          complainAbout(files, fmt::format("has the bad pattern `{}`: {}", line, *fault));
      if (settings_.problems.size() == problems)
        settings_.headers.push_back(std::move(format));
    }
  }

  std::string resolve(const std::string &path) const {
    if (path == "~" || path.starts_with("~/"))
      return normalPath(environmentValue("HOME") + path.substr(1));
    return resolvePath(folder_, path);
  }

  std::vector<std::string> strings(const std::string &key, const Json &value) {
    if (value.is_array() && std::ranges::all_of(value, &Json::is_string))
      return value.get<std::vector<std::string>>();
    complainAbout(key, "must be a list of strings");
    return {};
  }

  std::vector<std::string> paths(const std::string &key, const Json &value) {
    std::vector<std::string> result;
    // With no folder to start from, `.` must not come to mean the root.
    for (const std::string &path : strings(key, value))
      if (!path.empty() && (!folder_.empty() || path[0] == '/' || path[0] == '~'))
        result.push_back(resolve(path));
    return result;
  }

  std::vector<std::string> lintCodes(const std::string &key, const Json &value) {
    std::vector<std::string> codes = strings(key, value);
    for (const std::string &code : codes) {
      NearestWord nearest(code);
      for (std::string_view known : lints::code::all)
        nearest.consider(known);
      for (std::string_view known : reviewing::code::all)
        nearest.consider(known);
      if (nearest.word().empty())
        complainAbout(code, "is not the code of a lint, so it cannot be turned off");
      else if (nearest.word() != code)
        complainAbout(code,
                      fmt::format("is not the code of a lint; did you mean `{}`?", nearest.word()));
    }
    return codes;
  }

  Settings::Table table(const std::string &key, const Json &value) {
    Settings::Table result;
    if (!value.is_object() || !std::ranges::all_of(value, &Json::is_string)) {
      complainAbout(key, "must be an object whose values are strings");
      return result;
    }
    for (const auto &[name, text] : value.items())
      if (!name.empty())
        result.emplace_back(name, text.get<std::string>());
    return result;
  }

  Text text_;
  std::string folder_, file_;
  Settings settings_;
};

template <typename List> void append(List &list, const List &more) {
  list.insert(list.end(), more.begin(), more.end());
}

void appendNewKeys(Settings::Table &table, const Settings::Table &more) {
  for (const auto &entry : more)
    if (std::ranges::count(table, entry.first, &Settings::Table::value_type::first) == 0)
      table.push_back(entry);
}

Settings readSettingsFile(const std::string &file, const Settings &client) {
  try {
    SettingsReader reader(readFile(file, limits::settingsFile), folderOf(file), file);
    Settings settings = reader.read();
    if (!client.buildDir.empty())
      settings.buildDir.clear();
    noteMissingFolders(settings, [&](const std::string &key) { return reader.locate(key); });
    return settings;
  } catch (const ResourceError &) {
    throw; // Without its settings, the test would run with other tools.
  } catch (const std::runtime_error &error) {
    return {.problems = {{{{}, file}, error.what()}}};
  }
}

} // namespace

uint64_t Settings::runHash() const {
  Hasher hasher;
  hasher.add(buildDir, toolPaths.size(), features.size(), substitutions.size());
  for (const auto *list : {&toolPaths, &features})
    for (const std::string &item : *list)
      hasher.add(item);
  for (const auto &[name, text] : substitutions)
    hasher.add(name, text);
  return hasher.value();
}

Settings parseClientSettings(std::string_view json, const std::string &folder) {
  return json.empty() ? Settings() : SettingsReader(json, folder, "").read();
}

Settings loadSettings(const std::string &path, const Settings &client) {
  Settings settings = client;
  if (path.empty())
    return settings;
  noteMissingFolders(settings, [](const std::string &) { return Location(); });
  settings.sources.push_back(stampOf(trustRecordPath()));
  for (const std::string &folder : foldersAbove(path)) {
    settings.sources.push_back(stampOf(resolvePath(folder, ".filecheck-lsp.json")));
    if (settings.sources.back().state != 0) {
      settings.file = settings.sources.back().name;
      break;
    }
  }
  if (settings.file.empty())
    return settings;

  Settings found = readSettingsFile(settings.file, client);
  append(settings.problems, found.problems);
  append(settings.disabledLints, found.disabledLints);
  settings.timeoutSeconds = client.timeoutSeconds ? client.timeoutSeconds : found.timeoutSeconds;
  settings.dialect = client.dialect ? client.dialect : found.dialect;
  if (found.runHash() == Settings().runHash() && found.commands.empty() && found.headers.empty())
    return settings;
  if (isTrusted(path, client) && !isTrusted(settings.file, client)) {
    settings.problems.push_back(
        {{{}, settings.file}, "its tools and commands are ignored, as its folder is not trusted"});
    return settings;
  }
  settings.fileShapesRuns = true;
  append(settings.missingFolders, found.missingFolders);
  append(settings.sources, found.sources);
  append(settings.toolPaths, found.toolPaths);
  append(settings.features, found.features);
  append(settings.headers, found.headers);
  appendNewKeys(settings.substitutions, found.substitutions);
  appendNewKeys(settings.commands, found.commands);
  if (settings.buildDir.empty())
    settings.buildDir = found.buildDir;
  return settings;
}

std::string describeProblem(const Note &problem) {
  const auto &[range, file] = problem.location;
  return file.empty() ? fmt::format("the editor's settings or the flags: {}", problem.message)
                      : fmt::format("{}:{}: {}", file, range.start.line + 1, problem.message);
}

std::string findSuiteConfig(const std::string &path) {
  for (const std::string &folder : foldersAbove(path))
    for (const char *name : {"lit.site.cfg.py", "lit.site.cfg", "lit.cfg.py", "lit.cfg"})
      if (std::string config = resolvePath(folder, name); isFile(config))
        return config;
  return {};
}

} // namespace filecheck
