// The other end is `plan/python/lit_shell.py`, in a fork of the suite's lit.
#include "server/run/execute/intercept.h"
#include "server/run/execute/shell.h"
#include "server/run/plan/lit.h"
#include "server/run/system/limits.h"

#include <csignal>
#include <nlohmann/json.hpp>
#include <utility>

namespace filecheck {
namespace {

class LitShell : public Shell {
public:
  LitShell(const Plan &plan, std::string path, RunPaths &paths, StandIns &standIns)
      : plan_(plan), path_(std::move(path)), paths_(paths), standIns_(standIns) {}

  ~LitShell() override { endGroup(); }

  void finish() override {
    Json answer;
    if (!reusable_ || connection_->ask({{"kind", "leave"}}, {}, answer, patienceSeconds, {}) !=
                          LitConnection::End::Answered)
      return;
    endGroup(); // Before another run can take the shell, and lead a group of the same number.
    plan_.lit->giveBack(std::move(*connection_));
  }

  CommandResult run(const std::string &command, const std::string &records, double seconds,
                    const std::stop_token &stop) override {
    using End = CommandResult::End;
    reusable_ = false;
    if (group_ == 0 && !start(stop))
      return {End::Cancelled};
    Json answer;
    switch (connection_->ask(describe(command, records), command, answer, seconds, stop)) {
    case LitConnection::End::Cancelled:
      return {End::Cancelled};
    case LitConnection::End::TimedOut:
      return {End::TimedOut};
    case LitConnection::End::Closed:
      return {.end = End::ShellGaveUp, .errors = "its process was ended"};
    case LitConnection::End::Answered:
      break;
    }
    if (answer.contains("flooded"))
      return {End::Flooded};
    if (answer.contains("exception"))
      return {.end = End::ShellGaveUp, .errors = answer.at("exception")};
    reusable_ = true;
    return {End::Done, answer.at("status"), answer.value("pipeline", std::vector<int>()),
            answer.value("output", ""), answer.at("errors")};
  }

private:
  using Json = nlohmann::json;

  static constexpr double patienceSeconds = 120; ///< lit may be loading another folder's config.

  void endGroup() {
    if (group_ == 0)
      return;
    ::kill(-group_, SIGKILL);
    paths_.scratch().watch(std::exchange(group_, 0), false);
  }

  /// Returns false if it is stopped.
  bool start(const std::stop_token &stop) {
    Json answer;
    Json request{{"kind", "begin"},
                 {"path", path_},
                 {"folder", paths_.startFolder()},
                 {"environment", plan_.environment},
                 {"pipefail", plan_.pipefail},
                 {"standIns", standIns_.searchFolder()},
                 {"outputLimit", limits::commandOutput},
                 {"fileLimit", limits::writtenFile}};
    LitConnection::End end = LitConnection::End::Closed;
    connection_ = plan_.lit->takeShell();
    if (connection_)
      end = connection_->ask(request, {}, answer, patienceSeconds, stop);
    if (end == LitConnection::End::Closed) {
      connection_ = plan_.lit->connect();
      end = connection_->ask(request, {}, answer, patienceSeconds, stop);
    }
    if (end == LitConnection::End::Cancelled)
      return false;
    if (end != LitConnection::End::Answered)
      throw std::runtime_error("lit did not start its shell");
    group_ = answer.at("group");
    paths_.scratch().watch(group_, true);
    return true;
  }

  /// For each stage, the words to replace and the variables that steer the stand-in.
  Json describe(const std::string &command, const std::string &records) {
    auto steered = [&](CaptureMode mode, size_t index) {
      Environment variables;
      // A tool that runs FileCheck for its own ends can have the real one.
      if (mode != CaptureMode::Unrecorded || !standIns_.hasRealFileCheck())
        variables = {{capture_variable::folder, records},
                     {capture_variable::mode, modeSetting(mode, index)}};
      return Json{{"variables", variables}, {"words", Json::object()}};
    };
    std::vector<Stage> stages = parseShell(Spelled(command), plan_.dialect);
    Json described = Json::array();
    for (size_t index = 0; index < stages.size(); ++index) {
      const Stage &stage = stages[index];
      described.push_back(steered(modeOf(std::span(stages).subspan(index), standIns_), index));
      for (size_t at = 0; at < stage.words.size(); ++at)
        if (auto word = standInFor(stage, at, standIns_))
          described.back()["words"][stage.words[at].text()] = *word;
    }
    // If lit splits the command otherwise, the true status is right for every stage.
    return {{"kind", "command"},
            {"stages", std::move(described)},
            {"anyStage", steered(CaptureMode::Live, 0)}};
  }

  const Plan &plan_;
  std::string path_;
  RunPaths &paths_;
  StandIns &standIns_;
  std::optional<LitConnection> connection_;
  bool reusable_ = false; ///< Its last command came to a proper end.
  pid_t group_ = 0;
};

} // namespace

std::unique_ptr<Shell> makeLitShell(const Plan &plan, const std::string &path, RunPaths &paths,
                                    StandIns &standIns) {
  return std::make_unique<LitShell>(plan, path, paths, standIns);
}

} // namespace filecheck
