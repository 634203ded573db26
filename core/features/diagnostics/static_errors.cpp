#include "core/features/diagnostics/findings.h"

#include "core/model/bindings.h"
#include "core/model/wording.h"
#include "core/text/edit_distance.h"

#include <fmt/format.h>
#include <set>

namespace filecheck {
namespace {

// Suggesting a name reads every directive, so a file full of undefined variables gets only a few.
constexpr size_t maxSuggestions = 20;

class StaticErrors {
public:
  StaticErrors(const Document &document, size_t index, Findings &findings)
      : document_(document), index_(index), call_(document.calls()[index]),
        checks_(document.checks(index)), findings_(findings) {}

  void find() {
    if (const auto &error = call_.commandLine.error) {
      if (call_.flagsComplete)
        addOnFlag(call_.locate(error->culprit), "bad-flag", error->message);
      return;
    }
    for (const Problem &problem : checks_.problems)
      addProblem(problem);
    if (!call_.flagsComplete)
      return;
    const Bindings &bindings = document_.bindings(index_);
    for (uint32_t link : bindings.unbound)
      addUnbound(bindings.links[link]);
  }

private:
  void addOnFlag(const std::optional<Location> &location, std::string code,
                 const std::string &message, Severity severity = Severity::Error) {
    Diagnostic diagnostic = findings_.at(location.value_or(call_.location));
    diagnostic.severity = severity;
    diagnostic.code = std::move(code);
    diagnostic.message = message;
    findings_.add({std::move(diagnostic), index_}, message);
  }

  void addProblem(const Problem &problem) {
    const Flags &flags = call_.flags();
    switch (problem.source) {
    case Problem::Source::Directive:
      return addMalformed(problem);
    case Problem::Source::Definition:
      return addOnFlag(call_.locate(flags.definitions[problem.index]), "bad-flag", problem.message);
    case Problem::Source::ImplicitNot:
      return addOnFlag(call_.locate(flags.implicitNots[problem.index]), "bad-flag", problem.message,
                       problem.status == 1 ? Severity::Error : Severity::Warning);
    case Problem::Source::UnusedPrefix:
      // A config can allow unused prefixes, though not that all are unused.
      if (call_.flagsComplete && (call_.flagsConfirmed || checks_.directives.empty()))
        addOnFlag(call_.locate(flags.prefixes[problem.index]), "unused-prefix", problem.message);
    }
  }

  void addMalformed(const Problem &problem) {
    const Directive &directive = checks_.directives[problem.index];
    Diagnostic diagnostic{problem.span.empty() ? directive.range()
                                               : onLine(directive.line, problem.span),
                          Severity::Error, "malformed-directive", problem.message};
    if (directive.kind == Directive::Kind::Underscore) {
      uint32_t column = directive.column + checks_.prefixOf(directive).size();
      diagnostic.fixes.push_back(
          {"Write `-`", {{onLine(directive.line, {column, column + 1}), "-"}}});
    }
    findings_.add({std::move(diagnostic), index_});
  }

  void addUnbound(const Link &link) {
    bool inDirective = link.use.pattern < checks_.firstImplicitNot();
    if (link.use.pattern >= checks_.firstPredefinition() ||
        (inDirective && checks_.directives[link.use.pattern].malformed) ||
        !seen_.insert(link.use).second)
      return;
    const Mention &mention = link.use.in(checks_);
    std::string_view name = checks_.pattern(link.use.pattern).nameOf(mention);
    Diagnostic diagnostic = findings_.at(locate(link.use));
    diagnostic.code = "undefined-variable";
    // An early FileCheck finds nothing for it, so a NOT holds and checks nothing.
    if (call_.flags().dialect->suffixes == CheckDialect::Suffixes::Early && inDirective &&
        checks_.directives[link.use.pattern].kind == Directive::Kind::Not)
      diagnostic.severity = Severity::Warning;
    diagnostic.message = fmt::format("{} is not defined", quote(name));
    if (link.reach == Link::Reach::NeverDefined) {
      if (inDirective && seen_.size() <= maxSuggestions)
        suggest(link.use, name, diagnostic);
    } else {
      diagnostic.message += link.reach == Link::Reach::InNot
                                ? ": a NOT defines it, and binds nothing when it holds"
                                : " in this block: `--enable-var-scope` drops it at each label";
      diagnostic.notes.push_back({locate(link.definition), "defined here"});
    }
    findings_.add({std::move(diagnostic), index_, {}, document_.calls().size() > 1}, name);
  }

  void suggest(Site use, std::string_view name, Diagnostic &diagnostic) const {
    VariableId variable = use.in(checks_).variable;
    NearestWord nearest(name);
    std::optional<Site> later;
    for (uint32_t index = checks_.firstPredefinition() + checks_.predefinitions.size();
         index-- > 0;) {
      const Pattern &pattern = checks_.pattern(index);
      bool isBefore = index < use.pattern || index >= checks_.firstPredefinition();
      for (uint32_t at = 0; at < pattern.mentions.size(); ++at) {
        const Mention &mention = pattern.mentions[at];
        if (!mention.defines())
          continue;
        if (mention.variable == namesake(variable) && isBefore) {
          diagnostic.message += fmt::format(
              "{}{}]]`",
              isNumeric(variable) ? " as a number; write `[[" : " as a string; write `[[#", name);
          return diagnostic.notes.push_back({locate({index, at}), "defined here"});
        }
        if (mention.variable == variable)
          later = {index, at};
        else if (isBefore && isNumeric(mention.variable) == isNumeric(variable))
          nearest.consider(pattern.nameOf(mention));
      }
    }
    if (later) {
      diagnostic.message += " yet";
      diagnostic.notes.push_back({locate(*later), "defined later, here"});
    } else if (std::string_view word = nearest.word(); !word.empty()) {
      diagnostic.message += fmt::format("; did you mean {}?", quote(word));
      diagnostic.fixes.push_back(
          {fmt::format("Use {}", quote(word)), {{diagnostic.range, std::string(word)}}});
    }
  }

  Location locate(Site site) const {
    return document_.locate(index_, site.pattern, site.in(checks_).name).value_or(call_.location);
  }

  const Document &document_;
  size_t index_;
  const Call &call_;
  const CheckFile &checks_;
  Findings &findings_;
  std::set<Site> seen_;
};

} // namespace

void findStaticErrors(const Document &document, size_t call, Findings &findings) {
  StaticErrors(document, call, findings).find();
}

} // namespace filecheck
