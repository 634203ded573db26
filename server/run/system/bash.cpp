#include "server/run/system/bash.h"

#include "server/run/system/limits.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr int controlDescriptor = 19;
constexpr size_t keptBytes = 16 << 10;

// Reads commands that end in NUL, and answers each with its status and those of its stages. A
// command that does not parse never gets to set them. It is one line, for bash 3.2 and later.
constexpr const char *loop =
    R"(cd -- "$1" || exit; ulimit -S -c 0; ulimit -S -f "$2" 2>/dev/null; set --; )"
    R"(while IFS= read -r -d '' __command <&19; do __status=2; )"
    R"(eval "$__command"$'\n''__status="$? ${PIPESTATUS[*]}"' 19<&-; echo "$__status" >&19; done)";

std::string findBash() {
  std::string path = findProgram("bash", "/bin:/usr/bin:" + environmentValue("PATH"));
  if (path.empty())
    throw std::runtime_error("cannot run commands: bash is not installed");
  return path;
}

/// Reads what is there, and returns its size, or nothing once the writers are gone.
std::optional<size_t> drain(const Descriptor &from, std::string &kept) {
  std::array<char, 1 << 16> buffer;
  ssize_t count = ::read(from.get(), buffer.data(), buffer.size());
  if (count < 0 && (errno == EAGAIN || errno == EINTR))
    return 0;
  if (count <= 0)
    return std::nullopt;
  kept.append(buffer.data(), std::min<size_t>(count, keptBytes - kept.size()));
  return count;
}

} // namespace

Bash::Bash(Scratch &scratch, const std::string &folder, const Environment &environment,
           const std::string &prelude)
    : scratch_(scratch), control_(Channel::socket()), output_(Channel::pipe()),
      errors_(Channel::pipe()),
      process_({findBash(), "--norc", "-c", fmt::format("{}\n{}", prelude, loop), "bash", folder,
                fmt::format("{}", limits::writtenFile >> 10)},
               environment,
               {{STDOUT_FILENO, output_.theirs},
                {STDERR_FILENO, errors_.theirs},
                {controlDescriptor, control_.theirs}}) {
  scratch_.watch(process_.id(), true);
  for (Channel *channel : {&control_, &output_, &errors_})
    channel->theirs = Descriptor();
  for (Channel *channel : {&output_, &errors_})
    ::fcntl(channel->ours.get(), F_SETFL, O_NONBLOCK);
}

Bash::~Bash() {
  process_.killGroup();
  scratch_.watch(process_.id(), false);
}

CommandResult Bash::run(std::string_view command, double seconds, const std::stop_token &stop) {
  using End = CommandResult::End;
  using Clock = std::chrono::steady_clock;
  std::stop_callback onStop(stop, [this] { process_.killGroup(); });
  auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  std::string message(command);
  std::erase(message, '\0');
  control_.send(message + '\0');

  CommandResult result;
  std::string reply;
  std::array<pollfd, 3> streams{
      {{output_.ours.get(), POLLIN}, {errors_.ours.get(), POLLIN}, {control_.ours.get(), POLLIN}}};
  std::array<std::pair<const Descriptor *, std::string *>, 3> sinks{
      {{&output_.ours, &result.output}, {&errors_.ours, &result.errors}, {&control_.ours, &reply}}};
  for (size_t written = 0; result.end == End::Done && !reply.ends_with('\n');) {
    // The shell's exit closes nothing if a process in the background lives on, so look for it too.
    ::poll(streams.data(), streams.size(), streams.back().fd < 0 ? 1 : 50);
    for (size_t at = 0; at < streams.size(); ++at) {
      if (streams[at].fd < 0 || streams[at].revents == 0)
        continue;
      std::optional<size_t> count = drain(*sinks[at].first, *sinks[at].second);
      written += count.value_or(0);
      streams[at].fd = count ? streams[at].fd : -1;
    }
    if (stop.stop_requested()) {
      result.end = End::Cancelled;
    } else if (written > limits::commandOutput) {
      result.end = End::Flooded;
    } else if (std::optional<int> status = process_.exitStatus()) {
      result.end = End::ShellExited;
      result.status = *status;
    } else if (reply.empty() && Clock::now() > deadline) {
      result.end = End::TimedOut;
    }
  }
  drain(output_.ours, result.output);
  drain(errors_.ours, result.errors);

  if (result.end != End::Done) {
    process_.killGroup();
    return result;
  }
  char *rest = nullptr;
  result.status = static_cast<int>(std::strtol(reply.c_str(), &rest, 10));
  while (*rest == ' ')
    result.pipeline.push_back(static_cast<int>(std::strtol(rest + 1, &rest, 10)));
  return result;
}

} // namespace filecheck
