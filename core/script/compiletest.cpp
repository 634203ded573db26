#include "core/script/compiletest.h"

#include "core/script/shell.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace filecheck::compiletest {
namespace {

/// `name: value`, or `name` and a remark.
struct Directive {
  std::string_view name, value;

  explicit Directive(std::string_view text) : name(text.substr(0, text.find_first_of(": \t"))) {
    if (text.substr(name.size()).starts_with(':'))
      value = trim(text.substr(name.size() + 1));
  }
};

std::vector<std::string_view> valuesOf(const HeaderCall &call, Words names) {
  std::vector<std::string_view> values;
  for (const std::string &text : call.directives)
    if (Directive directive(text); isOneOf(directive.name, names))
      values.push_back(directive.value);
  return values;
}

std::string asWord(std::string_view text) {
  Spelled word(shellQuoted(text));
  word.replace("%", Spelled("%%"));
  return word.text();
}

/// What follows the last `/tests/`.
std::string_view pathInTests(std::string_view path) {
  constexpr std::string_view folder = "/tests/";
  size_t at = path.rfind(folder);
  return at == npos ? "" : path.substr(at + folder.size());
}

int majorOf(std::string_view version) {
  return decimal<uint8_t>(leading(trim(version), isDigit)).value_or(0);
}

std::string conditionOf(const Directive &directive) {
  auto [name, value] = directive;
  if (name == "min-llvm-version")
    return fmt::format("llvm-{}-or-later", majorOf(value));
  if (name == "max-llvm-major-version")
    return fmt::format("!llvm-{}-or-later", majorOf(value) + 1);
  if (isOneOf(name, {"exact-llvm-major-version", "ignore-llvm-version"}))
    return fmt::format("{}(llvm-{}-or-later && !llvm-{}-or-later)", name[0] == 'i' ? "!" : "",
                       majorOf(value), majorOf(value.substr(value.find('-') + 1)) + 1);
  if (isOneOf(name, {"needs-backends", "ignore-backends"}))
    return contains(value, "llvm") == (name[0] == 'n') ? "" : "other-backend";
  // We build neither the crates of `auxiliary` folders nor what only a linker writes.
  if (startsWithAny(name, {"aux-", "proc-macro"}))
    return "auxiliary-crates";
  if (name == "assembly-output" && value != "emit-asm")
    return std::string(value);
  if (name.starts_with("only-"))
    return std::string(name.substr(name.find('-') + 1));
  if (name.starts_with("ignore-"))
    return fmt::format("!{}", name.substr(name.find('-') + 1));
  return std::string(name.starts_with("needs-") ? name : "");
}

/// The value of the line `key=value` or `key: value`, for each such line.
std::vector<std::string> valuesIn(std::string_view lines, std::string_view key) {
  std::vector<std::string> values;
  for (std::string_view line : split(lines, '\n'))
    if (line.starts_with(key))
      std::erase(values.emplace_back(line.substr(key.size())), '"');
  return values;
}

} // namespace

bool isInSuite(std::string_view path) {
  return startsWithAny(pathInTests(path),
                       {"codegen/", "codegen-llvm/", "assembly/", "assembly-llvm/"});
}

bool checksCodegen(std::string_view path, const Text &text) {
  return !contains(path, "/auxiliary/") &&
         !containsAny(text.bytes(), {"// EMIT_MIR", "test-mir-pass"}) &&
         !startsWithAny(pathInTests(path),
                        {"mir-opt/", "ui/", "ui-", "run-make", "coverage", "debuginfo/",
                         "incremental/", "codegen-units/", "rustdoc", "pretty/"});
}

std::vector<std::string> impliedFlags(const HeaderCall &call) {
  std::vector<std::string> flags;
  // Of a range of editions, the first is tested.
  if (auto editions = valuesOf(call, {"edition"}); !editions.empty())
    flags.push_back(fmt::format("--edition={}", leading(editions.back(), isAlphanumeric)));
  if (std::string name = call.revision.text(); !name.empty()) {
    std::ranges::transform(name, name.begin(), [](char c) { return c == '-' ? '_' : toLower(c); });
    flags.push_back("--cfg=" + name);
  }
  return flags;
}

