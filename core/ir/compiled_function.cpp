#include "core/ir/compiled_function.h"

#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace filecheck {
namespace {

/// Itanium C++, Rust and Swift write a name after its length, and Microsoft after a `?`.
bool isMangledFrom(std::string_view symbol, std::string_view name) {
  if (name.starts_with('[')) {
    size_t space = name.find(' ');
    // The GNU runtimes write `[Class at:put:]` as `_i_Class_Category_at_put_`.
    if (startsWithAny(symbol, {"_i_", "_c_"})) {
      std::string selector(name.substr(space, name.size() - space - 1));
      std::ranges::replace_if(selector, [](char c) { return c == ':' || c == ' '; }, '_');
      return symbol.substr(3).starts_with(fmt::format("{}_", name.substr(1, space - 1))) &&
             symbol.ends_with(selector);
    }
    size_t owner = symbol.find(name.substr(0, space));
    return symbol.ends_with(name.substr(space)) && owner != npos &&
           !isWordCharacter(symbol[owner + space]);
  }
  if (symbol.starts_with('?'))
    // A template, a constructor and a destructor have marks of their own.
    return std::ranges::any_of(Words{"?", "??$", "??0", "??1"}, [&](std::string_view mark) {
      return symbol.starts_with(fmt::format("{}{}@", mark, name));
    });
  symbol.remove_prefix(symbol.starts_with("__Z"));
  if (!symbol.starts_with("_Z") && !symbol.starts_with("_R") && !symbol.starts_with("$s"))
    return false;
  std::string part = fmt::format("{}{}", name.size(), name);
  size_t at = symbol.find(part);
  if (at == npos || !symbol.starts_with("_Z"))
    return at != npos;
  std::string_view rest = symbol.substr(at + part.size());
  return !symbol.starts_with("_ZN") ? at <= 3
                                    : rest.starts_with("17h") || rest.find_first_of("EIBCD") == 0;
}

} // namespace

SourceFunction sourceFunctionOf(const ir::Functions &functions, const ir::FunctionHeader &header) {
  ir::Function function = functions.extentOf(header);
  SourceFunction source{
      header.language, {std::string(header.name)}, header.line, function.body, function.end, 0, 0};
  for (const ir::FunctionHeader &other : functions.headers()) {
    source.namesakes += other.name == header.name;
    source.ordinal += other.name == header.name && other.line < header.line;
  }
  return source;
}

std::optional<SourceFunction> sourceFunctionAt(const Text &text, uint32_t line) {
  ir::Functions functions(text);
  if (functions.headers().empty())
    return bracedFunctionAt(text, line);
  std::optional<ir::Function> function = functions.at(line);
  return function ? std::optional(sourceFunctionOf(functions, *function)) : std::nullopt;
}

std::vector<SourceFunction> sourceFunctions(const Text &text) {
  ir::Functions functions(text);
  if (functions.headers().empty())
    return bracedFunctions(text);
  std::vector<SourceFunction> sources;
  std::map<std::string_view, size_t> counts;
  for (const ir::FunctionHeader &header : functions.headers()) {
    ir::Function function = functions.extentOf(header);
    sources.push_back({header.language,
                       {std::string(header.name)},
                       header.line,
                       function.body,
                       function.end,
                       counts[header.name]++});
  }
  for (SourceFunction &source : sources)
    source.namesakes = counts[source.names.front()];
  return sources;
}

std::vector<ir::Function> compiledFrom(const SourceFunction &source, const ir::Functions &output) {
  std::vector<ir::Function> found;
  auto gather = [&](auto isMatch) {
    for (size_t index = 0; index < source.names.size() && found.empty(); ++index)
      for (const ir::FunctionHeader &header : output.headers())
        if (isMatch(header, source.names[index]))
          // A dump has the prototypes too, which are there so that a label can step past them.
          if (ir::Function function = output.extentOf(header); function.body <= function.end)
            found.push_back(function);
  };
  gather([](const ir::FunctionHeader &header, auto &name) { return header.name == name; });
  gather([&](const ir::FunctionHeader &header, std::string_view name) {
    return header.plainName() == name ||
           (header.listing != ir::Listing::None && name.starts_with('[') &&
            name.ends_with(fmt::format(" {}]", header.name))) ||
           (source.language == Language::Other && isMangledFrom(header.name, name));
  });
  // A function may be there only as its versions: `f.default`, `f.avx2`.
  gather([&](const ir::FunctionHeader &header, std::string_view name) {
    return source.language == Language::Other && header.name.starts_with(name) &&
           startsWithAny(header.name.substr(name.size()), {".", "$"});
  });
  if (source.namesakes > 1 && found.size() == source.namesakes)
    return {found[source.ordinal]};
  return found;
}

} // namespace filecheck
