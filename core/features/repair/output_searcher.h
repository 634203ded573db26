// Matches patterns against a call's output, also those that are in no check file yet.
#pragma once

#include "core/match/pattern_searcher.h"

namespace filecheck::repairing {

struct Hit {
  Span match;
  std::vector<std::string_view> values; ///< By mention.
};

class OutputSearcher {
public:
  explicit OutputSearcher(const Trace &trace);
  OutputSearcher(const OutputSearcher &) = delete;
  OutputSearcher &operator=(const OutputSearcher &) = delete;

  /// `directive` gives the pattern and the line. `values` has those of its uses.
  std::optional<Hit> search(const Directive &directive, Span range,
                            std::vector<std::string_view> values);
  /// See `evaluateNumbers`.
  std::vector<std::optional<std::string>> numbers(const Directive &directive,
                                                  std::span<const std::string_view> values);

  /// `model` with another pattern. It is malformed if the text is.
  Directive withPattern(Directive model, std::string_view text) const;
  /// A directive that would go in next to `model`.
  Directive added(Directive model, Directive::Kind kind, std::string_view text) const;

  const Text &output() const { return trace_.text(); }
  const CheckFile &checks() const { return *trace_.checks; }
  const Trace &trace() const { return trace_; }
  std::string_view slice(Span span) const { return trace_.slice(span); }
  /// The part of an output line, without its end, that is within `bounds`.
  Span line(uint32_t number, Span bounds = {0, UINT32_MAX}) const;

private:
  Directive withPattern(Directive model, std::string_view text, PatternMode mode) const;

  const Trace &trace_;
  CheckFile scratch_; ///< It has the one directive that is being tried.
  PatternSearcher searcher_;
};

} // namespace filecheck::repairing
