#include "core/features/diagnostics/findings.h"

#include "core/features/diagnostics/explain.h"
#include "core/model/bindings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

// A failed definition can make FileCheck report a use in every later block. Past this many, they
// are information, so that one cause does not turn the file red.
constexpr size_t consequencesAsErrors = 10;

/// The failure in another trace of the same directive, or of the same text for an implicit NOT.
const Failure *counterpart(const Trace &other, const Search &search) {
  if (search.directive < other.checks->directives.size())
    return other.failureOfDirective(search.directive);
  auto found = std::ranges::find_if(other.failures, [&](const Failure &failure) {
    const Search &candidate = other.searches[failure.search];
    return candidate.directive == search.directive && candidate.match == search.match;
  });
  return found == other.failures.end() ? nullptr : &*found;
}

class FailureReporter {
public:
  FailureReporter(const Analysis &analysis, size_t call, Findings &findings)
      : document_(*analysis.document), call_(call), result_(analysis.results[call]),
        exact_(*result_.trace), recovered_(*result_.recovered), findings_(findings) {}

  void run() {
    for (const Failure &failure : recovered_.failures)
      addCause(failure);
    for (const Failure &failure : exact_.failures)
      if (!counterpart(recovered_, exact_.searches[failure.search]))
        addConsequence(failure);
  }

private:
  void addCause(const Failure &failure) {
    const Search &search = recovered_.searches[failure.search];
    bool onlyRecovered = !counterpart(exact_, search);
    Explanation explanation = explain(document_, call_, recovered_, failure);
    Diagnostic &diagnostic = explanation.diagnostic;
    uint32_t line = diagnostic.range.start.line;
    if (explanation.root) {
      auto [first, isNew] = roots_.try_emplace(*explanation.root, line);
      if (!isNew && onlyRecovered)
        return findings_.addNote(first->second, diagnostic.code,
                                 {{diagnostic.range}, "this use fails for the same reason"});
    }
    add(std::move(explanation), search, onlyRecovered);
  }

  // FileCheck reports this line, but it would pass if an earlier failure were mended.
  void addConsequence(const Failure &failure) {
    const Search &search = exact_.searches[failure.search];
    Explanation explanation = explain(document_, call_, exact_, failure);
    Diagnostic &diagnostic = explanation.diagnostic;
    if (const Failure *cause = causeOf(search)) {
      const Directive &directive = *recovered_.directiveOf(recovered_.searches[cause->search]);
      diagnostic.message += fmt::format(", because of the failure on line {}", directive.line + 1);
      diagnostic.notes = {{{directive.range()}, "this fails first"}};
    }
    if (++consequences_ > consequencesAsErrors)
      diagnostic.severity = Severity::Information;
    add(std::move(explanation), search, false);
  }

  /// The last failure up to the definition that a search lacks, or else up to the search.
  const Failure *causeOf(const Search &search) const {
    uint32_t upTo = search.directive;
    std::span<const std::string_view> values = exact_.valuesOf(search);
    uint32_t again = upTo < recovered_.lastSearch.size() ? recovered_.lastSearch[upTo] : none;
    for (size_t at = 0; again != none && at < values.size(); ++at) {
      std::string_view value = recovered_.valuesOf(recovered_.searches[again])[at];
      if (exact_.patternOf(search).mentions[at].role == Mention::Role::Use &&
          (!value.data() || value.data() != values[at].data()))
        upTo = std::min(upTo, definitionOf({search.directive, static_cast<uint32_t>(at)}));
    }
    const Failure *cause = nullptr;
    uint32_t latest = 0;
    for (const Failure &failure : recovered_.failures) {
      uint32_t directive = recovered_.searches[failure.search].directive;
      if (directive >= latest && directive <= upTo && directive < recovered_.lastSearch.size() &&
          exact_.failureOfDirective(directive))
        cause = &failure, latest = directive;
    }
    return cause;
  }

  uint32_t definitionOf(Site use) const {
    // Links are in directive order, but for NOTs, which come a little late.
    const std::vector<Link> &links = document_.bindings(call_).links;
    auto near =
        std::ranges::partition_point(links, [&](const Link &link) { return link.use < use; });
    if (near == links.end() || near->use != use)
      near = std::ranges::find(links, use, &Link::use);
    return near == links.end() ? none : near->definition.pattern;
  }

  void add(Explanation explanation, const Search &search, bool onlyRecovered) {
    Diagnostic &diagnostic = explanation.diagnostic;
    if (search.outcome == Outcome::Undefined && isKnownUndefined(search.directive))
      return;
    // One flag can hit in many places.
    std::string subject = exact_.directiveOf(search) ? "" : explanation.evidence;
    findings_.add({std::move(diagnostic), call_, std::move(explanation.evidence), true,
                   result_.input.caveat(), onlyRecovered},
                  subject);
  }

  bool isKnownUndefined(uint32_t pattern) {
    if (!document_.calls()[call_].flagsComplete)
      return false;
    if (!undefined_) {
      const Bindings &bindings = document_.bindings(call_);
      undefined_.emplace();
      for (uint32_t link : bindings.unbound)
        undefined_->push_back(bindings.links[link].use.pattern);
      std::ranges::sort(*undefined_);
    }
    return std::ranges::binary_search(*undefined_, pattern);
  }

  const Document &document_;
  size_t call_;
  const CallResult &result_;
  const Trace &exact_;
  const Trace &recovered_;
  Findings &findings_;
  std::map<std::pair<uint32_t, std::string>, uint32_t> roots_;
  std::optional<std::vector<uint32_t>> undefined_;
  size_t consequences_ = 0;
};

} // namespace

void findFailures(const Analysis &analysis, size_t index, Findings &findings) {
  const Call &call = analysis.document->calls()[index];
  const CallResult &result = analysis.results[index];
  auto addOnCall = [&](std::string code, std::string message) {
    Diagnostic diagnostic = findings.at(call.location);
    diagnostic.code = std::move(code);
    diagnostic.message = result.input.stale ? fmt::format("{} ({})", message, result.input.caveat())
                                            : std::move(message);
    findings.add({std::move(diagnostic), index});
  };
  if (!result.trace)
    return;
  if (call.negated && result.status) {
    if (result.status == 0)
      addOnCall("unexpected-match", "every check passes, but `not` expects FileCheck to fail");
  } else if (result.input.output->original().size() == 0 && !call.flags().allowEmpty) {
    addOnCall("empty-output", "FileCheck's input is empty, which needs `--allow-empty`");
  } else {
    FailureReporter(analysis, index, findings).run();
  }
}

} // namespace filecheck
