// From a directive to the output that it matched, and back.
#include "core/model/results.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"
#include "server/lsp/handlers/obstacles.h"

namespace filecheck::lsp {
namespace {

std::vector<DirectiveResult> resultsOnLine(const Checked &checked, size_t call, uint32_t line) {
  return resultsOf(checked.analysis, call, line, line + 1);
}

/// The calls with an output that the RUN line or the directive on `line` is about.
std::vector<size_t> callsOnLine(const Snapshot &file, const Checked &checked, uint32_t line) {
  std::vector<size_t> calls;
  for (const Step *step : file.test.script->commands())
    if (holdsLine(step->range, line))
      calls = callsOf(*file.document, *step);
  std::erase_if(calls, [&](size_t call) { return !file.output(call); });
  if (!calls.empty())
    return calls;
  for (size_t call = 0; call < file.joined.calls.size(); ++call)
    if (!resultsOnLine(checked, call, line).empty())
      calls.push_back(call);
  return calls;
}

std::optional<size_t> chooseCall(const Snapshot &file, const Checked &checked,
                                 std::optional<uint32_t> line) {
  std::vector<size_t> calls = line ? callsOnLine(file, checked, *line) : std::vector<size_t>();
  if (calls.empty())
    for (size_t call = 0; call < file.joined.calls.size(); ++call)
      if (file.output(call))
        calls.push_back(call);
  if (calls.empty())
    return std::nullopt;
  auto failing = std::ranges::find(calls, Verdict::Fail,
                                   [&](size_t call) { return verdictOfCall(checked, call); });
  return failing == calls.end() ? calls.front() : *failing;
}

/// What the directive on `line` matched, or else where its diagnostic points in the output.
std::vector<OutputLocation> placesInOutput(const Checked &checked, size_t call, uint32_t line) {
  std::vector<OutputLocation> places;
  for (const DirectiveResult &result : resultsOnLine(checked, call, line))
    for (const DirectiveResult::Match &match : result.matches)
      places.push_back({call, match.range});
  for (const Diagnostic &diagnostic : checked.report.diagnostics)
    for (const OutputNote &note : diagnostic.outputNotes)
      if (places.empty() && note.location.call == call && holdsLine(diagnostic.range, line))
        places.push_back(note.location);
  return places;
}

// On a line that holds code too, the code is another server's.
bool isOnDirective(const Checked &checked, size_t call, Position position) {
  return std::ranges::any_of(resultsOnLine(checked, call, position.line),
                             [&](const auto &result) { return result.range.start <= position; });
}

Json matchedOutput(Query &query, const Checked &checked) {
  Position position = query.position();
  Json locations;
  for (size_t call = 0; call < query.file.joined.calls.size(); ++call)
    if (isOnDirective(checked, call, position))
      for (const OutputLocation &place : placesInOutput(checked, call, position.line))
        locations.push_back(query.places.location(place));
  return locations;
}

Json matchingDirectives(Query &query, const Checked &checked, size_t call, Position position) {
  Json underCursor;
  Json onLine;
  for (const DirectiveResult &result : resultsOf(checked.analysis, call)) {
    auto match = std::ranges::find_if(
        result.matches, [&](const auto &match) { return holdsLine(match.range, position.line); });
    if (match != result.matches.end())
      (match->range.touches(position) ? underCursor : onLine)
          .push_back(query.places.location(Location{result.range}));
  }
  return underCursor.is_null() ? onLine : underCursor;
}

Json outputToShow(Query &query, const Checked &checked) {
  std::optional<uint32_t> line;
  if (!member(query.params, "position").is_null())
    line = query.position().line;
  const Json &wanted = member(query.params, "call");
  std::optional<size_t> call =
      wanted.is_null() ? chooseCall(query.file, checked, line) : numberFrom(wanted);
  if (!call || !query.file.output(*call)) {
    query.tell(whyNoOutput(query.file, checked, call));
    return nullptr;
  }
  std::vector<OutputLocation> places;
  if (line)
    places = placesInOutput(checked, *call, *line);
  return query.places.location(places.empty() ? OutputLocation{*call} : places.front());
}

void showOutputCommand(Workspace &workspace, OpenTest &test, const Json &argument,
                       const Reply &reply) {
  Services &services = workspace.services;
  bool shows = member(argument, "show") != false &&
               services.client.abilities.has("window/showDocument/support");
  answer(
      workspace, test, argument, reply, [&services, shows](Query &query, const Checked &checked) {
        Json location = outputToShow(query, checked);
        if (shows && !location.is_null())
          services.loop.post([&services, location] {
            services.client.connection.request(
                "window/showDocument",
                {{"uri", location["uri"]}, {"selection", location["range"]}, {"takeFocus", true}});
          });
        return location;
      });
}

Json showOutputActions(Query &query, const Checked &checked) {
  Position position = query.range().start;
  if (!query.client.has("window/showDocument/support") ||
      callsOnLine(query.file, checked, position.line).empty())
    return nullptr;
  std::string title = "Show the output";
  Json argument = {{"position", toJson(position, query.file.text())}};
  return Json::array(
      {{{"title", title}, {"command", command(query, title, "filecheck.showOutput", argument)}}});
}

} // namespace

void addOutputLinks(Features &features) {
  features.capabilities["implementationProvider"] = true;
  features.onChecked("textDocument/implementation", matchedOutput);
  features.onOutput("textDocument/implementation", matchingDirectives);
  features.onOutput("textDocument/definition", matchingDirectives);
  features.onCommand("filecheck.showOutput", showOutputCommand);
  features.onCodeAction("", showOutputActions);
}

} // namespace filecheck::lsp
