#include "core/features/lints/tool_needs.h"

#include "core/text/scanner.h"

namespace filecheck::lints {
namespace {

using ToolKind = ToolCommand::Kind;

bool keepsErrors(const ToolCommand &tool) {
  return std::ranges::any_of(tool.redirections, [](const Redirection &redirection) {
    return startsWithAny(redirection.operation, {"2>", "&>", ">&"}) &&
           redirection.target.text() != "/dev/null";
  });
}

bool readsStatistics(const ToolCommand &tool, const Text &text) {
  if (tool.flag({"info-output-file"}))
    return true;
  // Remarks go to standard error as well, and may be all that is checked.
  if (tool.flag({"pass-remarks", "pass-remarks-missed"}) &&
      !containsAny(text.bytes(), {" - Number", "Statistics"}))
    return false;
  return keepsErrors(tool);
}

/// Of the flags of LLVM's libraries, those that are defined or acted on under `#ifndef NDEBUG`.
bool isForDebugging(std::string_view word) {
  std::string_view name = flagName(word), value = word.substr(word.find('=') + 1);
  // Any build knows a combiner's rules by number.
  if (endsWithAny(name, {"-only-enable-rule", "-disable-rule"}))
    return value != word && std::ranges::any_of(value, isLower);
  return (name == "misched" && value == "shuffle") ||
         isOneOf(name, {"debug", "debug-counter", "stats-file", "misched-print-dags",
                        "stress-sched", "stress-ivchain", "ipt-expensive-asserts",
                        "attributor-seed-allow-list", "attributor-function-seed-allow-list"});
}

/// Whether it compiles the bitcode that it is given, for the target that this names.
bool optimisesAtLinkTime(const ToolCommand &tool) {
  return isOneOf(tool.name, {"llvm-lto2", "ld.lld", "ld64.lld", "lld", "lld-link", "wasm-ld"});
}

bool hasWord(const ToolCommand &tool, Words starts) {
  return std::ranges::any_of(tool.words,
                             [&](const Word &word) { return startsWithAny(word.text(), starts); });
}

bool compilesAssembly(const ToolCommand &tool, std::string_view path) {
  if (hasWord(tool, {"-x"}))
    return hasWord(tool, {"assembler", "-xassembler"});
  return tool.reads("%s") && endsWithAny(path, {".s", ".S"});
}

bool clangGeneratesCode(const ToolCommand &tool, std::string_view path) {
  if (tool.flag({"print-enabled-extensions", "print-supported-extensions", "print-supported-cpus"}))
    return true;
  // It may be meant to stop before the back end.
  if (tool.negated || tool.flag({"verify"}))
    return false;
  const Word *action =
      tool.flag({"S", "c", "emit-obj", "emit-codegen-only", "E", "fsyntax-only", "emit-llvm",
                 "emit-llvm-bc", "emit-llvm-only", "emit-pch", "emit-cir", "ast-dump", "analyze"});
  std::string_view name = action ? flagName(action->text()) : "";
  if (tool.kind == ToolKind::Frontend)
    return isOneOf(name, {"S", "emit-obj", "emit-codegen-only"});
  // Given assembly, `-S` only preprocesses.
  bool compiles = tool.name == "clang_cl"
                      ? std::ranges::count(tool.words, "/c", &Word::text) > 0 &&
                            !hasWord(tool, {"/E", "/P", "/Zs", "/clang:"})
                      : tool.kind == ToolKind::Driver &&
                            (name == "c" || (name == "S" && !compilesAssembly(tool, path)));
  return compiles && !hasWord(tool, {"-print-", "--print-"}) &&
         !tool.flag({"###", "emit-llvm", "emit-cir", "emit-ast", "E", "M", "MM", "fsyntax-only",
                     "flto", "fdriver-only", "ccc-print-phases", "ccc-print-bindings", "analyze",
                     "precompile", "arch", "emit-interface-stubs"});
}

/// Microsoft's `__asm { nop }` and `__asm nop`, which the back end parses. GNU's has parentheses.
bool hasAssemblyBlock(std::string_view source) {
  constexpr std::string_view keyword = "__asm";
  for (size_t at = 0; (at = source.find(keyword, at)) != npos;) {
    at += keyword.size();
    std::string_view rest = trim(source.substr(at, source.find('\n', at) - at));
    if (rest.empty() || rest.starts_with('{') ||
        (isBlank(source[at]) && !startsWithAny(rest, {"(", "_", "volatile", "goto", "inline"})))
      return true;
  }
  return false;
}

/// `aarch64` for a description of an object with `Machine: EM_AARCH64`, if it has no other.
std::string machineInInput(const Text &text) {
  std::string machine;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = trim(text.line(number));
    if (!line.starts_with("Machine:"))
      continue;
    std::string name(trailing(line, isWordCharacter));
    std::ranges::transform(name, name.begin(), toLower);
    for (std::string_view family : {"em_", "image_file_machine_"})
      if (name.starts_with(family))
        name.erase(0, family.size());
    if (name.empty() || (!machine.empty() && name != machine))
      return {};
    machine = name;
  }
  return machine;
}

bool disassembles(const ToolCommand &tool) {
  return tool.name == "llvm-objdump" && !tool.negated &&
         tool.flag({"d", "D", "dr", "disassemble", "disassemble-all", "disassemble-symbols"});
}

bool reachesBackEnd(const ToolCommand &tool, std::string_view path, const Text &text) {
  if (tool.kind == ToolKind::Llc || tool.kind == ToolKind::Assembler)
    // A target that does not exist gets the same answer as one that is not built.
    return !tool.flag({"help", "version"}) &&
           !(tool.negated && containsAny(text.bytes(), {"unable to get target", "invalid target '",
                                                        "No available targets"}));
  if (optimisesAtLinkTime(tool))
    return !tool.negated && !tool.flag({"thinlto-distributed-indexes"}) &&
           (tool.name != "llvm-lto2" || tool.flag({"r"}));
  if (tool.name == "llvm-reduce")
    return path.ends_with(".mir") && tool.reads("%s") && !tool.negated;
  if (tool.kind == ToolKind::Frontend && tool.flag({"fasm-blocks", "fms-extensions"}) &&
      !tool.flag({"E"}) && backEndOf(tool.triple()) == "X86" && hasAssemblyBlock(text.bytes()))
    return true;
  return disassembles(tool) || clangGeneratesCode(tool, path);
}

} // namespace

