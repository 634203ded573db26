// Lists and runs the tests on disk, for an editor's tree of tests. See docs/protocol.md.
#include "core/script/paths.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/encoding/uri.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/snapshot/saved_text.h"
#include "server/lsp/state/script_guard.h"
#include "server/run/runner/logged_run.h"
#include "server/run/runner/test_queue.h"
#include "server/run/system/files.h"

#include <chrono>
#include <filesystem>

namespace filecheck::lsp {
namespace {

/// A test that fails from its first line on would otherwise bury the others.
constexpr size_t maxErrorsForTest = 20;

std::string localPath(const Json &uri) {
  if (std::optional<std::string> path = pathOfUri(uri.get<std::string>()))
    return std::move(*path);
  throw RpcError(ErrorCode::InvalidParams, "expected the URI of a local file or folder");
}

/// Null while the client has yet to give them.
std::shared_ptr<const Settings> settingsFor(const Workspace &workspace, const std::string &path) {
  return workspace.settings.forFile(path + '/');
}

/// A client may ask as soon as it has started the server, before it has given its settings.
void askAgainSoon(Workspace &workspace, const Json &params, const Reply &reply,
                  void (&handler)(Workspace &, const Json &, const Reply &)) {
  workspace.services.loop.after(std::chrono::milliseconds(20),
                                [&workspace, params, reply, &handler] {
                                  reply.attempt([&] { handler(workspace, params, reply); });
                                });
}

/// Absent for a file that has no commands of its own.
std::optional<Test> testOnDisk(const std::string &path, const Settings &settings) {
  Test test = openAlone(path, savedText(path), settings);
  return test.runsItself() && test.runnable() ? std::optional(std::move(test)) : std::nullopt;
}

void listTests(Workspace &workspace, const Json &params, const Reply &reply) {
  std::string folder = localPath(params.at("uri"));
  std::shared_ptr<const Settings> settings = settingsFor(workspace, folder);
  if (!settings)
    return askAgainSoon(workspace, params, reply, listTests);
  workspace.services.requests.post(folder, [folder, settings, reply] {
    reply.attempt([&] {
      Json folders = Json::array(), tests = Json::array();
      for (const std::string &name : listFolder(folder)) {
        std::filesystem::path path = std::filesystem::path(folder) / name;
        if (name.starts_with('.') || name.ends_with('~') || reply.stopToken().stop_requested())
          continue;
        if (isFile(path) && testOnDisk(path, *settings))
          tests.push_back(name);
        else if (isFolder(path) && !is_symlink(path) && name != "Inputs" && name != "Output")
          folders.push_back(name);
      }
      reply({{"folders", std::move(folders)}, {"tests", std::move(tests)}});
    });
  });
}

Json resultOf(const Test &test, Runner &runner, const std::stop_token &stop) {
  Json result = {{"uri", uriOfPath(test.path)},
                 {"verdict", nameOf(Verdict::NotRun)},
                 {"errors", Json::array()}};
  if (Blocker blocker = blockerOf(test); blocker != Blocker::None) {
    result["blocked"] = nameOf(blocker);
    return result;
  }
  auto start = std::chrono::steady_clock::now();
  JoinedCalls joined = joinCalls(test, loggedRun(runner, test, "it was picked", {.stop = stop}));
  Analysis analysis =
      analyse(std::make_shared<Document>(test.text, joined.calls), joined.outputs, {.stop = stop});
  if (stop.stop_requested())
    return result;
  Report report = judge(test, joined, analysis);
  result["verdict"] = nameOf(report.verdict);
  result["milliseconds"] =
      (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1);
  for (const Diagnostic &diagnostic : report.diagnostics)
    if (diagnostic.severity == Severity::Error && result["errors"].size() < maxErrorsForTest)
      result["errors"].push_back({{"range", toJson(diagnostic.range, *test.text)},
                                  {"code", diagnostic.code},
                                  {"message", displayable(diagnostic.message)}});
  return result;
}

/// One `filecheck/runTests`.
struct SuiteRun {
  Services &services;
  Reply reply;
  Json token;
  std::map<std::string, std::shared_ptr<const Settings>> roots;
  std::vector<std::string> excluded;

  std::optional<Test> open(const TestFile &file) const {
    auto holds = [&](const std::string &path) { return isWithin(file.name, path); };
    if (file.input || reply.stopToken().stop_requested() || std::ranges::any_of(excluded, holds))
      return std::nullopt;
    // The nearest root comes last.
    auto root = std::find_if(roots.rbegin(), roots.rend(),
                             [&](const auto &entry) { return holds(entry.first); });
    return testOnDisk(file.name, *root->second);
  }

  void operator()() const {
    Json results = Json::array();
    TestQueue queue{{}, static_cast<unsigned>(services.cores), &services.runner};
    for (const auto &[path, settings] : roots)
      queue.paths.push_back(path);
    queue.open = [this](const TestFile &file) { return open(file); };
    queue.work = [&](const TestFile &, const Test &test) -> TestQueue::Delivery {
      if (reply.stopToken().stop_requested())
        return [] {};
      return [&, result = resultOf(test, services.runner, reply.stopToken())] {
        if (token.is_null())
          return results.push_back(result);
        services.loop.post([&client = services.client, token = token, reply = reply, result] {
          if (!reply.stopToken().stop_requested())
            client.connection.notify("$/progress",
                                     {{"token", token}, {"value", Json::array({result})}});
        });
      };
    };
    queue.drain([](size_t, size_t) {});
    // By way of the loop, so that it follows the last partial result.
    services.loop.post([reply = reply, results = std::move(results)] { reply(results); });
  }
};

void runTests(Workspace &workspace, const Json &params, const Reply &reply) {
  SuiteRun run{workspace.services, reply, member(params, "partialResultToken"), {}, {}};
  for (const Json &uri : params.at("uris")) {
    std::string path = absolutePath(localPath(uri));
    run.roots[path] = settingsFor(workspace, path);
    if (!run.roots[path])
      return askAgainSoon(workspace, params, reply, runTests);
  }
  for (const Json &uri : member(params, "exclude"))
    run.excluded.push_back(absolutePath(localPath(uri)));
  // Under one name, so that long runs cannot take all the threads.
  workspace.services.requests.post("suites", [run] { run.reply.attempt(run); });
}

} // namespace

void addSuites(Features &features) {
  features.onRequest("filecheck/tests", listTests);
  features.onRequest("filecheck/runTests", runTests);
}

} // namespace filecheck::lsp