std::string producerOf(const HeaderCall &call, std::string_view path) {
  // The tests use unstable features, which this lets a released compiler accept.
  std::string rustc = "env RUSTC_BOOTSTRAP=1";
  for (std::string_view variable : valuesOf(call, {"rustc-env"}))
    if (contains(variable, "=") && !variable.starts_with('-'))
      rustc += ' ' + asWord(variable);
  // As a flag, a lint that an older compiler lacks would be an error.
  rustc += " rustc -O -Cdebug-assertions=no -Aunused %{source-order}"
           " '-Zcrate-attr=allow(unknown_lints,internal_features)'";
  if (valuesOf(call, {"no-prefer-dynamic"}).empty())
    rustc += " -Cprefer-dynamic";
  rustc += " %{compile-flags}";

  std::string folder = fmt::format("%t/{}", call.revision.empty() ? "out" : call.revision.text());
  std::string command = fmt::format("mkdir -p {} && ", folder);
  if (!valuesOf(call, {"add-minicore", "add-core-stubs"}).empty()) {
    std::string tests = "%S";
    for (char c : pathInTests(path))
      tests += c == '/' ? "/.." : "";
    rustc += " -Cpanic=abort -Cforce-unwind-tables=yes";
    command += rustc;
    for (std::string_view flags :
         valuesOf(call, {"minicore-compile-flags", "core-stubs-compile-flags"}))
      for (const std::string &flag : splitOptions(flags))
        command += ' ' + asWord(flag);
    command += fmt::format(" --crate-type=rlib {}/auxiliary/minicore.rs -o {}/libminicore.rlib && ",
                           tests, folder);
    rustc += fmt::format(" --extern minicore={}/libminicore.rlib", folder);
  }
  bool assembly = !valuesOf(call, {"assembly-output"}).empty();
  return fmt::format("{0}{1} --emit={2} %s -o {3}/out.{4} && cat {3}/out.{4}", command, rustc,
                     assembly ? "asm" : "llvm-ir", folder, assembly ? "s" : "ll");
}

std::string conditionOf(const HeaderCall &call) {
  std::vector<std::string> conditions;
  for (const std::string &text : call.directives)
    if (std::string condition = conditionOf(Directive(text)); !condition.empty())
      conditions.push_back(std::move(condition));
  return fmt::format("{}", fmt::join(conditions, " && "));
}

std::string sourceOrderFlag(std::string_view version) {
  constexpr int firstRelease = 91;
  std::vector<std::string> minor = valuesIn(version, "release: 1.");
  return !minor.empty() && majorOf(minor.front()) >= firstRelease ? "-Zcodegen-source-order" : "";
}

std::vector<std::string> featuresOf(std::string_view cfg, std::string_view version) {
  // A released compiler has every LLVM target, and these hold on each host that we run on.
  std::vector<std::string> features{"test",
                                    "auxiliary",
                                    "stage2",
                                    "needs-llvm-components",
                                    "needs-asm-support",
                                    "needs-threads",
                                    "needs-subprocess",
                                    "needs-dynamic-linking",
                                    "needs-target-has-atomic",
                                    "needs-target-std",
                                    "needs-crate-type",
                                    "needs-deterministic-layouts",
                                    "needs-relocation-model-pic"};
  auto add = [&](std::string_view lines, std::string_view key, std::string_view before = "",
                 std::string_view after = "") {
    for (const std::string &value : valuesIn(lines, key))
      features.push_back(fmt::format("{}{}{}", before, value, after));
  };
  for (const char *key : {"target_arch=", "target_os=", "target_env=", "target_abi=",
                          "target_family=", "target_vendor="})
    add(cfg, key);
  for (const std::string &system : valuesIn(cfg, "target_os=")) {
    add(cfg, "target_env=", system + '-');
    if (!isOneOf(system, {"macos", "windows"}))
      features.emplace_back("elf");
  }
  add(cfg, "target_pointer_width=", "", "bit");
  add(cfg, "target_endian=", "endian-");
  add(cfg, "panic=", "needs-");
  add(version, "host: ");
  for (const std::string &release : valuesIn(version, "release: "))
    features.emplace_back(contains(release, "beta") ? "beta"
                          : contains(release, "-")  ? "nightly"
                                                    : "stable");
  for (const std::string &llvm : valuesIn(version, "LLVM version: "))
    for (int major = majorOf(llvm); major > 0; --major)
      features.push_back(fmt::format("llvm-{}-or-later", major));
  return features;
}

} // namespace filecheck::compiletest
