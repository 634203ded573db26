#include "core/features/verify/verify.h"

#include "core/edit/verifier.h"
#include "core/features/verify/expectations.h"
#include "core/model/wording.h"
#include "core/script/paths.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck {
namespace verify {
namespace {

using Kind = Mismatch::Kind;

constexpr size_t maxPrefixesOffered = 3;

class Placer {
public:
  Placer(const Document &document, std::string_view path, const Script &script, const Step &command)
      : text_(document.text()), path_(path), script_(script), command_(command.text.text()),
        expectations_(document),
        // The outputs would quote the old comments, so they cannot vouch for an edit.
        unrun_(analyse({std::shared_ptr<void>(), &document}, {})) {}

  PlacedMismatches place(std::vector<Mismatch> mismatches) {
    result_.areAll = !mismatches.empty();
    for (Mismatch &mismatch : mismatches) {
      if (std::optional<uint32_t> line = lineOf(mismatch.place))
        (mismatch.kind == Kind::Missing ? missing_ : found_)
            .push_back({*line, std::move(mismatch)});
      else
        result_.areAll = false;
    }
    for (const auto &[line, mismatch] : missing_)
      placeMissing(line, mismatch);
    for (const auto &[line, mismatch] : found_)
      if (mismatch.kind == Kind::Unexpected)
        placeUnexpected(line, mismatch);
    return std::move(result_);
  }

private:
  struct Placed {
    uint32_t line = 0;
    Mismatch mismatch;
  };

  std::optional<uint32_t> lineOf(const ReportedLine &place) const {
    uint32_t line = place.line - 1;
    bool isTest = place.file == path_ || place.file == baseName(path_) ||
                  (place.file == "<stdin>" && containsAny(command_, {"< %s", "<%s"}));
    for (const FilePart &part : script_.parts) {
      if (!isTest && (place.file == part.name || place.file.ends_with('/' + part.name))) {
        isTest = true;
        line += script_.mentions("-leading-lines") ? 0 : part.first;
      }
    }
    return isTest && place.line > 0 && line < text_.lineCount() && !renumbersLines_
               ? std::optional(line)
               : std::nullopt;
  }

  Range codeOf(uint32_t line) const {
    Range range = text_.lineRange(line);
    range.start.column = leading(text_.line(line), isBlank).size();
    return range;
  }

  /// Offers nothing that would add, change or remove a directive of some FileCheck call.
  void offer(Diagnostic &diagnostic, std::string_view title, std::vector<TextEdit> edits) const {
    if (!edits.empty() && (unrun_.results.empty() || Trial(unrun_, edits).objections().empty()))
      diagnostic.fixes.push_back(
          {fmt::format("{} (changes what it claims)", title), std::move(edits)});
  }

  /// What came in place of the diagnostic that a comment expects, with its severity or its text.
  std::optional<Placed> takeReplacement(const Expectation &comment, const Mismatch &missing) {
    auto isThere = [&](const Placed &other) {
      return other.line ==
             (other.mismatch.kind == Kind::OtherSeverity ? comment.line : comment.target);
    };
    auto other = std::ranges::find_if(found_, [&](const Placed &other) {
      return isThere(other) && other.mismatch.severity == missing.severity;
    });
    if (other == found_.end())
      other = std::ranges::find_if(found_, [&](const Placed &other) {
        return isThere(other) && (other.mismatch.kind == Kind::OtherSeverity ||
                                  contains(other.mismatch.text, missing.text));
      });
    if (other == found_.end())
      return std::nullopt;
    Placed taken = std::move(*other);
    found_.erase(other);
    if (taken.mismatch.kind == Kind::OtherSeverity)
      taken.mismatch.text = missing.text;
    return taken;
  }

  void placeMissing(uint32_t line, const Mismatch &missing) {
    std::optional<Expectation> comment = expectations_.find(line, missing);
    Diagnostic diagnostic{comment ? onLine(line, comment->whole) : codeOf(line), Severity::Error,
                          "missing-diagnostic",
                          fmt::format("this {} is expected, but does not come: {}",
                                      missing.severity, quote(missing.text))};
    std::optional<Placed> other = comment ? takeReplacement(*comment, missing) : std::nullopt;
    if (other) {
      const Mismatch &found = other->mismatch;
      diagnostic.message = fmt::format("expected the {} {}, found the {} `{}`", missing.severity,
                                       quote(missing.text), found.severity, found.text);
      offer(diagnostic, fmt::format("Expect the {} that comes", found.severity),
            expectations_.reword(*comment, found));
    } else if (comment) {
      offer(diagnostic, fmt::format("Do not expect this {}", missing.severity),
            expectations_.remove(*comment, missing.isMlirs));
    }
    if (other && other->line != line) {
      Diagnostic &unexpected = addUnexpected(other->line, other->mismatch);
      unexpected.notes.push_back({{diagnostic.range}, "this is expected instead"});
      unexpected.fixes = diagnostic.fixes;
    }
    result_.diagnostics.push_back(std::move(diagnostic));
  }

  Diagnostic &addUnexpected(uint32_t line, const Mismatch &found) {
    return result_.diagnostics.emplace_back(
        Diagnostic{codeOf(line), Severity::Error, "unexpected-diagnostic",
                   fmt::format("unexpected {}: {}", found.severity, found.text)});
  }

  void placeUnexpected(uint32_t line, const Mismatch &found) {
    constexpr std::string_view flag = "-verify=";
    std::string_view list = "expected";
    if (size_t at = command_.find(flag); at != npos && !found.isMlirs)
      list = leading(command_.substr(at + flag.size()),
                     [](char c) { return isPrefixCharacter(c) || c == ','; });
    Diagnostic &diagnostic = addUnexpected(line, found);
    for (std::string_view prefix : split(list, ','))
      if (!prefix.empty() && diagnostic.fixes.size() < maxPrefixesOffered)
        offer(diagnostic, fmt::format("Add `{}-{}`", prefix, found.severity),
              expectations_.add(line, prefix, found));
  }

  const Text &text_;
  std::string_view path_;
  const Script &script_;
  std::string_view command_;
  Expectations expectations_;
  Analysis unrun_;
  /// Clang reports the numbers that these give.
  bool renumbersLines_ = containsAny(text_.bytes(), {"\n#line ", "\n# line ", "\n# 1 \""});
  std::vector<Placed> missing_, found_;
  PlacedMismatches result_;
};

} // namespace
} // namespace verify

PlacedMismatches placeMismatches(const Document &document, std::string_view path,
                                 const Script &script, const Step &command,
                                 std::string_view report) {
  return verify::Placer(document, path, script, command).place(verify::readReport(report));
}

} // namespace filecheck
