// The requests with which an editor marks a test and its output. See docs/protocol.md.
#include "core/model/results.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"

namespace filecheck::lsp {
namespace {

constexpr int extensionVersion = 1;

Range wantedRange(const Query &query, const Text &text) {
  const Json &range = member(query.params, "range");
  return range.is_null() ? Range{{}, text.positionOf(text.size())} : rangeFrom(range, text);
}

Json listCalls(Query &query, const Checked &checked) {
  Json calls = Json::array();
  for (const Call &call : query.document().calls()) {
    size_t index = calls.size();
    Json prefixes = Json::array();
    for (const FlagValue &prefix : call.flags().prefixes)
      prefixes.push_back(prefix.text);
    calls.push_back({{"call", index},
                     {"name", call.name},
                     {"location", query.places.location(call.location)},
                     {"prefixes", std::move(prefixes)},
                     {"verdict", nameOf(verdictOfCall(checked, index))},
                     {"stale", query.file.joined.outputs[index].stale}});
    if (query.file.output(index))
      calls.back()["outputUri"] = query.places.outputUri(index);
  }
  return {{"version", query.file.version}, {"calls", std::move(calls)}};
}

Json describeMatch(const DirectiveResult::Match &match, const Text &output) {
  Json json;
  json["range"] = toJson(match.range, output);
  json["failed"] = match.failed;
  Json &captures = json["captures"] = Json::array();
  for (const DirectiveResult::Capture &capture : match.captures) {
    Json &entry = captures.emplace_back();
    entry["name"] = capture.name;
    entry["range"] = toJson(capture.range, output);
  }
  return json;
}

Json listMatches(Query &query, const Checked &checked) {
  size_t call = numberFrom(query.params.at("call"));
  const Output *output = query.file.output(call);
  if (!output)
    return nullptr;
  Range wanted = wantedRange(query, output->original());
  Json matches = Json::array();
  for (const DirectiveResult &result : resultsOf(checked.analysis, call)) {
    if (query.stop.stop_requested())
      return nullptr;
    for (const DirectiveResult::Match &match : result.matches)
      if (match.range.start <= wanted.end && wanted.start <= match.range.end)
        matches.emplace_back(describeMatch(match, output->original()))["directive"] =
            query.places.range(result.range);
  }
  return {{"version", query.file.version},
          {"uri", query.places.outputUri(call)},
          {"stale", query.file.joined.outputs[call].stale},
          {"matches", std::move(matches)}};
}

Json listMarks(Query &query, const Checked &checked) {
  Range wanted = wantedRange(query, query.file.text());
  std::set<uint32_t> passed;
  std::set<uint32_t> failed;
  for (size_t call = 0; call < query.document().calls().size(); ++call) {
    // Under `not`, a directive that fails is what the test wants.
    if (query.document().calls()[call].negated)
      continue;
    for (const DirectiveResult &result :
         resultsOf(checked.analysis, call, wanted.start.line, wanted.end.line + 1))
      if (result.state != DirectiveResult::State::NotJudged)
        (result.state == DirectiveResult::State::Passed ? passed : failed)
            .insert(result.range.start.line);
  }
  std::erase_if(passed, [&](uint32_t line) { return failed.contains(line); });
  return {{"version", query.file.version}, {"passed", passed}, {"failed", failed}};
}

} // namespace

void addOutputView(Features &features) {
  features.capabilities["experimental"]["filecheck"]["version"] = extensionVersion;
  features.onChecked("filecheck/calls", listCalls);
  features.onChecked("filecheck/output", listMatches);
  features.onChecked("filecheck/marks", listMarks);
}

} // namespace filecheck::lsp
