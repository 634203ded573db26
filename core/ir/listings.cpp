// Each kind has a reader, and the first that finds a function wins. They see the text that
// FileCheck does, in which a run of blanks is one space, so none can go by indentation.
#include "core/ir/listings.h"

#include "core/ir/words.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck::ir {
namespace {

using Found = std::vector<Function>;

/// One whose label is all of its first line, and which ends there for now.
Function listed(Listing listing, std::string_view name, const Text &text, uint32_t line) {
  auto size = static_cast<uint32_t>(text.line(line).find_last_not_of(" \t") + 1);
  return {{Language::Other, name, line, size, 0, listing}, line + 1, line + 1};
}

bool startsNode(std::string_view line, Words kinds) {
  std::string_view node = line.substr(nodeColumn(line));
  return isOneOf(node.substr(0, node.find(' ')), kinds);
}

bool isFunctionKind(std::string_view kind) {
  return isOneOf(kind, {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl",
                        "CXXConversionDecl", "ObjCMethodDecl"});
}

/// How many `|` lead past a node to later ones. All that is below the node has as many.
size_t railsOf(std::string_view line) {
  return std::ranges::count(line.substr(0, nodeColumn(line)), '|');
}

bool isBelow(std::string_view line, size_t rails) {
  uint32_t column = nodeColumn(line);
  return column > 0 && railsOf(line) - (line[column - 2] == '|') >= rails;
}

/// `|-FunctionDecl 0x5a8 <line:3:1, line:6:1> line:3:6 used f 'void (void)' static`
Found readTree(const Text &text) {
  Found found;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    std::string_view node = line.substr(nodeColumn(line));
    size_t type = line.find(" '");
    if (!isFunctionKind(node.substr(0, node.find(" 0x"))) || type == npos ||
        contains(line, " implicit "))
      continue;
    // A variant of OpenMP's has its selector after its name: `f[device={kind(cpu)}]`.
    std::string_view name = line.substr(0, line[type - 1] == ']' ? line.rfind('[', type) : type);
    Function function = listed(Listing::Tree, name.substr(name.rfind(' ') + 1), text, number);
    function.labelBegin = nodeColumn(line);
    function.labelEnd = std::min(line.find('\'', type + 2), line.size() - 1) + 1;
    bool hasBody = false;
    for (; isBelow(text.line(function.end), railsOf(line)); ++function.end)
      hasBody |= startsNode(text.line(function.end), {"CompoundStmt", "CXXTryStmt"});
    if (!hasBody)
      function.body = function.end + 1;
    found.push_back(function);
    number = function.end - 1;
  }
  return found;
}

/// The value of `"key": "value",`, or nothing.
std::string_view jsonString(std::string_view line, std::string_view key) {
  line = trim(line);
  if (!line.starts_with(key) || !line.substr(key.size()).starts_with(": \""))
    return {};
  line.remove_prefix(key.size() + 3);
  return line.substr(0, line.rfind('"'));
}

/// The line that closes the object that `line` is in.
uint32_t jsonObjectEnd(const Text &text, uint32_t line) {
  for (int depth = 1; line < text.lineCount(); ++line) {
    std::string_view code = trim(text.line(line));
    depth += code.ends_with('{') - code.starts_with('}');
    if (depth == 0)
      break;
  }
  return line;
}

/// A function's name also comes with each use of it, but its mangled name does not.
Found readJson(const Text &text) {
  Found found;
  if (trim(text.line(0)) != "{")
    return found;
  std::string_view kind;
  for (uint32_t line = 1; line < text.lineCount(); ++line) {
    if (std::string_view value = jsonString(text.line(line), R"("kind")"); !value.empty())
      kind = value;
    if (!isFunctionKind(kind) || jsonString(text.line(line), R"("mangledName")").empty())
      continue;
    Function function =
        listed(Listing::Json, jsonString(text.line(line - 1), R"("name")"), text, line);
    function.end = jsonObjectEnd(text, line);
    function.body = function.end + 1;
    for (; line < function.end; ++line)
      if (contains(text.line(line), R"("CompoundStmt")"))
        function.body = function.line + 1;
    found.push_back(function);
  }
  return found;
}

/// `%9 = OpFunction %2 None %3 ; -- Begin function f`
Found readSpirv(const Text &text) {
  constexpr std::string_view mark = "-- Begin function ";
  Found found;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    if (size_t at = line.find(mark); at != npos && contains(line, "OpFunction ")) {
      found.push_back(listed(Listing::Spirv, line.substr(at + mark.size()), text, number));
      found.back().labelBegin = at;
    } else if (!found.empty() && trim(line) == "OpFunctionEnd") {
      found.back().end = std::max(found.back().end, number + 1);
    }
  }
  return found;
}

