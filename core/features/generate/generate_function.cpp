#include "core/features/generate/function_writer.h"
#include "core/features/generate/generate.h"

namespace filecheck {
namespace {

constexpr size_t maxOverloads = 4;

/// Whether there are directives other than labels in the function. It spares a look at the outputs.
bool holdsChecks(const Document &document, const SourceFunction &function) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    for (uint32_t index = checks.firstFrom(function.line), end = checks.firstFrom(function.end);
         index < end; ++index)
      if (checks.directives[index].kind != Directive::Kind::Label)
        return true;
  }
  return false;
}

} // namespace

std::vector<Fix> writeFunctionChecks(const Analysis &analysis, uint32_t line,
                                     const std::stop_token &stop) {
  using namespace generating;
  const Document &document = *analysis.document;
  std::optional<SourceFunction> source = sourceFunctionAt(document.text(), line);
  if (!source || (line >= source->body && holdsChecks(document, *source)))
    return {};

  std::vector<Compilations> overloads = Outputs(analysis).compilationsOf(*source);
  overloads.resize(std::min(overloads.size(), maxOverloads));
  std::vector<Fix> fixes;
  for (const Compilations &overload : overloads) {
    for (const Compilations &some : {callsLeftOut(overload), overload}) {
      FunctionWriter writer(analysis, *source, some, stop);
      if (!writer.canWrite(line < source->body) || stop.stop_requested())
        continue;
      if (std::optional<Trial> trial = writer.write())
        fixes.push_back({writer.title(), trial->edits()});
    }
  }
  return fixes;
}

} // namespace filecheck
