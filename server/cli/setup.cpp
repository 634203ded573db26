#include "server/cli/commands.h"

#include "core/script/paths.h"
#include "server/cli/console.h"
#include "server/run/runner/doctor.h"
#include "server/run/settings/trust.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"
#include "server/run/system/printable.h"

#include <fmt/format.h>

namespace filecheck {

int runTrust(const std::string &folder, bool revoke) {
  std::string real = realPath(absolutePath(folder));
  if (!revoke) {
    grantTrust(folder);
    print(printable(fmt::format("The tests under {} may now run in the editor.\n", real)));
    return exit_status::success;
  }
  bool listed = revokeTrust(folder);
  for (const std::string &other : recordedFolders()) {
    if (isWithin(real, other)) {
      complain(fmt::format("{} is still trusted, because {} is", real, other));
      return exit_status::findings;
    }
  }
  print(printable(
      fmt::format("{}{}", real, listed ? " is no longer trusted.\n" : " was not trusted.\n")));
  return exit_status::success;
}

int listTrust() {
  for (const std::string &folder : recordedFolders())
    print(printable(folder + '\n'));
  return exit_status::success;
}

int runDoctor(const std::string &file, const Settings &settings) {
  auto text = std::make_shared<Text>(readFile(file, limits::testFile));
  Runner runner;
  print(doctorReport(openTest(absolutePath(file), std::move(text), settings), runner));
  return exit_status::success;
}

} // namespace filecheck
