// Parses each distinct pattern once.
#pragma once

#include "core/syntax/pattern.h"
#include "core/syntax/pattern_parser.h"

#include <deque>
#include <map>
#include <mutex>

namespace filecheck {

/// It only grows, and what it has handed out never moves or changes. So readers need no lock, and
/// equal patterns have equal addresses across all the versions of a document.
class PatternPool {
public:
  struct Wildcard {
    regex::Regex regex;
    regex::Program program;
  };

  /// To be held while calling anything else.
  std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  const Pattern &pattern(std::string_view text, PatternMode mode);
  const Wildcard &wildcard(std::string_view source, bool ignoreCase,
                           regex::Flavor flavor = regex::Flavor::Posix);
  VariableId variable(std::string_view name, bool numeric);

  size_t patternCount() const { return patterns_.size(); }
  bool hasNumericVariables() const { return hasNumericVariables_; }
  /// Every `VariableId` so far is below this.
  uint32_t variableLimit() const { return 2 * static_cast<uint32_t>(names_.size()); }

private:
  using Key = std::pair<std::string_view, PatternMode>;
  struct KeyHash {
    size_t operator()(const Key &key) const { return StringHash()(key.first); }
  };

  std::mutex mutex_;
  PatternParser parser_;
  std::deque<Pattern> patterns_;
  std::unordered_map<Key, const Pattern *, KeyHash> byText_;
  std::map<std::pair<bool, regex::Flavor>, StringMap<Wildcard>>
      wildcards_; ///< By how they are read.
  StringMap<uint32_t> names_;
  bool hasNumericVariables_ = false;
};

/// Fills in the pieces, mentions and expressions.
void readPieces(Pattern &pattern, std::span<const SyntaxNode> nodes, PatternPool &pool);
/// Checks the regexes, and compiles the pieces into one program.
void compile(Pattern &pattern, PatternPool &pool);

} // namespace filecheck
