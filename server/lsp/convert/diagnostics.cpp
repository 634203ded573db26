#include "server/lsp/convert/diagnostics.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace filecheck::lsp {
namespace {

constexpr int unnecessaryTag = 1;

std::string messageWithNotes(const Diagnostic &diagnostic) {
  std::string message = diagnostic.message;
  for (const auto &[location, text] : diagnostic.notes)
    message += fmt::format("\n{}{}: {}", location.file.empty() ? "line " : location.file + ':',
                           location.range.start.line + 1, text);
  for (const auto &[location, text] : diagnostic.outputNotes)
    message += fmt::format("\noutput line {}: {}", location.range.start.line + 1, text);
  return message;
}

/// Every keystroke publishes all the diagnostics, and a tree of hundreds would cost more than the
/// match. So they are written as text.
class DiagnosticWriter {
public:
  DiagnosticWriter(Places &places, const Abilities &client)
      : places_(places), file_(places.file()), uri_(Json(file_.uri).dump()),
        linksNotes_(client.has("textDocument/publishDiagnostics/relatedInformation")),
        fades_(client.knows("textDocument/publishDiagnostics/tagSupport", unnecessaryTag)) {}

  /// The text lasts until the next call.
  std::string_view write(const Diagnostic &diagnostic) {
    text_.clear();
    append(FMT_COMPILE(R"({{"source":"filecheck","code":"{}","severity":{},"range":)"),
           diagnostic.code, static_cast<int>(diagnostic.severity) + 1);
    appendRange(diagnostic.range, file_.text());
    appendMessage(linksNotes_ ? diagnostic.message : messageWithNotes(diagnostic), lastMessage_);
    if (linksNotes_ && diagnostic.notes.size() + diagnostic.outputNotes.size() > 0) {
      text_ += R"(,"relatedInformation":[)";
      appendNotes(diagnostic.notes);
      appendNotes(diagnostic.outputNotes);
      text_.back() = ']';
    }
    if (diagnostic.unnecessary && fades_)
      append(FMT_COMPILE(R"(,"tags":[{}])"), unnecessaryTag);
    return text_ += '}';
  }

private:
  /// Neighbours often say the same, and then it is escaped once.
  struct Escaped {
    std::string message;
    std::string json = R"("")";
  };

  void append(const auto &format, const auto &...values) {
    fmt::format_to(std::back_inserter(text_), format, values...);
  }

  void appendMessage(std::string_view message, Escaped &last) {
    if (message != last.message)
      last = {std::string(message), Json(displayable(message)).dump()};
    text_.append(R"(,"message":)").append(last.json);
  }

  void appendRange(Range range, const Text &text) {
    auto column = [&](Position at) { return utf16Length(text.line(at.line).substr(0, at.column)); };
    append(FMT_COMPILE(
               R"({{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})"),
           range.start.line, column(range.start), range.end.line, column(range.end));
  }

  void appendNotes(const auto &notes) {
    for (const auto &[location, message] : notes) {
      text_ += R"({"location":)";
      appendLocation(location);
      appendMessage(message, lastNote_);
      text_ += "},";
    }
  }

  void appendLocation(std::string_view uri, Range range, const Text &text) {
    text_.append(R"({"uri":)").append(uri).append(R"(,"range":)");
    appendRange(range, text);
    text_ += '}';
  }

  void appendLocation(const Location &location) {
    if (location.file.empty())
      appendLocation(uri_, location.range, file_.text());
    else
      text_ += places_.location(location).dump();
  }

  void appendLocation(const OutputLocation &location) {
    std::string &uri = outputUris_[location.call];
    if (uri.empty())
      uri = Json(places_.outputUri(location.call)).dump();
    appendLocation(uri, location.range, file_.output(location.call)->original());
  }

  Places &places_;
  const Snapshot &file_;
  std::string uri_; ///< In JSON, as are the next.
  std::map<size_t, std::string> outputUris_;
  bool linksNotes_;
  bool fades_;
  Escaped lastMessage_, lastNote_;
  std::string text_;
};

} // namespace

Json toJson(const Diagnostic &diagnostic, Places &places, const Abilities &client) {
  return Json::parse(DiagnosticWriter(places, client).write(diagnostic));
}

Json publication(const Snapshot &file, std::span<const Diagnostic> diagnostics,
                 const Abilities &client) {
  std::vector<const Diagnostic *> shown;
  shown.reserve(diagnostics.size());
  for (const Diagnostic &diagnostic : diagnostics)
    shown.push_back(&diagnostic);

  Diagnostic notice;
  if (shown.size() > maxPublishedDiagnostics) {
    std::ranges::stable_sort(shown, {}, &Diagnostic::severity);
    notice = {.range = shown[maxPublishedDiagnostics]->range,
              .severity = Severity::Information,
              .code = "too-many-diagnostics",
              .message = fmt::format("{} more diagnostics are not shown",
                                     shown.size() - maxPublishedDiagnostics)};
    shown.resize(maxPublishedDiagnostics);
    shown.push_back(&notice);
  }

  Places places(file, client);
  DiagnosticWriter writer(places, client);
  LongList list;
  for (const Diagnostic *diagnostic : shown)
    list.addText(writer.write(*diagnostic));
  return {{"uri", file.uri},
          {"version", file.version},
          {"diagnostics", shown.empty() ? Json::array() : std::move(list).finish()}};
}

} // namespace filecheck::lsp
