#include "core/features/review/subject.h"

#include "core/edit/verifier.h"
#include "core/host/comments.h"
#include "core/ir/compiled_function.h"
#include "core/match/label_block.h"
#include "core/match/matcher.h"
#include "core/model/results.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/blanks.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <map>

namespace filecheck::reviewing {
namespace {

std::vector<const ir::Function *> compileAll(std::span<const SourceFunction> sources,
                                             const Text &output, const ir::FunctionIndex &index) {
  std::map<std::string_view, std::vector<const ir::Function *>> byName;
  for (const ir::Function &function : index.all())
    byName[function.name].push_back(&function);
  ir::Functions functions(output);
  std::vector<const ir::Function *> compiled;
  for (const SourceFunction &source : sources) {
    // Most keep their name, and `compiledFrom` reads every header.
    auto named = byName.find(source.names.front());
    if (named == byName.end())
      named = byName.find("_" + source.names.front());
    if (named != byName.end() && named->second.size() == source.namesakes) {
      compiled.push_back(named->second[source.ordinal]);
      continue;
    }
    std::vector<ir::Function> found = compiledFrom(source, functions);
    compiled.push_back(found.size() == 1 ? index.at(found.front().line) : nullptr);
  }
  // Overloads, and the branches of an `#if`, may all lead to one function.
  std::map<const ir::Function *, size_t> claims;
  for (const ir::Function *function : compiled)
    ++claims[function];
  for (const ir::Function *&function : compiled)
    function = claims[function] == 1 ? function : nullptr;
  return compiled;
}

bool hasWordStarting(std::string_view text, Words starts) {
  std::string word;
  for (size_t at = 0; at <= text.size(); ++at) {
    char c = at < text.size() ? text[at] : ' ';
    if (!word.empty() && (!isLetter(c) || (isUpper(c) && isLower(text[at - 1]))) && c != '\'') {
      if (startsWithAny(word + ' ', starts))
        return true;
      word.clear();
    }
    if (isLetter(c))
      word += toLower(c);
  }
  return false;
}

} // namespace

ReviewedCall::ReviewedCall(const Analysis &analysis, size_t call,
                           std::span<const SourceFunction> sources)
    : call(call), trace(*analysis.results[call].trace), directives(trace.checks->directives),
      output(trace.text()), functions(output), compiled(compileAll(sources, output, functions)) {
  for (uint32_t index = 0; index < directives.size(); ++index)
    for (const Search *search : finalSearches(trace, index))
      if (search->outcome == Outcome::Matched)
        for (uint32_t line = trace.lineOf(search->match.begin);
             line <= trace.lineOf(search->match.end); ++line)
          checkedLines_.push_back(line);
  std::ranges::sort(checkedLines_);
  sourceOfFunction_.assign(functions.all().size(), none);
  for (uint32_t source = 0; source < compiled.size(); ++source)
    if (compiled[source])
      sourceOfFunction_[compiled[source] - functions.all().data()] = source;
  findGroups();
}

void ReviewedCall::findGroups() {
  groupOfFunction_.assign(functions.all().size(), none);
  bool isOpen = false;
  for (uint32_t index = 0; index < directives.size(); ++index) {
    const Search *search = placeOf(index);
    bool goesOn = isOpen && (!search || lineOf(index) < groups.back().function->end);
    if (goesOn) {
      groups.back().directives.end = index + 1;
    } else if (search && directives[index].isOrdered()) {
      const ir::Function *opened = functions.openedBy(lineOf(index), trace.slice(search->match));
      isOpen = opened != nullptr;
      if (opened) {
        groupOfFunction_[opened - functions.all().data()] = groups.size();
        groups.push_back({opened, {index, index + 1}});
      }
    } else {
      isOpen = false;
    }
  }
}

const Search *ReviewedCall::placeOf(uint32_t directive) const {
  return filecheck::placeOf(trace, directive);
}

bool ReviewedCall::checksAnyOf(LineSpan lines) const {
  auto first = std::ranges::lower_bound(checkedLines_, lines.begin);
  return first != checkedLines_.end() && *first < lines.end;
}

const FunctionChecks *ReviewedCall::groupOf(uint32_t directive) const {
  auto group = std::ranges::partition_point(
      groups, [&](const FunctionChecks &group) { return group.directives.end <= directive; });
  return group != groups.end() && group->directives.begin <= directive ? &*group : nullptr;
}

const FunctionChecks *ReviewedCall::groupOf(const ir::Function *function) const {
  uint32_t group = function ? groupOfFunction_[function - functions.all().data()] : none;
  return group == none ? nullptr : &groups[group];
}

uint32_t ReviewedCall::sourceOf(const ir::Function *function) const {
  return function ? sourceOfFunction_[function - functions.all().data()] : none;
}

bool ReviewedCall::isOnlyCheck(uint32_t directive) const {
  const FunctionChecks *group = groupOf(directive);
  return group ? group->directives == DirectiveSpan{directive - 1, directive + 1}
               : directives.size() == 1;
}

size_t ReviewedCall::usesOf(std::string_view symbol) const {
  if (!uses_) {
    uses_.emplace();
    for (uint32_t number = 0; number < output.lineCount(); ++number)
      if (std::string_view line = output.line(number);
          contains(line, "@") && !startsWithAny(line, {"declare ", "define "}))
        for (const ir::Word &word : ir::wordsOf(line))
          if (word.sigil() == '@')
            ++(*uses_)[word.text];
  }
  auto found = uses_->find(symbol);
  return found == uses_->end() ? 0 : found->second;
}

bool ReviewedCall::mayMatch(DirectiveSpan span, std::string_view text, uint32_t from) const {
  constexpr uint32_t maxSteps = 64;
  constexpr uint32_t searchReach = 64 * 1024;
  PatternSearcher searcher(*trace.checks, text);
  std::map<VariableId, std::string_view> rebound;
  bool isOutput = text.data() == output.bytes().data();
  for (uint32_t index = span.begin; index < std::min(span.end, span.begin + maxSteps); ++index) {
    const Directive &directive = directives[index];
    if (!directive.isOrdered())
      continue;
    const Search &old = *placeOf(index);
    const std::vector<Mention> &mentions = directive.pattern->mentions;
    std::vector<std::string_view> values(trace.valuesOf(old).begin(), trace.valuesOf(old).end());
    for (size_t at = 0; at < mentions.size(); ++at)
      if (auto value = rebound.find(mentions[at].variable); value != rebound.end())
        values[at] = value->second;
    auto end =
        static_cast<uint32_t>(isOutput ? std::min(old.range.end, from + searchReach) : text.size());
    auto [outcome, match] = searcher.search(index, {std::min(from, end), end}, values);
    if (outcome != Outcome::Matched || match.begin < from ||
        (index > span.begin && !isOnRequiredLine(directive, text.substr(from, match.begin - from))))
      return false;
    if (isOutput && match == old.match && rebound.empty())
      return true;
    for (size_t at = 0; at < mentions.size(); ++at)
      if (mentions[at].defines() && values[at] != trace.valuesOf(old)[at])
        rebound[mentions[at].variable] = values[at];
      else if (mentions[at].defines())
        rebound.erase(mentions[at].variable);
    from = match.end;
  }
  return true;
}

OutputChange ReviewedCall::replacing(Span span, std::string text) const {
  return {call, {trace.originalRange(span), std::move(text)}};
}

OutputChange ReviewedCall::deleting(uint32_t line) const {
  bool isLast = line + 1 == output.lineCount();
  return {call,
          {isLast ? trace.output->original().lineRange(line) : Range{{line, 0}, {line + 1, 0}}}};
}

OutputNote ReviewedCall::note(Span span, std::string message) const {
  return {{call, trace.originalRange(span)}, std::move(message)};
}

Subject::Subject(const Analysis &analysis, const ReviewOptions &options)
    : analysis(analysis), document(*analysis.document), text(document.text()), options(options),
      sources(sourceFunctions(text)) {
  for (size_t call = 0; call < analysis.results.size(); ++call) {
    const CallResult &result = analysis.results[call];
    auto isTwin = [&](const auto &other) { return &other->trace == result.trace.get(); };
    if (canVouch(analysis, call) && result.status == 0 && std::ranges::none_of(calls, isTwin))
      calls.push_back(std::make_unique<ReviewedCall>(analysis, call, sources));
  }
}

bool Subject::wants(std::string_view code, uint32_t line) const {
  return !options.stop.stop_requested() && (!options.wants || options.wants(code, line));
}

uint32_t Subject::sourceAt(uint32_t line) const {
  auto next = std::ranges::upper_bound(sources, line, {}, &SourceFunction::line);
  return next != sources.begin() && line < next[-1].end ? next - 1 - sources.begin() : none;
}

size_t Subject::timesInCode(std::string_view word) const {
  if (!codeWords_) {
    codeWords_.emplace();
    for (uint32_t number = 0; number < text.lineCount(); ++number)
      if (std::string_view line = text.line(number);
          !startOf(line).inComment && !startsWithDirective(line.substr(startOf(line).column)))
        for (const ir::Word &own :
             ir::wordsOf(line.substr(0, trailingComment(line).value_or(line.size()))))
          ++(*codeWords_)[own.text];
  }
  auto found = codeWords_->find(word);
  return found == codeWords_->end() ? 0 : found->second;
}

bool Subject::remarksSay(uint32_t source, Words starts) const {
  auto say = [&](LineSpan lines) {
    for (uint32_t number = lines.begin; number < lines.end; ++number) {
      std::string_view line = text.line(number);
      LineStart start = startOf(line);
      std::string_view remark =
          line.substr(start.inComment ? start.column : trailingComment(line).value_or(line.size()));
      if (!startsWithDirective(remark) && hasWordStarting(remark, starts))
        return true;
    }
    return false;
  };
  // What a file says before its first function may be about all of them.
  return hasWordStarting(sources[source].names.front(), starts) ||
         say({source > 0 ? sources[source - 1].end : 0, sources[source].end}) ||
         say({0, std::min(sources.front().line, 32U)});
}

bool isBareReturn(std::string_view pattern) {
  return isOneOf(pattern,
                 {"ret", "ret i32", "ret ptr", "ret void", "retq", "retl", "return", "blr", "bx lr",
                  "s_endpgm", "br %r14", "jr $ra", "jrc $ra", "rts", "jumpr r31", "s_setpc_b64"});
}

bool survives(const Analysis &analysis, const OutputChange &change) {
  const std::shared_ptr<const CheckFile> &checks = analysis.document->sharedChecks(change.call);
  std::string bytes =
      applyEdits(analysis.results[change.call].input.output->original(), {&change.edit, 1});
  return (!bytes.empty() || checks->flags.allowEmpty) && !checks->refusal() &&
         match(checks, std::make_shared<Output>(std::move(bytes))).failures.empty();
}

std::string stillPasses(const Analysis &analysis, const OutputChange &change) {
  const auto &[start, end] = change.edit.range;
  std::string_view line = analysis.results[change.call].input.output->original().line(start.line);
  if (change.edit.newText.empty())
    return fmt::format("still passes if output line {} is deleted", start.line + 1);
  std::string changed = fmt::format("{}{}{}", line.substr(0, start.column), change.edit.newText,
                                    line.substr(end.column));
  return fmt::format("still passes if output line {} reads {}", start.line + 1,
                     quote(collapseBlanks(trim(changed))));
}

} // namespace filecheck::reviewing
