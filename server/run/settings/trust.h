// The folders in which RUN lines and lit configs may run.
#pragma once

#include "server/run/settings/settings.h"

namespace filecheck {

/// Whether the file or folder at `path`, with its links resolved, lies in a folder that the client
/// or the user's record trusts. It reads the record each time.
bool isTrusted(const std::string &path, const Settings &settings);

/// The folder to ask about for the file at `path`: its checkout, else its suite, else its own.
std::string folderToTrust(const std::string &path);

/// These change the record, and throw `std::runtime_error` with the cause if they cannot.
void grantTrust(const std::string &folder);
/// Returns whether the record listed `folder`.
bool revokeTrust(const std::string &folder);

std::vector<std::string> recordedFolders();
std::string trustRecordPath();

} // namespace filecheck
