#include "core/script/tool_commands.h"

#include "core/script/condition.h"
#include "core/script/expand.h"
#include "core/script/paths.h"

#include <utility>

namespace filecheck {
namespace {

std::string_view toolNameOf(std::string_view program) {
  std::string_view name = baseName(program);
  name.remove_prefix(name.starts_with('%'));
  size_t stem = name.size() - trailing(name, isDigit).size();
  return stem < name.size() && name.substr(0, stem).ends_with('-') ? name.substr(0, stem - 1)
                                                                   : name;
}

ToolCommand::Kind toolKindOf(const ToolCommand &tool) {
  using enum ToolCommand::Kind;
  if (isOneOf(tool.name, {"llc", "llc_dwarf"}))
    return Llc;
  if (isOneOf(tool.name, {"llvm-mc", "llvm-mca"}))
    return Assembler;
  if (isOneOf(tool.name, {"clang_cc1", "clang_analyze_cc1"}))
    return Frontend;
  if (!isOneOf(tool.name, {"clang", "clang++", "clangxx", "clang_cpp"}) ||
      isOneOf(tool.valueOf({"driver-mode"}), {"cl", "dxc", "flang"}))
    return Other;
  return tool.flag({"cc1as"}) ? Assembler : tool.flag({"cc1"}) ? Frontend : Driver;
}

} // namespace

std::string_view flagName(std::string_view word) {
  if (!word.starts_with('-'))
    return {};
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  return word.substr(0, word.find('='));
}

const Word *ToolCommand::flag(Words names) const {
  for (size_t at = words.size(); --at > 0;)
    if (isOneOf(flagName(words[at].text()), names))
      return &words[at];
  return nullptr;
}

std::string_view ToolCommand::valueOf(Words names) const {
  const Word *word = flag(names);
  if (!word)
    return {};
  if (size_t equals = word->text().find('='); equals != npos)
    return std::string_view(word->text()).substr(equals + 1);
  return word == &words.back() ? std::string_view() : word[1].text();
}

bool ToolCommand::reads(std::string_view path) const {
  return std::ranges::count(words, path, &Word::text) > 0 ||
         std::ranges::any_of(redirections, [&](const Redirection &redirection) {
           return redirection.operation == "<" && redirection.target.text() == path;
         });
}

std::string_view ToolCommand::triple() const { return valueOf({"triple", "mtriple", "target"}); }

bool ToolCommand::leavesValueNamesToBuild() const {
  return kind == Kind::Driver && flag({"emit-llvm"}) &&
         !flag({"fdiscard-value-names", "fno-discard-value-names", "###"});
}

std::vector<ToolCommand> toolCommandsOf(const Spelled &command, Dialect dialect, uint32_t number) {
  std::vector<ToolCommand> tools;
  for (Stage &stage : parseShell(command, dialect)) {
    Invocation invocation = invocationOf(stage);
    if (invocation.program == stage.words.size())
      continue;
    stage.words.erase(stage.words.begin(), stage.words.begin() + invocation.program);
    ToolCommand tool{.number = number,
                     .name = std::string(toolNameOf(stage.words.front().text())),
                     .negated = invocation.negated,
                     .words = std::move(stage.words),
                     .redirections = std::move(stage.redirections)};
    tool.kind = toolKindOf(tool);
    tools.push_back(std::move(tool));
  }
  return tools;
}

std::vector<ToolCommand> toolCommandsOf(const Script &script) {
  Expansion expansion = expandScript(
      script, {}, [](std::string_view condition) { return evaluateCondition(condition, {}); });
  std::vector<ToolCommand> tools;
  for (uint32_t number = 0; number < expansion.commands.size(); ++number)
    std::ranges::move(toolCommandsOf(expansion.commands[number], Dialect::Bash, number),
                      std::back_inserter(tools));
  return tools;
}

std::string_view backEndOf(std::string_view triple) {
  // By the start of the architecture. The first that fits decides.
  constexpr std::pair<std::string_view, std::string_view> backEnds[] = {
      {"aarch64", "AArch64"}, {"arm64", "AArch64"},   {"arm", "ARM"},
      {"thumb", "ARM"},       {"amdgcn", "AMDGPU"},   {"amdgpu", "AMDGPU"},
      {"r600", "AMDGPU"},     {"avr", "AVR"},         {"bpf", "BPF"},
      {"csky", "CSKY"},       {"dxil", "DirectX"},    {"directx", "DirectX"},
      {"hexagon", "Hexagon"}, {"lanai", "Lanai"},     {"loongarch", "LoongArch"},
      {"m68k", "M68k"},       {"mips", "Mips"},       {"msp430", "MSP430"},
      {"nvptx", "NVPTX"},     {"powerpc", "PowerPC"}, {"ppc", "PowerPC"},
      {"riscv", "RISCV"},     {"sparc", "Sparc"},     {"spirv", "SPIRV"},
      {"s390x", "SystemZ"},   {"systemz", "SystemZ"}, {"wasm", "WebAssembly"},
      {"x86", "X86"},         {"amd64", "X86"},       {"webassembly", "WebAssembly"},
      {"i386", "X86"},        {"i486", "X86"},        {"i586", "X86"},
      {"i686", "X86"},        {"xcore", "XCore"},     {"xtensa", "Xtensa"}};
  for (auto [architecture, backEnd] : backEnds)
    if (triple.starts_with(architecture))
      return backEnd;
  return triple.substr(0, triple.find('-')) == "ve" ? "VE" : "";
}

std::string_view tripleInInput(const Text &text) {
  constexpr std::string_view opener = "target triple";
  std::string_view bytes = text.bytes();
  for (size_t at = 0; (at = bytes.find(opener, at)) != npos; at += opener.size()) {
    std::string_view line = trim(text.line(text.positionOf(at).line));
    if (size_t quote = line.find('"'); line.starts_with(opener) && quote != npos)
      return line.substr(quote + 1, line.find('"', quote + 1) - quote - 1);
  }
  return {};
}

} // namespace filecheck
