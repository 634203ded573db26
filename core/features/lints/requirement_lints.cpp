#include "core/features/lints/codes.h"
#include "core/features/lints/portability.h"
#include "core/features/lints/tool_needs.h"
#include "core/model/wording.h"

#include <fmt/format.h>
#include <set>

namespace filecheck::lints {
namespace {

class Requirements {
public:
  Requirements(const Text &text, const TestSetup &setup, std::vector<Diagnostic> &diagnostics)
      : text_(text), setup_(setup), diagnostics_(diagnostics) {}

  void lint() {
    if (setup_.suite.hasAssertsFeature() &&
        !setup_.conditionsMention({"assert", "debug", "stats"}) &&
        !setup_.suite.folderAsksFor("assert"))
      for (const ToolCommand &tool : setup_.tools)
        lintAssertions(tool);
    for (const NeededTarget &target : neededTargets(setup_, text_))
      lintBackEnd(target);
    // An early Clang generates every header.
    if (setup_.script->forEarlyLit)
      return;
    if (!isEnsured("ARM") && !isEnsured("AArch64"))
      lintHeaders({"ARM", "AArch64"}, {"arm_neon", "arm_fp16", "arm_bf16", "arm_sve", "arm_sme",
                                       "arm_mve", "arm_cde", "arm_neon_sve_bridge"});
    if (!isEnsured("RISCV"))
      lintHeaders({"RISCV"}, {"riscv_vector", "sifive_vector", "andes_vector"});
  }

private:
  void lintAssertions(const ToolCommand &tool) {
    if (const Word *flag = flagForAssertions(tool, text_))
      report(flag->value.firstRange(), code::fragileAsserts, "asserts",
             fmt::format("{} works only in a build with assertions",
                         quote(flag->text().substr(0, flag->text().find('=')))));
    else if (diesOfAssertion(tool, text_))
      report(tool.words.front().value.firstRange(), code::fragileAsserts, "asserts",
             "only a build with assertions stops with the message that is checked");
  }

  void lintBackEnd(const NeededTarget &target) {
    std::string_view backEnd = backEndOf(target.name);
    if (!backEnd.empty() && !isEnsured(backEnd) &&
        !setup_.suite.folderAsksFor(target.name.substr(0, target.name.find('-'))))
      report(target.culprit->value.firstRange(), code::fragileBackEnd,
             setup_.suite.featureOf(backEnd),
             fmt::format("this needs the {} back end, which a build may leave out", backEnd));
  }

  /// Clang's build generates `headers`, and only if it has one of `backEnds`.
  void lintHeaders(Words backEnds, Words headers) {
    auto compiler = std::ranges::find_if(setup_.tools, [&](const ToolCommand &tool) {
      return tool.name.starts_with("clang") && tool.reads("%s") &&
             isOneOf(backEndOf(tool.triple()), backEnds);
    });
    if (compiler == setup_.tools.end())
      return;
    std::string_view backEnd = backEndOf(compiler->triple());
    constexpr std::string_view opener = "#include ";
    for (size_t at = 0; (at = text_.bytes().find(opener, at)) != npos; at += opener.size()) {
      uint32_t number = text_.positionOf(at).line;
      std::string_view line = trim(text_.line(number));
      std::string_view name = leading(line.substr(line.find_first_of("<\"") + 1), isWordCharacter);
      if (line.starts_with(opener) && isOneOf(name, headers))
        report(text_.lineRange(number), code::fragileBackEnd, setup_.suite.featureOf(backEnd),
               fmt::format("only a build with the {} back end has `{}.h`", backEnd, name));
    }
  }

  bool isEnsured(std::string_view backEnd) const {
    std::string feature = setup_.suite.featureOf(backEnd);
    // A build has the back end of its default target.
    auto ensures = [&](const TestSetup::Feature &named) {
      return named.name == feature ||
             (named.keyword == Keyword::Requires &&
              (startsWithAny(named.name, {"target", "host"}) ||
               containsIgnoringCase(named.name, backEnd) || backEndOf(named.name) == backEnd));
    };
    return feature.empty() || std::ranges::any_of(setup_.features, ensures) ||
           setup_.suite.folderAsksFor(backEnd) || setup_.suite.folderAsksFor(feature) ||
           setup_.suite.folderPicksMachines();
  }

  void report(std::optional<Range> range, const char *code, const std::string &feature,
              std::string_view problem) {
    if (range && reported_.insert(feature).second)
      diagnostics_.push_back(
          {.range = *range,
           .severity = Severity::Warning,
           .code = code,
           .message = fmt::format("{}, but the test does not require `{}`", problem, feature),
           .fixes = {{fmt::format("Require `{}`", feature), {require(feature)}, true}}});
  }

  TextEdit require(std::string_view feature) const {
    for (const ScriptLine &line : setup_.script->lines)
      if (line.keyword == Keyword::Requires && !endsWithAny(trim(line.text), {"\\", ":", ","})) {
        Position end{line.start.line,
                     line.start.column + static_cast<uint32_t>(trim(line.text).size())};
        return {{end, end}, fmt::format(", {}", feature)};
      }
    return setup_.insertFirst(text_, fmt::format("REQUIRES: {}", feature));
  }

  const Text &text_;
  const TestSetup &setup_;
  std::vector<Diagnostic> &diagnostics_;
  std::set<std::string> reported_;
};

} // namespace

void lintRequirements(const Text &text, const TestSetup &setup,
                      std::vector<Diagnostic> &diagnostics) {
  // One more reason to fail does no harm to a test that always does.
  if (std::ranges::count(setup.script->expectedFailures, "*") == 0)
    Requirements(text, setup, diagnostics).lint();
}

} // namespace filecheck::lints
