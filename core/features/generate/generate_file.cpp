// A trial costs as much as matching the file, so all functions are first tried at once, each at its
// best place. If that fails, the first half is written and then the second, down to single
// functions, which can try other places. They go in the output's order, which checks must follow.
#include "core/edit/line_numbers.h"
#include "core/features/generate/function_writer.h"
#include "core/features/generate/generate.h"
#include "core/text/sorted.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck {
namespace {

using namespace generating;

class FileWriter {
public:
  FileWriter(const Analysis &analysis, const FileRequest &request, const std::stop_token &stop)
      : request_(request), stop_(stop), revision_(analysis.document->sharedText()) {
    moveTo(analysis);
  }

  std::vector<TextEdit> write() {
    write(findWork());
    revision_.advance(lineOffsetEdits(*analysis_.document));
    return stop_.stop_requested() ? std::vector<TextEdit>() : revision_.edits();
  }

private:
  /// Indices, which stay valid as checks are added.
  struct Task {
    size_t source = 0;
    size_t overload = 0;
  };

  void moveTo(const Analysis &analysis) {
    analysis_ = analysis;
    sources_ = sourceFunctions(analysis_.document->text());
    outputs_.emplace(analysis_, request_.calls);
  }

  /// Overloads share a name, so each finds what all became. If the counts agree they pair off.
  std::vector<Task> findWork() const {
    std::map<std::pair<size_t, uint32_t>, std::vector<Task>> claims; // by call and output line
    for (size_t source = 0; source < sources_.size(); ++source) {
      std::vector<Compilations> overloads = outputs_->compilationsOf(sources_[source]);
      for (size_t index = 0; index < overloads.size(); ++index) {
        if (overloads[index].empty())
          continue;
        const auto &[call, compiled] = *overloads[index].begin();
        claims[{call, compiled.function.line}].push_back({source, index});
      }
    }
    std::vector<Task> tasks;
    tasks.reserve(claims.size());
    for (const auto &[place, rivals] : claims)
      tasks.push_back(rivals[std::min(rivals.front().overload, rivals.size() - 1)]);
    return tasks;
  }

  std::optional<FunctionWriter> writerFor(const Task &task) const {
    const SourceFunction &source = sources_[task.source];
    Compilations all = std::move(outputs_->compilationsOf(source)[task.overload]);
    for (const Compilations &some : {all, callsLeftOut(all)})
      if (FunctionWriter writer(analysis_, source, some, stop_); writer.canWrite(request_.replaces))
        return writer;
    return std::nullopt;
  }

  void write(std::span<const Task> tasks) {
    if (tasks.empty() || stop_.stop_requested())
      return;
    if (tasks.size() == 1) {
      if (std::optional<FunctionWriter> writer = writerFor(tasks.front()))
        adopt(writer->write());
    } else if (!writeAtOnce(tasks)) {
      write(tasks.first(tasks.size() / 2));
      write(tasks.subspan(tasks.size() / 2));
    }
  }

  bool writeAtOnce(std::span<const Task> tasks) {
    std::vector<Insertion> insertions;
    std::vector<uint32_t> removals;
    for (const Task &task : tasks) {
      std::optional<FunctionWriter> writer = writerFor(task);
      if (!writer)
        continue;
      uint32_t line = writer->places().front();
      if (stop_.stop_requested() || (!insertions.empty() && line < insertions.back().line))
        return false;
      if (Insertion insertion = writer->insertionAt(line); !insertion.lines.empty()) {
        insertions.push_back(std::move(insertion));
        removals.insert(removals.end(), writer->removals().begin(), writer->removals().end());
      }
    }
    sortAndDeduplicate(removals);
    return insertions.empty() || adopt(tryInsertions(analysis_, insertions, removals, stop_));
  }

  bool adopt(const std::optional<Trial> &trial) {
    auto usesLine = [](const Text &text) { return contains(text.bytes(), "@LINE"); };
    // A trial keeps the output's line numbers only while the text has a use for them.
    if (!trial || (usesLine(*trial->revision.current()) && !usesLine(*revision_.current()) &&
                   !revision_.changes().empty()))
      return false;
    revision_.advance(trial->revision.edits(), trial->revision.current());
    moveTo(trial->after);
    return true;
  }

  const FileRequest &request_;
  const std::stop_token &stop_;
  Revision revision_;
  Analysis analysis_;
  std::vector<SourceFunction> sources_;
  std::optional<Outputs> outputs_;
};

} // namespace

std::vector<TextEdit> writeFileChecks(const Analysis &analysis, const FileRequest &request,
                                      const std::stop_token &stop) {
  auto functions = [&] { return FileWriter(analysis, request, stop).write(); };
  if (request.replaces)
    return functions();
  auto statements = [&] { return writeStatementChecks(analysis, {0, none}, request.calls, stop); };
  // An assembler's test may have labels, but its checks belong beside the instructions.
  bool isAssembler = testsAssembler(*analysis.document);
  std::vector<TextEdit> edits = isAssembler ? statements() : functions();
  return !edits.empty() ? edits : isAssembler ? functions() : statements();
}

} // namespace filecheck
