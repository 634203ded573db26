#include "core/features/lints/codes.h"
#include "core/features/lints/portability.h"
#include "core/model/wording.h"
#include "core/script/test_setup.h"

#include <fmt/format.h>
#include <set>

namespace filecheck::lints {
namespace {

using ToolKind = ToolCommand::Kind;

bool readsStatistics(const ToolCommand &tool, const Text &text) {
  if (tool.flag({"info-output-file"}))
    return true;
  // Remarks go to standard error as well, and may be all that is checked.
  if (tool.flag({"pass-remarks", "pass-remarks-missed"}) &&
      !containsAny(text.bytes(), {" - Number", "Statistics"}))
    return false;
  return std::ranges::any_of(tool.redirections, [](const Redirection &redirection) {
    return startsWithAny(redirection.operation, {"2>", "&>", ">&"}) &&
           redirection.target.text() != "/dev/null";
  });
}

/// A flag that a build without assertions rejects, or for which it prints nothing.
const Word *flagForAssertions(const ToolCommand &tool, const Text &text) {
  // To a linker or a driver, `-debug` and `-stats` mean something else.
  bool takesLlvmFlags = tool.kind == ToolKind::Llc || tool.kind == ToolKind::Assembler ||
                        tool.name == "opt" || endsWithAny(tool.name, {"-opt", "-translate"}) ||
                        tool.name.starts_with("llvm-lto");
  for (size_t at = 1; at < tool.words.size(); ++at) {
    std::string_view name = flagName(tool.words[at].text());
    bool isLlvms = takesLlvmFlags || flagName(tool.words[at - 1].text()) == "mllvm";
    if (name == "debug-only" && (isLlvms || tool.name.starts_with("llvm-") ||
                                 startsWithAny(tool.name, {"clang-", "mlir-"})))
      return &tool.words[at];
    if (!isLlvms)
      continue;
    if (isOneOf(name, {"debug", "debug-counter", "misched-print-dags", "stress-sched"}) ||
        (isOneOf(name, {"stats", "mlir-pass-statistics"}) && readsStatistics(tool, text)))
      return &tool.words[at];
  }
  return nullptr;
}

/// Whether it compiles the bitcode that it is given, for the target that this names.
bool optimisesAtLinkTime(const ToolCommand &tool) {
  return isOneOf(tool.name, {"llvm-lto2", "ld.lld", "ld64.lld", "lld", "lld-link", "wasm-ld"});
}

bool generatesCode(const ToolCommand &tool) {
  if (tool.kind == ToolKind::Llc || tool.kind == ToolKind::Assembler)
    return !tool.flag({"help", "version"});
  if (optimisesAtLinkTime(tool))
    return !tool.negated && !tool.flag({"thinlto-distributed-indexes"}) &&
           (tool.name != "llvm-lto2" || tool.flag({"r"}));
  if (tool.flag({"print-enabled-extensions", "print-supported-extensions", "print-supported-cpus"}))
    return true;
  // It may be meant to stop before the back end.
  auto onlyPrints = [](const Word &word) { return flagName(word.text()).starts_with("print-"); };
  if (tool.negated || tool.flag({"verify"}) ||
      (tool.kind == ToolKind::Driver && std::ranges::any_of(tool.words, onlyPrints)))
    return false;
  const Word *action =
      tool.flag({"S", "c", "emit-obj", "emit-codegen-only", "E", "fsyntax-only", "emit-llvm",
                 "emit-llvm-bc", "emit-llvm-only", "emit-pch", "emit-cir", "ast-dump", "analyze"});
  if (!action || !isOneOf(flagName(action->text()), {"S", "c", "emit-obj", "emit-codegen-only"}))
    return false;
  return tool.kind == ToolKind::Frontend ||
         (tool.kind == ToolKind::Driver &&
          !tool.flag({"###", "emit-llvm", "emit-cir", "emit-ast", "E", "M", "MM", "fsyntax-only",
                      "flto", "fdriver-only", "ccc-print-phases", "ccc-print-bindings", "analyze",
                      "precompile", "arch", "emit-interface-stubs"}));
}

class Requirements {
public:
  Requirements(const Text &text, const TestSetup &setup, std::vector<Diagnostic> &diagnostics)
      : text_(text), setup_(setup), diagnostics_(diagnostics) {}

