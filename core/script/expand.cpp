#include "core/script/expand.h"

#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Definitions that use each other can grow without bound. These are far above any real test.
constexpr size_t maxCommandSize = 1 << 20;
constexpr size_t maxScriptSize = 8 << 20;
constexpr size_t maxScannedBytes = 1 << 29;
constexpr int maxIfDepth = 100;

constexpr std::string_view hiddenPercent = "#_PERCENT_#";

struct Fault {
  std::string message;
};

class BranchResolver : Scanner {
public:
  BranchResolver(const Spelled &command, const ConditionTest &holds)
      : Scanner(command.text()), command_(command), holds_(holds) {}

  /// Reads up to the end of the command or, within a branch, past its `%}`.
  Spelled resolve(int depth = 0) {
    if (depth > maxIfDepth)
      throw Fault{fmt::format("`%if` is nested more than {} deep", maxIfDepth)};
    Spelled result;
    while (true) {
      size_t next = std::min(text_.find('%', at_), text_.size());
      result.append(command_, at_, next);
      at_ = next;
      if (at_ == text_.size() && depth > 0)
        throw Fault{"a branch of `%if` lacks its `%}`"};
      if (at_ == text_.size() || (depth > 0 && accept("%}")))
        return result;
      if (accept("%if ")) {
        result.append(choose(depth + 1));
      } else {
        result.append(command_, at_, at_ + 1);
        ++at_;
      }
    }
  }

private:
  bool acceptAfterBlanks(std::string_view token) {
    size_t next = std::min(text_.find_first_not_of(" \t", at_), text_.size());
    if (!text_.substr(next).starts_with(token))
      return false;
    at_ = next + token.size();
    return true;
  }

  Spelled choose(int depth) {
    size_t open = text_.find("%{", at_);
    if (open == std::string::npos)
      throw Fault{"`%if` lacks its `%{`"};
    std::string_view condition = trim(text_.substr(at_, open - at_));
    std::optional<bool> holds = holds_(condition);
    if (!holds)
      throw Fault{fmt::format("`{}` is not an expression of features", condition)};
    at_ = open + 2;
    Spelled first = resolve(depth), second;
    if (acceptAfterBlanks("%else")) {
      if (!acceptAfterBlanks("%{"))
        throw Fault{"`%else` lacks its `%{`"};
      second = resolve(depth);
    }
    return *holds ? first : second;
  }

  const Spelled &command_;
  const ConditionTest &holds_;
};

class Expander {
public:
  Expander(std::vector<Substitution> table, const ConditionTest &holds)
      : table_(std::move(table)), holds_(holds) {
    for (Substitution &entry : table_)
      entry.value = hidden(std::move(entry.value));
  }

  void define(const Step &step) {
    spend(table_.size() * step.name.size());
    auto known = std::ranges::find(table_, step.name, &Substitution::key);
    bool existed = known != table_.end();
    if (existed)
      known->value = hidden(step.text);
    else
      table_.insert(table_.begin(), {step.name, hidden(step.text)});
    if (existed && step.keyword == Keyword::Define)
      throw Fault{fmt::format("`{}` is already defined; use `REDEFINE:`", step.name)};
    if (!existed && step.keyword == Keyword::Redefine)
      throw Fault{fmt::format("`{}` is not defined yet; use `DEFINE:`", step.name)};
  }

  Spelled expand(const Spelled &written) {
    Spelled command = hidden(written);
    if (command.text().find("%if ") != std::string::npos)
      command = BranchResolver(command, holds_).resolve();
    for (const Substitution &entry : table_)
      apply(entry, command);
    command.replace(hiddenPercent, Spelled("%"));
    produced_ += command.size();
    if (produced_ > maxScriptSize)
      throw Fault{fmt::format("the commands expand to more than {} MB", maxScriptSize >> 20)};
    return command.trimmed();
  }

  bool exhausted() const { return scanned_ > maxScannedBytes || produced_ > maxScriptSize; }

private:
  static Spelled hidden(Spelled text) {
    text.replace("%%", Spelled(hiddenPercent));
    return text;
  }

  void spend(size_t bytes) {
    scanned_ += bytes;
    if (exhausted())
      throw Fault{"the script is too large to expand"};
  }

  void apply(const Substitution &entry, Spelled &command) {
    constexpr size_t costOfSearch = 64, costOfCopy = 16;
    spend(costOfSearch + command.size());
    const std::string &text = command.text();
    Spelled result;
    size_t copied = 0;
    for (size_t at = 0; (at = text.find(entry.key, at)) != std::string::npos;) {
      size_t begin = at;
      at += entry.key.size();
      if (entry.wholeWord && isWordCharacter(entry.key.back()) && isWordCharacter(text[at]))
        continue;
      result.append(command, copied, begin);
      result.append(entry.value);
      copied = at;
      if (result.size() > maxCommandSize) {
        produced_ += result.size();
        throw Fault{fmt::format("this command expands to more than {} MB", maxCommandSize >> 20)};
      }
    }
    if (copied == 0)
      return;
    result.append(command, copied);
    spend(costOfCopy * result.size());
    command = std::move(result);
  }

  std::vector<Substitution> table_;
  const ConditionTest &holds_;
  size_t scanned_ = 0;
  size_t produced_ = 0;
};

} // namespace

Expansion expandScript(const Script &script, std::vector<Substitution> table,
                       const ConditionTest &holds) {
  Expansion result;
  Expander expander(std::move(table), holds);
  for (const Step &step : script.steps) {
    if (step.keyword == Keyword::Run)
      result.commands.emplace_back();
    if (expander.exhausted())
      continue;
    try {
      if (step.keyword == Keyword::Run)
        result.commands.back() = expander.expand(step.text);
      else if (!step.name.empty())
        expander.define(step);
    } catch (Fault &fault) {
      result.errors.push_back({step.range, std::move(fault.message)});
    }
  }
  return result;
}

} // namespace filecheck
