#include "core/script/substitutions.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Architecture, vendor, system and environment.
std::array<std::string, 4> fieldsOf(std::string_view triple) {
  std::array<std::string, 4> fields{"x86_64", "unknown", "unknown", ""};
  for (std::string &field : fields) {
    size_t dash = std::min(triple.find('-'), triple.size());
    if (dash > 0)
      field = triple.substr(0, dash);
    triple.remove_prefix(std::min(dash + 1, triple.size()));
  }
  return fields;
}

void addSuiteSubstitutions(std::vector<Substitution> &table, const Toolchain &toolchain) {
  auto add = [&](std::string key, std::string_view value) {
    table.push_back({std::move(key), Spelled(value), true});
  };
  const std::string &clang = toolchain.clang;
  add("%clang_analyze_cc1", "%clang_cc1 -analyze -setup-static-analyzer");
  add("%clang_cc1", clang + " -cc1 -internal-isystem %resource_dir -nostdsysteminc");
  add("%resource_dir", toolchain.includeFolder);
  add("%clangxx", clang + " --driver-mode=g++");
  for (const char *mode : {"cpp", "cl", "dxc"})
    add(fmt::format("%clang_{}", mode), fmt::format("{} --driver-mode={}", clang, mode));
  add("%clang", clang);

  auto [architecture, vendor, system, environment] = fieldsOf(toolchain.triple);
  add("%target_triple", toolchain.triple);
  add("%itanium_abi_triple", toolchain.triple);
  add("%ms_abi_triple", fmt::format("{}-{}-windows-msvc", architecture, vendor));

  // A range of standards stands for its newest. Closed ranges go first, being the longer keys.
  constexpr std::array standards{"98", "11", "14", "17", "20", "23"};
  for (size_t from = 0; from < standards.size(); ++from) {
    for (size_t to = from + 1; to < standards.size(); ++to)
      add(fmt::format("%std_cxx{}-{}", standards[from], standards[to]),
          fmt::format("-std=c++{}", to + 1 == standards.size() ? "2b" : standards[to]));
    add(fmt::format("%std_cxx{}-", standards[from]), "-std=c++2b");
  }

  add("%llc_dwarf", "llc");
  add("%lli", "lli");
  add("%python", "python3");
  add("%PYTHON", "python3");
  add("%exeext", "");
  for (const char *key : {"%shlibext", "%pluginext"})
    add(key, system.starts_with("darwin") ? ".dylib" : ".so");
  for (auto [name, code] :
       {std::pair{"ENOENT", ENOENT}, {"EISDIR", EISDIR}, {"EINVAL", EINVAL}, {"EACCES", EACCES}})
    add(fmt::format("%errc_{}", name), fmt::format("'{}'", std::strerror(code)));
}

void addLitSubstitutions(std::vector<Substitution> &table) {
  auto add = [&](std::string key, std::string_view value) {
    table.push_back({std::move(key), Spelled(value)});
  };
  add("%{pathsep}", ":");
  for (const char *key : {"%basename_t", "%{s:basename}", "%{t:stem}"})
    add(key, placeholder::name);
  for (const char *key : {"%{fs-src-root}", "%{fs-tmp-root}", "%{fs-sep}"})
    add(key, "/");
  add("%/et", placeholder::temporary);

  std::string output = fmt::format("{}/Output", placeholder::work);
  for (auto [letter, path] : {std::pair{'s', placeholder::test},
                              {'S', placeholder::folder},
                              {'p', placeholder::folder},
                              {'t', placeholder::temporary},
                              {'T', output}}) {
    for (const std::string &key :
         {fmt::format("%{}", letter), fmt::format("%/{}", letter),
          fmt::format("%{{{}:real}}", letter), fmt::format("%{{/{}:real}}", letter),
          fmt::format("%{{/{}:regex_replacement}}", letter)})
      add(key, path);
    add(fmt::format("%:{}", letter), path.substr(1));
  }
}

} // namespace

std::vector<Substitution>
builtinSubstitutions(std::span<const std::pair<std::string, std::string>> own,
                     const Toolchain &toolchain) {
  std::vector<Substitution> table;
  for (const auto &[key, value] : own)
    table.push_back({key, Spelled(value), true});
  addSuiteSubstitutions(table, toolchain);
  addLitSubstitutions(table);
  return table;
}

} // namespace filecheck
