#include "core/script/suite_text.h"

#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <array>

namespace filecheck {
namespace {

using Configs = std::vector<std::shared_ptr<const ConfigText>>;

/// What lit and its `lit.llvm` package define, in versions 14 to 22, and `asserts`.
// clang-format off
constexpr auto featuresOfLit = std::to_array<std::string_view>({
    "true", "shell", "native", "asserts", "asan", "hwasan", "msan", "ubsan", "tsan", "zlib", "zstd",
    "reverse_iteration", "long_tests", "non-root-user", "symlinks", "valgrind", "vg_leak",
    "use_gmalloc", "clang", "ld.lld", "lld-link", "ld64.lld", "wasm-ld", "x86_64-apple",
    "x86_64-linux", "target-x86", "target-x86_64", "target-aarch64", "target-arm", "target-riscv32",
    "target-riscv64", "target-loongarch64", "system-aix", "system-cygwin", "system-darwin",
    "system-freebsd", "system-linux", "system-netbsd", "system-openbsd", "system-solaris",
    "system-windows", "system-zos", "system-linker-mach-o"});
// clang-format on

bool isQuoteMark(char c) { return c == '"' || c == '\''; }

/// Whether a line brings in code that is neither lit's nor Python's own.
bool loadsOtherCode(std::string_view line) {
  if (!startsWithAny(line, {"import ", "from "}))
    return containsAny(line, {"exec(", "import_module("}) ||
           (contains(line, "load_config(") && !contains(line, "lit.cfg"));
  return !isOneOf(leading(trim(line.substr(line.find(' '))), isWordCharacter),
                  {"lit", "os", "sys", "re", "platform", "subprocess", "tempfile", "shutil",
                   "shlex", "pipes", "locale", "json", "glob", "pathlib", "site", "__future__"});
}

/// As `if "aix" in config.target_triple: config.unsupported = True` does.
bool onlyListsExceptions(const ConfigText &config) {
  return !containsAny(config.conditions, {"not ", "not(", "!", "return ", "False", "None"}) &&
         !contains(config.code, "else");
}

/// `pattern` may be a regex, so any of its words may be what matches.
bool sharesWord(std::string_view pattern, std::string_view triple) {
  for (size_t at = 0; at < pattern.size(); ++at) {
    std::string_view word = leading(pattern.substr(at), isWordCharacter);
    if (word.size() > 1 && containsIgnoringCase(triple, word))
      return true;
    at += word.size();
  }
  return false;
}

bool anyOf(const Configs &configs, auto test) {
  return std::ranges::any_of(configs, [&](const auto &config) { return test(*config); });
}

} // namespace

ConfigText::ConfigText(std::string_view source) {
  for (size_t at = 0; at < source.size();) {
    size_t end = at + 1;
    if (source[at] == '#') {
      at = source.find('\n', at);
      continue;
    }
    if (isQuoteMark(source[at])) {
      while (end < source.size() && source[end] != source[at] && source[end] != '\n')
        end += source[end] == '\\' ? 2 : 1;
      std::string_view literal = source.substr(at + 1, end++ - at - 1);
      strings.emplace(literal);
      std::string_view stem = literal.substr(0, literal.find_first_of("{%@"));
      if (stem.size() > 2 && (stem != literal || endsWithAny(stem, {"-", "=", "_"})))
        stems.emplace_back(stem);
      else if (std::string_view(code)
                   .substr(0, code.find_last_not_of(" \r\n") + 1)
                   .ends_with("features.add("))
        features.emplace_back(literal);
    }
    code += source.substr(at, end - at);
    at = end;
  }
  bool rulesOut = containsAny(code, {"config.unsupported", "config.excludes", "suffixes = []"});
  bool inCondition = false;
  for (std::string_view line : split(code, '\n')) {
    inCondition |= startsWithAny(trim(line), {"if ", "if(", "elif "});
    // `if not config.target_triple:` asks only whether there is a default target.
    if (rulesOut && (inCondition || containsAny(line, {"config.unsupported", "return "})) &&
        !contains(line, "not config.target_triple:"))
      conditions.append(line) += '\n';
    inCondition &= !contains(line, ":");
    bool computed = containsAny(line, {"features.add(", "features.update(", "features |="}) &&
                    std::ranges::none_of(line, isQuoteMark) && !endsWithAny(line, {"(", "(\r"});
    hidesFeatures |= computed || loadsOtherCode(trim(line));
  }
}

bool SuiteText::hasAssertsFeature() const {
  return roots.empty() ||
         anyOf(roots, [](const ConfigText &config) { return config.strings.contains("asserts"); });
}

bool SuiteText::mayRunOnWindows() const {
  return hasAssertsFeature() || anyOf(roots, [](const ConfigText &config) {
           return containsAny(config.code, {"lit.llvm", "win32", "os.name"}) ||
                  containsIgnoringCase(config.code, "windows");
         });
}

std::string SuiteText::featureOf(std::string_view backEnd) const {
  auto isConventional = [](const ConfigText &config) {
    return contains(config.code, registeredTarget);
  };
  if (roots.empty() || anyOf(roots, isConventional)) {
    std::string feature(backEnd);
    std::ranges::transform(feature, feature.begin(), toLower);
    return feature.append(registeredTarget);
  }
  // lld has a table: `"PowerPC": "ppc"`.
  std::string key = std::string("\"").append(backEnd).append("\": \"");
  for (const auto &config : roots)
    if (size_t at = config->code.find(key); at != npos)
      return std::string(
          leading(std::string_view(config->code).substr(at + key.size()), isPrefixCharacter));
  return {};
}

bool SuiteText::folderAsksFor(std::string_view text) const {
  return anyOf(folders, [&](const ConfigText &config) {
    return containsIgnoringCase(config.conditions, text);
  });
}

bool SuiteText::folderPicksMachines() const {
  return anyOf(folders, [](const ConfigText &config) {
    return containsAny(config.conditions,
                       {"host", "platform", "system", "native", "os.name", "target=", "_arch"}) ||
           (contains(config.conditions, "triple") && !onlyListsExceptions(config));
  });
}

bool SuiteText::folderMayRuleOut(std::string_view triple) const {
  return folderPicksMachines() || anyOf(folders, [&](const ConfigText &config) {
           return contains(config.conditions, "triple") &&
                  std::ranges::any_of(config.strings, [&](std::string_view literal) {
                    return sharesWord(literal, triple);
                  });
         });
}

bool SuiteText::mayDefine(std::string_view feature) const {
  auto spells = [&](const ConfigText &config) {
    return config.strings.contains(feature) ||
           std::ranges::any_of(config.stems, [&](auto &stem) { return feature.starts_with(stem); });
  };
  return startsWithAny(feature, {"target=", "host="}) ||
         std::ranges::count(featuresOfLit, feature) > 0 ||
         std::ranges::count(ownFeatures, feature) > 0 || anyOf(roots, spells) ||
         anyOf(folders, spells);
}

bool SuiteText::showsAllFeatures() const {
  auto hides = [](const ConfigText &config) { return config.hidesFeatures; };
  return !roots.empty() && !anyOf(roots, hides) && !anyOf(folders, hides);
}

std::vector<std::string_view> SuiteText::knownFeatures() const {
  std::vector<std::string_view> known(featuresOfLit.begin(), featuresOfLit.end());
  known.insert(known.end(), ownFeatures.begin(), ownFeatures.end());
  for (const Configs *configs : {&roots, &folders})
    for (const auto &config : *configs)
      known.insert(known.end(), config->features.begin(), config->features.end());
  return known;
}

} // namespace filecheck
