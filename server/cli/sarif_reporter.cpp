#include "server/cli/reporter.h"

#include "core/text/substrings.h"
#include "server/cli/print_json.h"
#include "server/cli/rule_help.h"
#include "server/run/system/hash.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr const char *sarifSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// In a SARIF message, `{0}` is a placeholder and `[text](1)` a link. Patterns are full of both.
Json messageOf(std::string_view text) {
  std::string escaped;
  for (char c : text) {
    if (c == '{' || c == '}')
      escaped += c;
    else if (c == '[' || c == ']' || c == '\\')
      escaped += '\\';
    escaped += c;
  }
  return {{"text", std::move(escaped)}};
}

Json ruleOf(const std::string &code) {
  RuleHelp help = helpFor(code);
  return {{"id", code},
          {"shortDescription", {{"text", help.summary}}},
          {"fullDescription", {{"text", help.meaning}}},
          {"help", {{"text", help.details}, {"markdown", help.details}}}};
}

/// It stays the same while the line only moves or is indented.
std::string fingerprintOf(const Diagnostic &diagnostic, const Text &text) {
  std::string line(text.line(diagnostic.range.start.line));
  std::erase_if(line, isBlank);
  return Hasher().add(diagnostic.code, line).hex();
}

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
  before.remove_prefix(place.line == 0 && before.starts_with(byteOrderMark) ? byteOrderMark.size()
                                                                            : 0);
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
  return {{"description", messageOf(fix.title)},
          {"artifactChanges", Json::array({std::move(change)})}};
}

class SarifReporter : public Reporter {
public:
  void add(const FileReport &file) override {
    std::map<std::string, int> twins;
    for (const Diagnostic &diagnostic : file.report.diagnostics) {
      auto [rule, isNew] = ruleIndices_.try_emplace(diagnostic.code, rules_.size());
      if (isNew)
        rules_.push_back(ruleOf(diagnostic.code));
      std::string fingerprint = fingerprintOf(diagnostic, *file.test.text);
      Json result{
          {"ruleId", diagnostic.code},
          {"ruleIndex", rule->second},
          {"level", diagnostic.severity > Severity::Warning ? "note" : nameOf(diagnostic.severity)},
          {"message", messageOf(diagnostic.message)},
          {"locations", Json::array({locationOf(file, {diagnostic.range})})}};
      result["partialFingerprints"]["primaryLocationLineHash"] =
          fmt::format("{}:{}", fingerprint, ++twins[fingerprint]);
      for (const Note &note : diagnostic.notes) {
        Json related = locationOf(file, note.location);
        related["id"] = result["relatedLocations"].size();
        related["message"] = messageOf(note.message);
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
        {"name", "filecheck-lsp"}, {"version", FILECHECK_VERSION}, {"rules", std::move(rules_)}};
    Json run{{"tool", {{"driver", std::move(driver)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(results_)}};
    printJson(
        {{"$schema", sarifSchema}, {"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}},
        2);
  }

private:
  std::map<std::string, size_t> ruleIndices_;
  Json rules_ = Json::array();
  Json results_ = Json::array();
};

} // namespace

std::unique_ptr<Reporter> makeSarifReporter() { return std::make_unique<SarifReporter>(); }

} // namespace filecheck
