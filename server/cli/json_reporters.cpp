#include "server/cli/json_reporters.h"

#include "core/text/characters.h"
#include "server/cli/console.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace filecheck {
namespace {

using Json = nlohmann::ordered_json;

/// In ASCII, so that no control character reaches a terminal.
void printJson(const Json &value, int indent) {
  print(value.dump(indent, ' ', true, Json::error_handler_t::replace) + '\n');
}

Json toJson(const EditCause &cause, size_t lines) {
  return {{"id", cause.id()},
          {"class", nameOf(cause.kind)},
          {"summary", cause.summary},
          {"lines", lines}};
}

Json toJson(const FixReport &fix) {
  Json result{{"changed", fix.changed},
              {"added", fix.added},
              {"dropped", fix.dropped},
              {"errorsLeft", fix.errorsLeft.size()}};
  for (EditClass kind : {EditClass::Renamed, EditClass::Added, EditClass::Changed})
    result["classes"][std::string(nameOf(kind))] = fix.classes[static_cast<size_t>(kind)];
  result["causes"] = Json::array();
  for (const auto &[cause, places] : fix.causes)
    result["causes"].push_back(toJson(cause, places.size()));
  if (!fix.updateScript.empty())
    result["updateScript"] = fix.updateScript;
  if (fix.regenerated)
    result["regenerated"] = true;
  if (!fix.diff.empty())
    result["diff"] = fix.diff;
  return result;
}

class JsonReporter : public Reporter {
public:
  void add(const FileReport &file) override {
    Json diagnostics = Json::array();
    for (const Diagnostic &diagnostic : file.report.diagnostics) {
      const auto &[start, end] = diagnostic.range;
      diagnostics.push_back({{"line", start.line + 1},
                             {"column", start.column + 1},
                             {"endLine", end.line + 1},
                             {"endColumn", end.column + 1},
                             {"severity", nameOf(diagnostic.severity)},
                             {"code", diagnostic.code},
                             {"message", diagnostic.message}});
    }
    Json result{{"file", file.name},
                {"verdict", nameOf(file.report.verdict)},
                {"diagnostics", std::move(diagnostics)}};
    if (file.fix)
      result["fix"] = toJson(*file.fix);
    if (!file.fixWarnings.empty())
      result["fixWarnings"] = file.fixWarnings;
    printJson(result, -1);
  }
};

/// A relative path stays relative, which is what code scanning services expect.
std::string uriOf(std::string_view path) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  while (path.starts_with("./"))
    path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (char c : path) {
    auto byte = static_cast<unsigned char>(c);
    bool plain = isPrefixCharacter(c) || c == '/' || c == '.' || c == '~';
    uri +=
        plain ? fmt::format("{}", c) : fmt::format("%{}{}", digits[byte >> 4], digits[byte & 15]);
  }
  return uri;
}

size_t characterColumn(const Text &text, Position place) {
  std::string_view before = text.line(place.line).substr(0, place.column);
  if (place.line == 0 && before.starts_with("\xEF\xBB\xBF"))
    before.remove_prefix(3);
  return 1 + std::ranges::count_if(before, [](char c) { return (c & 0xC0) != 0x80; });
}

Json regionOf(const Text &text, Range range) {
  return {{"startLine", range.start.line + 1},
          {"startColumn", characterColumn(text, range.start)},
          {"endLine", range.end.line + 1},
          {"endColumn", characterColumn(text, range.end)}};
}

Json locationOf(const FileReport &file, const Location &location) {
  bool here = location.file.empty();
  Json region = here ? regionOf(*file.test.text, location.range)
                     : Json{{"startLine", location.range.start.line + 1}};
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uriOf(here ? file.name : location.file)}}},
            {"region", std::move(region)}}}};
}

Json fixOf(const FileReport &file, const Fix &fix) {
  Json change{{"artifactLocation", {{"uri", uriOf(file.name)}}}};
  for (const TextEdit &edit : fix.edits)
    change["replacements"].push_back({{"deletedRegion", regionOf(*file.test.text, edit.range)},
                                      {"insertedContent", {{"text", edit.newText}}}});
  return {{"description", {{"text", fix.title}}},
          {"artifactChanges", Json::array({std::move(change)})}};
}

class SarifReporter : public Reporter {
public:
  void add(const FileReport &file) override {
    for (const Diagnostic &diagnostic : file.report.diagnostics) {
      rules_.insert(diagnostic.code);
      Json result{
          {"ruleId", diagnostic.code},
          {"level", diagnostic.severity > Severity::Warning ? "note" : nameOf(diagnostic.severity)},
          {"message", {{"text", diagnostic.message}}},
          {"locations", Json::array({locationOf(file, {diagnostic.range})})}};
      for (const Note &note : diagnostic.notes) {
        Json related = locationOf(file, note.location);
        related["id"] = result["relatedLocations"].size();
        related["message"]["text"] = note.message;
        result["relatedLocations"].push_back(std::move(related));
      }
      for (const Fix &fix : diagnostic.fixes)
        if (!fix.edits.empty())
          result["fixes"].push_back(fixOf(file, fix));
      results_.push_back(std::move(result));
    }
  }

  void finish() override {
    Json driver{
        {"name", "filecheck-lsp"}, {"version", FILECHECK_VERSION}, {"rules", Json::array()}};
    for (const std::string &rule : rules_)
      driver["rules"].push_back({{"id", rule}});
    Json run{{"tool", {{"driver", std::move(driver)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(results_)}};
    printJson({{"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}}, 2);
  }

private:
  std::set<std::string> rules_;
  Json results_ = Json::array();
};

} // namespace

void printCausesAsJson(const CauseTable &table) {
  auto printRow = [](Json result, const CauseTable::Row &row) {
    result["tests"] = row.files.size();
    if (!row.edits.empty()) {
      const auto &[file, line, before, after] = row.edits.front();
      result["example"] = {{"file", file}, {"line", line}, {"before", before}, {"after", after}};
    }
    for (const EditExample &edit : row.edits)
      result["places"].push_back({{"file", edit.file}, {"line", edit.line}});
    for (const EditExample &error : row.left)
      result["places"].push_back(
          {{"file", error.file}, {"line", error.line}, {"message", error.before}});
    printJson(result, -1);
  };
  for (const CauseTable::Row *row : table.rows())
    printRow(toJson(row->cause, row->lines()), *row);
  if (CauseTable::Row rest = table.unexplained(); rest.lines() > 0)
    printRow({{"id", nullptr},
              {"class", nullptr},
              {"summary", "these fit no pattern, and no edit repairs them"},
              {"lines", rest.lines()}},
             rest);
}

std::unique_ptr<Reporter> makeJsonReporter() { return std::make_unique<JsonReporter>(); }
std::unique_ptr<Reporter> makeSarifReporter() { return std::make_unique<SarifReporter>(); }

} // namespace filecheck
