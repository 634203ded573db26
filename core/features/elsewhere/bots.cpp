#include "core/features/elsewhere/bots.h"

#include "core/script/condition.h"
#include "core/script/expand.h"
#include "core/text/scanner.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr Bot bots[] = {
    {"i686-unknown-linux-gnu", "32 bits", "linux", "target-x86 target-byteorder-little-endian"},
    {"x86_64-pc-windows-msvc", "Windows", "windows",
     "target-x86_64 target-byteorder-little-endian llvm-64-bits clang-target-64-bits"},
    {"x86_64-apple-darwin", "macOS", "darwin",
     "target-x86_64 x86_64-apple target-byteorder-little-endian llvm-64-bits clang-target-64-bits "
     "LP64"},
    {"aarch64-unknown-linux-gnu", "an unsigned `char`", "linux",
     "target-aarch64 target-byteorder-little-endian llvm-64-bits clang-target-64-bits LP64"},
    {"s390x-unknown-linux-gnu", "big-endian", "linux",
     "target-byteorder-big-endian llvm-64-bits clang-target-64-bits LP64"}};

/// Whether a feature of this machine may not hold on a bot, unless `Bot` says so.
bool describesMachine(std::string_view feature, const Bot &bot) {
  if (bot.system == "windows" &&
      isOneOf(feature, {"shell", "symlinks", "dev-fd-fs", "can-execute"}))
    return true;
  return !feature.ends_with(registeredTarget) &&
         containsAny(feature, {"target", "host", "system-", "64-", "LP64", "linux"});
}

std::vector<std::string> featuresOn(const Bot &bot, std::span<const std::string> here) {
  std::vector<std::string> features{fmt::format("target={}", bot.triple),
                                    fmt::format("host={}", bot.triple),
                                    fmt::format("system-{}", bot.system)};
  for (std::string_view feature : split(bot.features, ' '))
    features.emplace_back(feature);
  std::ranges::copy_if(here, std::back_inserter(features),
                       [&](const std::string &feature) { return !describesMachine(feature, bot); });
  return features;
}

bool runsAlike(const Script &script, std::span<const std::string> here,
               std::span<const std::string> there) {
  bool alike = true;
  auto compare = [&](std::string_view condition) {
    std::optional<bool> holds = evaluateCondition(condition, here);
    alike &= holds == evaluateCondition(condition, there);
    return holds;
  };
  for (const auto *conditions : {&script.required, &script.unsupported, &script.expectedFailures})
    std::ranges::for_each(*conditions, compare);
  if (script.mentions("%if "))
    expandScript(script, {}, compare);
  return alike;
}

} // namespace

std::vector<Bot> botsThatRun(const TestSetup &setup, std::span<const std::string> features) {
  std::vector<Bot> found;
  for (const Bot &bot : bots)
    if (!setup.suite.folderMayRuleOut(bot.triple) &&
        runsAlike(*setup.script, features, featuresOn(bot, features)))
      found.push_back(bot);
  return found;
}

bool usesDefaultTarget(const ToolCommand &tool, std::string_view path, const Text &text) {
  if (tool.kind == ToolCommand::Kind::Other || !tool.triple().empty())
    return false;
  // Any other input may name a target.
  return tool.kind != ToolCommand::Kind::Llc || (tool.reads(path) && tripleInInput(text).empty());
}

bool takesAnyTarget(const ToolCommand &tool) {
  return tool.kind != ToolCommand::Kind::Other || containsIgnoringCase(tool.name, "FileCheck") ||
         isOneOf(tool.name, {"cat",
                             "cd",
                             "cmp",
                             "count",
                             "cp",
                             "diff",
                             "echo",
                             "grep",
                             "head",
                             "llvm-as",
                             "llvm-bcanalyzer",
                             "llvm-dis",
                             "llvm-dwarfdump",
                             "llvm-nm",
                             "llvm-objcopy",
                             "llvm-objdump",
                             "llvm-profdata",
                             "llvm-readelf",
                             "llvm-readobj",
                             "ls",
                             "mkdir",
                             "mv",
                             "opt",
                             "rm",
                             "sed",
                             "sort",
                             "split-file",
                             "tail",
                             "tee",
                             "touch",
                             "tr",
                             "true",
                             "wc"});
}

std::string targetFlag(const ToolCommand &tool, std::string_view triple) {
  if (tool.kind == ToolCommand::Kind::Driver)
    return fmt::format(" --target={}", triple);
  bool isCodeGenerator = tool.kind == ToolCommand::Kind::Llc || tool.name == "llvm-mca";
  return fmt::format(" {}{}", isCodeGenerator ? "-mtriple=" : "-triple ", triple);
}

} // namespace filecheck
