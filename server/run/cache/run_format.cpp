#include "server/run/cache/run_format.h"

#include "server/run/system/hash.h"

#include <algorithm>
#include <cstring>

namespace filecheck {
namespace {

/// Change the number with any change to `fields`.
constexpr std::string_view header = "filecheck-lsp run 3\n";

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

// One list of fields serves both directions.
void fields(auto &io, MaybeConst<Stamp> auto &stamp) { io(stamp.name, stamp.state); }
void fields(auto &io, MaybeConst<Settings::Table::value_type> auto &pair) {
  io(pair.first, pair.second);
}
void fields(auto &io, MaybeConst<CommandId> auto &id) { io(id.runFile, id.number, id.text); }
void fields(auto &io, MaybeConst<Note> auto &note) {
  auto &[start, end] = note.location.range;
  io(start.line, start.column, end.line, end.column, note.location.file, note.message);
}
void fields(auto &io, MaybeConst<CapturedCall> auto &call) {
  io(call.command, call.words, call.ordinal, call.spelledWords, call.part, call.leadingLines,
     call.negated, call.decides, call.confirmed, call.stale, call.output, call.dialect,
     call.real.program, call.real.status, call.real.line, call.real.message);
}
void fields(auto &io, MaybeConst<RunProblem> auto &problem) {
  io(problem.command, problem.severity, problem.code, problem.message, problem.culprit,
     problem.notes, problem.verifierReport);
}
void fields(auto &io, MaybeConst<Run> auto &run) {
  io(run.state, run.expectedToFail, run.readsChecks, run.calls, run.problems, run.notices,
     run.identity, run.textHash, run.dependencies, run.substitutions);
}

using SharedOutput = std::shared_ptr<const Output>;

class Writer {
public:
  std::string bytes;

  void operator()(const auto &...values) { (write(values), ...); }

private:
  template <typename T> void write(const T &value) {
    if constexpr (std::is_scalar_v<T>) {
      auto number = static_cast<uint64_t>(value);
      bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
    } else {
      fields(*this, value);
    }
  }
  template <typename T> void write(const std::vector<T> &list) {
    write(list.size());
    for (const T &item : list)
      write(item);
  }
  void write(const std::optional<uint32_t> &number) {
    (*this)(number.has_value(), number.value_or(0));
  }
  void write(const std::string &text) { write(std::string_view(text)); }
  void write(std::string_view text) {
    write(text.size());
    bytes += text;
  }
  /// An output that several calls share is written once.
  void write(const SharedOutput &output) {
    size_t index = std::ranges::find(outputs_, output.get()) - outputs_.begin();
    write(index);
    if (index == outputs_.size()) {
      outputs_.push_back(output.get());
      write(output->original().bytes());
    }
  }

  std::vector<const Output *> outputs_;
};

class Reader {
public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto &...values) { (read(values), ...); }
  bool succeeded() const { return valid_ && rest_.empty(); }

private:
  std::string_view take(size_t size) {
    valid_ &= size <= rest_.size();
    std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  uint64_t number() {
    uint64_t value = 0;
    std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  template <typename T> void read(T &value) {
    if constexpr (std::is_scalar_v<T>)
      value = static_cast<T>(number());
    else
      fields(*this, value);
  }
  template <typename T> void read(std::vector<T> &list) {
    for (uint64_t left = number(); left > 0 && valid_; --left)
      read(list.emplace_back());
  }
  void read(std::optional<uint32_t> &value) {
    bool present = number() != 0;
    if (uint64_t stored = number(); present)
      value = stored;
  }
  void read(std::string &text) { text = take(number()); }
  void read(SharedOutput &output) {
    uint64_t index = number();
    if (index == outputs_.size())
      outputs_.push_back(std::make_shared<Output>(std::string(take(number()))));
    valid_ &= index < outputs_.size();
    output = valid_ ? outputs_[index] : nullptr;
  }

  std::string_view rest_;
  bool valid_ = true;
  std::vector<SharedOutput> outputs_;
};

std::string checksumOf(std::string_view bytes, uint64_t key) {
  Writer writer;
  writer(hashOf(bytes, key));
  return writer.bytes;
}

} // namespace

std::string encodeRun(const Run &run, uint64_t key) {
  Writer writer;
  writer.bytes = header;
  writer(run);
  writer.bytes += checksumOf(writer.bytes, key);
  return std::move(writer.bytes);
}

std::optional<Run> decodeRun(std::string_view bytes, uint64_t key) {
  if (!bytes.starts_with(header) || bytes.size() < header.size() + sizeof key)
    return std::nullopt;
  std::string_view body = bytes.substr(0, bytes.size() - sizeof key);
  if (!bytes.ends_with(checksumOf(body, key)))
    return std::nullopt;
  Run run;
  Reader reader(body.substr(header.size()));
  reader(run);
  return reader.succeeded() ? std::optional(std::move(run)) : std::nullopt;
}

} // namespace filecheck