  void lint() {
    for (const ToolCommand &tool : setup_.tools) {
      lintAssertions(tool);
      lintBackEnd(tool);
    }
    // An early Clang generates every header.
    if (!setup_.script->forEarlyLit)
      lintHeaders();
  }

private:
  void lintAssertions(const ToolCommand &tool) {
    const Word *flag = flagForAssertions(tool, text_);
    if (!flag || !setup_.suite.hasAssertsFeature() ||
        setup_.conditionsMention({"assert", "debug", "stats"}) ||
        setup_.suite.folderAsksFor("assert"))
      return;
    report(flag->value.firstRange(), code::fragileAsserts, "asserts",
           fmt::format("{} works only in a build with assertions",
                       quote(flag->text().substr(0, flag->text().find('=')))));
  }

  void lintBackEnd(const ToolCommand &tool) {
    bool parsesAssembly = tool.kind == ToolKind::Frontend && tool.flag({"fasm-blocks"}) &&
                          !tool.flag({"E"}) && backEndOf(tool.triple()) == "X86" &&
                          contains(text_.bytes(), "__asm ");
    if (!generatesCode(tool) && !parsesAssembly)
      return;
    std::string_view target = tool.triple();
    const Word *culprit = tool.flag({"triple", "mtriple", "target"});
    bool isClang = tool.name.starts_with("clang");
    if (const Word *architecture = tool.flag({"march", "arch"});
        architecture && !isClang && !optimisesAtLinkTime(tool)) {
      target = tool.valueOf({"march", "arch"});
      culprit = architecture;
    }
    if (!culprit &&
        (optimisesAtLinkTime(tool) || (tool.kind == ToolKind::Llc && tool.reads("%s")))) {
      if (!tripleInInput_)
        tripleInInput_ = tripleInInput(text_);
      target = *tripleInInput_;
      culprit = &tool.words.front();
    }
    std::string_view backEnd = backEndOf(target);
    if (!backEnd.empty() && !isEnsured(backEnd) &&
        !setup_.suite.folderAsksFor(target.substr(0, target.find('-'))))
      report(culprit->value.firstRange(), code::fragileBackEnd, setup_.suite.featureOf(backEnd),
             fmt::format("this needs the {} back end, which a build may leave out", backEnd));
  }

  /// Clang's build generates some headers, and only for the back ends that it has.
  void lintHeaders() {
    std::string_view backEnd;
    for (const ToolCommand &tool : setup_.tools)
      if (backEnd.empty() && tool.name.starts_with("clang") && tool.reads("%s"))
        backEnd = backEndOf(tool.triple());
    bool isArm = isOneOf(backEnd, {"ARM", "AArch64"});
    if (isArm ? isEnsured("ARM") || isEnsured("AArch64") : backEnd != "RISCV" || isEnsured(backEnd))
      return;
    constexpr std::string_view opener = "#include <";
    for (size_t at = 0; (at = text_.bytes().find(opener, at)) != npos;) {
      Position start = text_.positionOf(at += opener.size());
      std::string_view name = leading(text_.bytes().substr(at), isWordCharacter);
      if (trim(text_.line(start.line)).starts_with(opener) &&
          (isArm ? isOneOf(name, {"arm_neon", "arm_fp16", "arm_bf16", "arm_sve", "arm_sme",
                                  "arm_mve", "arm_cde", "arm_neon_sve_bridge"})
                 : isOneOf(name, {"riscv_vector", "sifive_vector", "andes_vector"})))
        report(text_.lineRange(start.line), code::fragileBackEnd, setup_.suite.featureOf(backEnd),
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
           setup_.suite.folderDependsOnMachine();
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
  std::optional<std::string_view> tripleInInput_;
  std::set<std::string> reported_;
};

} // namespace

void lintRequirements(const Text &text, const TestSetup &setup,
                      std::vector<Diagnostic> &diagnostics) {
  Requirements(text, setup, diagnostics).lint();
}

} // namespace filecheck::lints