const Word *flagForAssertions(const ToolCommand &tool, const Text &text) {
  // To a linker or a driver, `-debug` and `-stats` mean something else.
  bool takesLlvmFlags = tool.kind == ToolKind::Llc || tool.kind == ToolKind::Assembler ||
                        tool.name == "opt" || endsWithAny(tool.name, {"-opt", "-translate"}) ||
                        tool.name.starts_with("llvm-lto");
  for (size_t at = 1; at < tool.words.size(); ++at) {
    const Word &word = tool.words[at];
    std::string_view name = flagName(word.text());
    bool isLlvms = takesLlvmFlags || flagName(tool.words[at - 1].text()) == "mllvm";
    bool printsStatistics = isLlvms ? isOneOf(name, {"stats", "mlir-pass-statistics"})
                                    : tool.kind == ToolKind::Frontend && name == "analyzer-stats";
    if ((name == "debug-only" &&
         (isLlvms || startsWithAny(tool.name, {"llvm-", "clang-", "mlir-"}))) ||
        (isLlvms && isForDebugging(word.text())) ||
        (printsStatistics && readsStatistics(tool, text)))
      return &word;
  }
  return nullptr;
}

bool diesOfAssertion(const ToolCommand &tool, const Text &text) {
  if (!tool.negated || !keepsErrors(tool) || (tool.kind == ToolKind::Other && tool.name != "opt"))
    return false;
  // After a directive's colon, since a remark may quote the crash that a test is there to prevent.
  for (std::string_view message : {": UNREACHABLE executed", ": Assertion `"})
    for (size_t at = 0; (at = text.bytes().find(message, at)) != npos; at += message.size())
      if (std::string_view word = trailing(text.bytes().substr(0, at), isPrefixCharacter);
          !word.empty() && std::ranges::none_of(word, isLower) && !word.ends_with("-NOT"))
        return true;
  return false;
}

std::vector<NeededTarget> neededTargets(const TestSetup &setup, const Text &text) {
  bool describesObject = std::ranges::any_of(setup.tools, [](const ToolCommand &tool) {
    return tool.name == "yaml2obj" && tool.reads("%s");
  });
  std::optional<std::string_view> inputTriple;
  std::vector<NeededTarget> targets;
  for (const ToolCommand &tool : setup.tools) {
    if (!reachesBackEnd(tool, setup.path, text))
      continue;
    const Word *program = &tool.words.front();
    if (const Word *flag = tool.flag({"march", "arch"});
        flag && !tool.name.starts_with("clang") && !optimisesAtLinkTime(tool)) {
      targets.push_back({std::string(tool.valueOf({"march", "arch"})), flag});
    } else if (const Word *triple = tool.flag({"triple", "mtriple", "target"})) {
      targets.push_back({std::string(tool.triple()), triple});
    } else if (disassembles(tool) && describesObject) {
      targets.push_back({machineInInput(text), program});
    } else if (optimisesAtLinkTime(tool) || tool.name == "llvm-reduce" ||
               (tool.kind == ToolKind::Llc && tool.reads("%s"))) {
      if (!inputTriple)
        inputTriple = tripleInInput(text);
      targets.push_back({std::string(*inputTriple), program});
    }
  }
  return targets;
}

} // namespace filecheck::lints
