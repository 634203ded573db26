#include "server/lsp/state/preview.h"

#include "core/ir/compiled_function.h"
#include "core/ir/isolation.h"

#include <algorithm>
#include <array>

namespace filecheck::lsp {
namespace {

using Clock = std::chrono::steady_clock;
using OnOutput = std::function<void(const CapturedCall &, std::shared_ptr<const Output>)>;

std::optional<Test> isolatedTest(const Test &test, const SourceFunction &function) {
  std::optional<std::string> text = isolate(*test.text, function);
  if (!text)
    return std::nullopt;
  Test isolated = editTest(test, std::make_shared<Text>(std::move(*text)));
  // Consent was given to the whole script, and to no part of it.
  return isolated.identity == test.identity ? std::optional(isolated) : std::nullopt;
}

const Text *outputLike(const CapturedCall &call, const Run &run) {
  auto same = std::ranges::find(run.calls, call.ordinal, &CapturedCall::ordinal);
  return same == run.calls.end() ? nullptr : &same->output->original();
}

void previewCalls(Services &services, const Preview::Base &base, const Test &test, uint32_t line,
                  Clock::time_point lastStart, const std::stop_token &stop,
                  const OnOutput &onOutput) {
  std::optional<SourceFunction> function = sourceFunctionAt(*test.text, line);
  if (!function || stop.stop_requested())
    return;
  std::optional<Test> before = isolatedTest(base.test, *function);
  std::optional<Test> after = isolatedTest(test, *function);
  if (!before || !after)
    return;
  for (const CapturedCall &call : base.run->calls) {
    const Text &whole = call.output->original();
    if (compiledFrom(*function, ir::Functions(whole)).empty())
      continue;
    std::array<std::shared_ptr<const Run>, 2> runs;
    services.runs.forEach(runs.size(), runs.size(), [&](size_t index) {
      runs[index] = services.runner.run(index == 0 ? *before : *after,
                                        {.stop = stop, .onlyCommand = call.command.number});
    });
    const Text *old = outputLike(call, *runs[0]), *edited = outputLike(call, *runs[1]);
    if (auto output = old && edited ? transplant(*function, whole, *old, *edited) : std::nullopt)
      onOutput(call, std::make_shared<Output>(std::move(*output)));
    if (stop.stop_requested() || !runs[1]->problems.empty() || Clock::now() > lastStart)
      return;
  }
}

} // namespace

void Preview::start(const Test &test, uint32_t line, std::chrono::milliseconds patience) {
  outdate();
  if (!base_)
    return;
  stop_ = {};
  auto keep = lifeline_.tie([this](const CallId &id, const std::shared_ptr<const Output> &output) {
    outputs_[id] = {.output = output, .stale = true, .provisional = true};
    onChange_();
  });
  auto onOutput = [&loop = services_.loop, keep](const CapturedCall &call, const auto &output) {
    loop.post([=, id = CallId(call.command.number, call.ordinal)] { keep(id, output); });
  };
  services_.runs.post(test.path, [&services = services_, base = *base_, test, line, onOutput,
                                  lastStart = Clock::now() + patience, stop = stop_.get_token()] {
    previewCalls(services, base, test, line, lastStart, stop, onOutput);
  });
}

void Preview::outdate() {
  stop_.request_stop();
  lifeline_.cut();
  for (auto &[id, output] : outputs_)
    output.provisional = false;
}

void Preview::clear() {
  outdate();
  outputs_.clear();
}

void Preview::applyTo(JoinedCalls &joined) {
  for (size_t call = 0; call < joined.calls.size(); ++call) {
    const CapturedCall *captured = joined.captured[call];
    auto preview =
        captured ? outputs_.find({captured->command.number, captured->ordinal}) : outputs_.end();
    if (preview == outputs_.end())
      continue;
    if (joined.outputs[call].stale)
      joined.outputs[call] = preview->second;
    else
      outputs_.erase(preview);
  }
}

} // namespace filecheck::lsp
