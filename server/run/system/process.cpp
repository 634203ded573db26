#include "server/run/system/process.h"

#include "server/run/system/platform.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace filecheck {
namespace {

/// Above every number that a child is given, so that handing one over overwrites no other.
constexpr int firstPrivateDescriptor = 32;

template <typename Open> Channel makeChannel(Open open) {
  std::scoped_lock lock(spawnMutex());
  std::array<int, 2> ends{};
  if (open(ends.data()) != 0)
    throwSystemError("make", "a pipe");
  auto moved = [](Descriptor end) {
    Descriptor copy(::fcntl(end.get(), F_DUPFD_CLOEXEC, firstPrivateDescriptor));
    if (!copy)
      throw ResourceError("cannot make a pipe: Too many open files");
    return copy;
  };
  Descriptor ours(ends[0]), theirs(ends[1]);
  return {moved(std::move(ours)), moved(std::move(theirs))};
}

std::vector<char *> pointersTo(std::vector<std::string> &strings) {
  std::vector<char *> pointers(strings.size() + 1);
  for (size_t at = 0; at < strings.size(); ++at)
    pointers[at] = strings[at].data();
  return pointers;
}

} // namespace

std::mutex &spawnMutex() {
  static std::mutex mutex;
  return mutex;
}

Environment currentEnvironment() {
  Environment environment;
  for (char **entry = environmentEntries(); *entry; ++entry) {
    std::string_view text = *entry;
    if (size_t equals = text.find('='); equals != std::string_view::npos)
      environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return environment;
}

Channel Channel::pipe() { return makeChannel(::pipe); }

Channel Channel::socket() {
  return makeChannel([](int *ends) { return ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends); });
}

bool Channel::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    ssize_t count = ::send(ours.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

void Channel::pass(const Descriptor &descriptor) const {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  cmsghdr *header = CMSG_FIRSTHDR(&message);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  header->cmsg_len = CMSG_LEN(sizeof(int));
  int number = descriptor.get();
  std::memcpy(CMSG_DATA(header), &number, sizeof number);
  while (::sendmsg(ours.get(), &message, MSG_NOSIGNAL) < 0 && errno != EPIPE && errno != ECONNRESET)
    if (errno != EINTR)
      throwSystemError("hand over", "a socket");
}

Process::Process(std::vector<std::string> words, const Environment &environment,
                 std::initializer_list<Given> descriptors) {
  std::vector<std::string> variables;
  for (const auto &[name, value] : environment)
    variables.push_back(fmt::format("{}={}", name, value));

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  std::set<int> kept{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  for (const Given &given : descriptors) {
    ::posix_spawn_file_actions_adddup2(&actions, given.descriptor.get(), given.as);
    kept.insert(given.as);
  }
  // What the editor left open for this program must not reach a test.
  short closesTheRest = closeOthersOnSpawn(actions, kept);

  // The server ignores and blocks signals that tools expect to get.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes,
                             static_cast<short>(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                                POSIX_SPAWN_SETSIGMASK | closesTheRest));

  std::unique_lock lock(spawnMutex());
  int error = ::posix_spawn(&id_, words[0].c_str(), &actions, &attributes, pointersTo(words).data(),
                            pointersTo(variables).data());
  lock.unlock();
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0)
    throwSystemError("start", words[0]);
}

Process::~Process() {
  killGroup();
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Process::killGroup() const {
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL); // It may have left its group.
}

std::optional<int> Process::exitStatus() const {
  // It stays a zombie until the destructor, so that its id cannot pass to another process.
  siginfo_t info{};
  if (::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
    return 1;
  if (info.si_pid == 0)
    return std::nullopt;
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}

} // namespace filecheck
