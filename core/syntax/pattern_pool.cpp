#include "core/syntax/pattern_pool.h"

#include "core/syntax/pattern_compiler.h"

namespace filecheck {

const Pattern &PatternPool::pattern(std::string_view text, PatternMode mode) {
  if (auto found = byText_.find({text, mode}); found != byText_.end())
    return *found->second;

  Pattern &pattern = patterns_.emplace_back(Pattern{std::string(text), mode});
  bool hasBlocks = !mode.literal && (text.find("[[") != std::string_view::npos ||
                                     text.find("{{") != std::string_view::npos);
  if (hasBlocks)
    readPieces(pattern, parser_.parse(text), *this);
  else if (!text.empty())
    pattern.pieces.push_back({Piece::Kind::Text, {0, static_cast<uint32_t>(text.size())}});
  compile(pattern, *this);
  byText_.emplace(Key{pattern.text, mode}, &pattern);
  return pattern;
}

const PatternPool::Wildcard &PatternPool::wildcard(std::string_view source, bool ignoreCase) {
  StringMap<Wildcard> &known = ignoreCase ? caselessWildcards_ : wildcards_;
  if (auto found = known.find(source); found != known.end())
    return found->second;

  Wildcard &wildcard = known[std::string(source)];
  wildcard.regex = regex::parse(source, ignoreCase);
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
