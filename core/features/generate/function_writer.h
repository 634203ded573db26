// The checks of one function, for the calls that have it.
#pragma once

#include "core/edit/insertion.h"
#include "core/edit/placement.h"

namespace filecheck::generating {

/// What a function became in one call.
struct Compiled {
  PatternWriter writer;
  ir::Function function;
};

using Compilations = std::map<size_t, Compiled>; ///< By call.

/// The outputs that can vouch for new lines, each read once.
class Outputs {
public:
  /// `calls` limits them, unless it is empty.
  explicit Outputs(const Analysis &analysis, std::span<const size_t> calls = {});

  /// One entry for each overload, or instance of a template.
  std::vector<Compilations> compilationsOf(const SourceFunction &source) const;

private:
  std::map<size_t, PatternWriter> writers_;
};

/// Those that do not check the function although others do, as after a RUN line is added.
Compilations callsLeftOut(const Compilations &calls);

class FunctionWriter {
public:
  /// The analysis and the function must outlive the writer.
  FunctionWriter(const Analysis &analysis, const SourceFunction &source, Compilations calls,
                 const std::stop_token &stop);

  /// False if no prefix is of use, or the function has checks that cannot or may not go.
  bool canWrite(bool mayReplace) const { return canWrite_ && (mayReplace || !replaces_); }
  /// The lines that the checks could go in before, the best first.
  std::vector<uint32_t> places() const;
  /// Without lines if the calls have too little in common.
  Insertion insertionAt(uint32_t line);
  const std::vector<uint32_t> &removals() const { return removals_; }

  /// Tries each place in turn.
  std::optional<Trial> write();
  /// For what was last drafted.
  std::string title() const;

private:
  bool findOldChecks();
  std::string_view sharedPartOfNames() const;
  Draft draft(size_t call, CaptureNames names, DraftRequest request) const;
  void passNamesakes(size_t call, const CaptureNames &names, Draft &lines) const;
  Drafts draftAll(const CaptureNames &names, bool labelIsOnlyName = false) const;
  Drafts draftAgreed(const CaptureNames &names) const;

  const Analysis &analysis_;
  const Document &document_;
  const SourceFunction &source_;
  Compilations calls_;
  std::stop_token stop_;
  std::vector<Prefix> prefixes_;
  std::vector<uint32_t> removals_;
  uint32_t sharedLabel_ = none; ///< The line of a lone label that stays, as other calls read it.
  bool canWrite_ = false;
  bool replaces_ = false;  ///< More than a label is removed.
  bool isPartial_ = false; ///< Only the lines that all calls agree on are written.
};

} // namespace filecheck::generating
