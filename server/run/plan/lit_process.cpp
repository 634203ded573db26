#include "server/run/plan/lit_process.h"

#include "server/run/system/limits.h"
#include "server/run/system/printable.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr int litControlDescriptor = 3;

struct PythonFile {
  std::string_view name, text;
};

constexpr std::array pythonFiles{
#include "python_files.inc"
};

} // namespace

void LitConnection::send(nlohmann::json request, std::string_view body) {
  request["size"] = body.size();
  channel_.send(fmt::format(
      "{}\n{}", request.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), body));
}

LitConnection::End LitConnection::ask(nlohmann::json request, std::string_view body,
                                      nlohmann::json &answer, double seconds,
                                      const std::stop_token &stop) {
  using Clock = std::chrono::steady_clock;
  int socket = channel_.ours.get();
  std::stop_callback onStop(stop, [socket] { ::shutdown(socket, SHUT_RDWR); });
  auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  send(std::move(request), body);

  std::string line;
  std::array<char, 1 << 16> buffer;
  while (!line.ends_with('\n')) {
    auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0)
      return End::TimedOut;
    if (pollfd readable{socket, POLLIN}; ::poll(&readable, 1, static_cast<int>(left)) <= 0)
      continue;
    ssize_t count = ::read(socket, buffer.data(), buffer.size());
    if (count <= 0)
      return stop.stop_requested() ? End::Cancelled : End::Closed;
    line.append(buffer.data(), count);
  }
  answer = nlohmann::json::parse(line);
  if (answer.contains("refusal"))
    throw ResourceError(
        fmt::format("lit cannot start a process: {}", answer.at("refusal").get<std::string>()));
  return End::Answered;
}

LitProcess::LitProcess(const LitProgram &lit, const std::string &searchPath) {
  for (const auto &[name, text] : pythonFiles)
    writeFile(fmt::format("{}/{}", scratch_.path(), name), text);
  std::string logPath = scratch_.path() + "/log";
  Descriptor log(::open(logPath.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!log)
    throwSystemError("write", logPath);
  std::vector<std::string> words = lit.python;
  // Without -B, Python would leave bytecode in the source tree.
  words.insert(words.end(), {"-B", scratch_.path() + "/lit_server.py", lit.script});
  Environment environment = currentEnvironment();
  environment["PATH"] = searchPath;
  process_.emplace(std::move(words), environment,
                   std::initializer_list<Process::Given>{{STDERR_FILENO, log},
                                                         {litControlDescriptor, control_.theirs}});
  scratch_.watch(process_->id(), true);
  control_.theirs = Descriptor();
}

LitProcess::~LitProcess() {
  kill();
  scratch_.watch(process_->id(), false);
}

void LitProcess::finish() const {
  constexpr int patienceMilliseconds = 1000;
  ::shutdown(control_.ours.get(), SHUT_WR);
  pollfd closed{control_.ours.get(), POLLIN};
  ::poll(&closed, 1, patienceMilliseconds);
}

LitConnection LitProcess::connect() {
  Channel channel = Channel::socket();
  control_.pass(channel.theirs);
  channel.theirs = Descriptor();
  return LitConnection(std::move(channel));
}

std::string LitProcess::lastWords() const {
  std::string log = tryReadFile(scratch_.path() + "/log", limits::megabyte).value_or("");
  log.erase(log.find_last_not_of(" \n") + 1);
  return log.empty() ? "lit ended without a word" : excerptOf(log.substr(log.rfind('\n') + 1));
}

} // namespace filecheck