bool isRegion(std::string_view line) {
  return startsWithAny(trim(line), {"File ", "Gap,File ", "Branch,File ", "Skipped,File ",
                                    "Expansion,File ", "Decision,File "}) &&
         contains(line, " -> ");
}

/// `f:` or `a.c:f:`, and then its regions.
Found readCoverage(const Text &text) {
  Found found;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    if (line.ends_with(':') && isRegion(text.line(number + 1))) {
      line.remove_suffix(1);
      size_t name = line.ends_with(']') ? line.find('[') : line.rfind(':') + 1;
      found.push_back(
          listed(Listing::Coverage, line.substr(name == npos ? 0 : name), text, number));
      while (isRegion(text.line(found.back().end)))
        ++found.back().end;
    }
  }
  return found;
}

/// The `f` of `... for function 'f':`, `... in function: f` and `Function: f`, or nothing.
std::string_view reportedName(std::string_view line) {
  size_t at = line.starts_with("Function: ") ? 0 : npos;
  for (std::string_view lead : {" for function", " for Function", " in function"})
    if (size_t found = at == npos ? line.find(lead) : npos; found != npos)
      at = found + lead.rfind(' ') + 1;
  if (at == npos)
    return {};
  std::string_view rest = line.substr(at + std::string_view("function").size());
  if (!startsWithAny(rest, {" ", ":"}))
    return {};
  rest.remove_prefix(std::min(rest.find_first_not_of(": \t@"), rest.size()));
  if (startsWithAny(rest, {"'", "\""}))
    return rest.substr(1, rest.find(rest.front(), 1) - 1);
  return rest.substr(0, rest.find_first_of(" \t:,("));
}

/// A report goes on to that of the next function. An indented one is an item of a list.
Found readReports(const Text &text) {
  Found found;
  if (text.bytes().starts_with("--- !")) // a remark names its function halfway through
    return found;
  bool isOpen = false;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    std::string_view name = reportedName(line);
    if (!name.empty() && (!isOpen || name != found.back().name)) {
      found.push_back(listed(Listing::Report, name, text, number));
      isOpen = true;
    } else if (isOpen && !trim(line).empty()) {
      found.back().end = number + 1;
    } else if (isOpen) {
      // That a report is empty is worth a check too.
      if (found.back().body == number)
        found.back().end = number + 1;
      isOpen = !isBlank(text.line(found.back().line).front());
    }
  }
  return found;
}

Found readSource(const Text &text) {
  Found found;
  // Messages quote single lines of the source.
  if (containsAny(text.bytes(), {": error: ", ": warning: ", ": note: "}))
    return found;
  for (const SourceFunction &source : bracedFunctions(text)) {
    std::string_view header = text.line(source.line);
    const std::string &name = source.names.front();
    if (size_t at = header.find(name); at != npos) {
      found.push_back(listed(Listing::Source, header.substr(at, name.size()), text, source.line));
      found.back().end = source.end;
    }
  }
  return found;
}

/// `# 12 "a.c"`
bool isLineMarker(std::string_view line) {
  return line.size() > 2 && line.starts_with("# ") && isDigit(line[2]);
}

} // namespace

uint32_t nodeColumn(std::string_view line) {
  size_t dash = line.find_first_not_of("| `");
  return dash != npos && dash > 0 && line[dash] == '-' && line[dash - 1] != ' ' ? dash + 1 : 0;
}

Functions functionsOfOutput(const Text &output) {
  Functions code(output);
  if (code.headers().empty())
    for (auto read : {readJson, readTree, readSpirv, readCoverage, readReports, readSource})
      if (Found found = read(output); !found.empty())
        return {output, std::move(found)};
  return code;
}

std::vector<uint32_t> linesToCheck(const Text &output, const Function &function) {
  std::vector<uint32_t> lines{function.line};
  // Before the body, MIR lists dozens of properties that few tests are about.
  uint32_t first = function.language == Language::Mir ? function.body : function.line + 1;
  for (uint32_t line = first; line < function.end; ++line) {
    std::string_view code = trim(output.line(line));
    if (function.listing == Listing::Json && isOneOf(code, {R"("loc": {)", R"("range": {)"}))
      line = jsonObjectEnd(output, line + 1);
    else if (function.listing != Listing::Source || (!code.empty() && !isLineMarker(code)))
      lines.push_back(line);
  }
  return lines;
}

} // namespace filecheck::ir
