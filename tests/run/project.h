// A trusted folder of tests, with a cache and a config folder of its own.
#pragma once

#include "core/script/paths.h"
#include "server/run/runner/runner.h"
#include "server/run/system/limits.h"
#include "server/run/system/scratch.h"

#include <gmock/gmock.h>

namespace filecheck {

class Project : public testing::Test {
protected:
  Project() {
    ::setenv("XDG_CACHE_HOME", (scratch_.path() + "/cache").c_str(), 1);
    ::setenv("XDG_CONFIG_HOME", (scratch_.path() + "/config").c_str(), 1);
    ::unsetenv("FILECHECK_OPTS");
    makeFolders(root);
    client.trustedFolders = {root};
    client.toolPaths = {root + "/bin"};
    runner.emplace(2);
  }

  std::string write(const std::string &name, std::string_view text, unsigned mode = 0600) {
    std::string path = resolvePath(root, name);
    makeFolders(folderOf(path));
    removeTree(path);
    writeFile(path, text, mode);
    return path;
  }

  filecheck::Test open(const std::string &name, const std::string &text) {
    return openTest(write(name, text), std::make_shared<Text>(text), client);
  }

  static filecheck::Test edit(const filecheck::Test &test, const std::string &text) {
    return editTest(test, std::make_shared<Text>(text));
  }

  static std::string outputOf(const filecheck::Run &run, size_t call = 0) {
    return std::string(run.calls.at(call).output->original().bytes());
  }

private:
  Scratch scratch_;

protected:
  std::string root = scratch_.path() + "/project";
  Settings client;
  std::optional<Runner> runner;
};

} // namespace filecheck
