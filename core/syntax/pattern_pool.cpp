#include "core/syntax/pattern_pool.h"

#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

/// `text` with another byte for the first of each `[[` that the dialect takes as text.
std::string withOnlyBlocks(std::string_view text, CheckDialect::Blocks blocks) {
  std::string masked(text);
  for (size_t at = 0; at < text.size(); ++at) {
    std::string_view rest = text.substr(at);
    if (rest.starts_with("{{"))
      at = std::min(text.find("}}", at + 2), text.size()) + 1;
    if (!rest.starts_with("[["))
      continue;
    rest.remove_prefix(rest.starts_with("[[$") ? 3 : 2);
    bool isNamed = !rest.empty() && (isLetter(rest[0]) || rest[0] == '_' || rest[0] == '#');
    if (blocks == CheckDialect::Blocks::Named ? !isNamed : !rest.starts_with("# @LINE")) {
      masked[at] = '_';
      continue;
    }
    // A capture's regex may have `[[` of its own.
    for (int depth = 1; depth > 0 && ++at < text.size();) {
      depth += (text[at] == '[') - (text[at] == ']');
      at += text[at] == '\\';
    }
  }
  return masked;
}

} // namespace

const Pattern &PatternPool::pattern(std::string_view text, PatternMode mode) {
  if (auto found = byText_.find({text, mode}); found != byText_.end())
    return *found->second;

  Pattern &pattern = patterns_.emplace_back(Pattern{std::string(text), mode});
  bool hasBlocks = !mode.literal && (text.find("[[") != std::string_view::npos ||
                                     text.find("{{") != std::string_view::npos);
  if (hasBlocks && mode.dialect->blocks == CheckDialect::Blocks::All)
    readPieces(pattern, parser_.parse(text), *this);
  else if (hasBlocks)
    readPieces(pattern, parser_.parse(withOnlyBlocks(text, mode.dialect->blocks)), *this);
  else if (!text.empty())
    pattern.pieces.push_back({Piece::Kind::Text, {0, static_cast<uint32_t>(text.size())}});
  compile(pattern, *this);
  byText_.emplace(Key{pattern.text, mode}, &pattern);
  return pattern;
}

const PatternPool::Wildcard &PatternPool::wildcard(std::string_view source, bool ignoreCase,
                                                   regex::Flavor flavor) {
  StringMap<Wildcard> &known = wildcards_[{ignoreCase, flavor}];
  if (auto found = known.find(source); found != known.end())
    return found->second;

  Wildcard &wildcard = known[std::string(source)];
  wildcard.regex = regex::parse(source, ignoreCase, flavor);
  regex::ProgramBuilder builder(ignoreCase, 0);
  builder.addRegex(wildcard.regex);
  wildcard.program = builder.finish();
  return wildcard;
}

VariableId PatternPool::variable(std::string_view name, bool numeric) {
  hasNumericVariables_ |= numeric;
  auto found = names_.find(name);
  if (found == names_.end())
    found = names_.emplace(name, variableLimit()).first;
  return found->second + numeric;
}

} // namespace filecheck
