// A child process with a process group of its own.
#pragma once

#include "server/run/system/files.h"

#include <map>
#include <mutex>
#include <sys/types.h>

namespace filecheck {

using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();

/// Held during each spawn. Hold it while a descriptor must not reach a child, even briefly.
std::mutex &spawnMutex();

/// Two connected ends, which no child inherits unless it is given one.
struct Channel {
  Descriptor ours;
  Descriptor theirs;

  /// We read and the child writes.
  static Channel pipe();
  /// Works both ways, and writing to it raises no SIGPIPE.
  static Channel socket();

  /// For a socket. Returns false if the child is gone.
  bool send(std::string_view bytes) const;
  /// For a socket. Gives the child a copy of `descriptor`, unless it is gone.
  void pass(const Descriptor &descriptor) const;
};

/// Destroying it ends the whole group.
class Process {
public:
  struct Given {
    int as;
    const Descriptor &descriptor;
  };

  /// A standard stream that is not given is /dev/null. It inherits no other descriptor.
  Process(std::vector<std::string> words, const Environment &environment,
          std::initializer_list<Given> descriptors);
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;
  ~Process();

  pid_t id() const { return id_; }
  /// May be called from any thread.
  void killGroup() const;
  /// Absent while it runs. A signal counts as 128 plus its number.
  std::optional<int> exitStatus() const;

private:
  pid_t id_ = 0;
};

} // namespace filecheck
