#include "server/cli/reporter.h"

#include "server/cli/causes.h"
#include "server/cli/print_json.h"

namespace filecheck {
namespace {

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
  if (fix.woken > 0)
    result["woken"] = fix.woken;
  if (fix.untried)
    result["untried"] = true;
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

} // namespace filecheck
