// Merges what each call finds, so that one fault shared by several calls is one diagnostic.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

#include <map>

namespace filecheck {

class Findings {
public:
  struct Finding {
    Diagnostic diagnostic;
    size_t call = 0;
    /// What the call was looking at. With it or `namesCall`, the message goes on to name the calls.
    std::string evidence;
    bool namesCall = false;
    std::string_view caveat;    ///< That of the call's output.
    bool onlyRecovered = false; ///< FileCheck itself never gets this far.
  };

  explicit Findings(const Document &document) : document_(document) {}

  /// Findings with the same line, code and `subject` are one fault.
  void add(Finding finding, std::string_view subject = {});
  /// Adds a note to the fault that a finding with this line and code started.
  void addNote(uint32_t line, std::string_view code, Note note);

  /// A place on a RUN line, which for a check file without any is in another file.
  Diagnostic at(const Location &location) const;

  std::vector<Diagnostic> merge();

private:
  using Key = std::tuple<uint32_t, std::string, std::string>;

  Diagnostic merge(std::vector<Finding> &findings) const;

  const Document &document_;
  std::map<Key, std::vector<Finding>> faults_;
};

/// The errors that need no output: bad flags, malformed directives and undefined variables.
void findStaticErrors(const Document &document, size_t call, Findings &findings);
/// The other errors, which matching the call's output shows.
void findFailures(const Analysis &analysis, size_t call, Findings &findings);

} // namespace filecheck
