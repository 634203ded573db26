// What a variable bound or a directive matched, in each call.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

#include <optional>

namespace filecheck {

/// Every string is plain text, which the renderer must keep from turning into markup.
struct Hover {
  /// The directive that gave a variable its value.
  struct Definition {
    uint32_t line = 0;
    std::string text;
    /// The function of the output that it matched in, and the one that the use is in. Both are
    /// empty unless they are two.
    std::string function;
    std::string functionOfUse;

    bool operator==(const Definition &) const = default;
  };
  /// Calls that agree on the value share a section. Its source is the first one's.
  struct Section {
    std::string caption; ///< "RUN line 1, RUN line 3", or empty.
    std::string value;   ///< A bound value or matched text, shown as code. May span lines.
    std::string detail;  ///< A sentence about it.
    std::optional<OutputLocation> source; ///< Where in the output the value is.
    std::string sourceLine;               ///< The whole output line there, shown as code.
    std::optional<Definition> definition; ///< For a use.
  };
  /// A related place in the document.
  struct Link {
    std::string text;
    Range target;
  };

  Range range;
  std::string title;
  std::vector<Section> sections;
  std::vector<Link> links;
};

/// Absent outside directives and the names that RUN lines give to FileCheck.
std::optional<Hover> hover(const Analysis &analysis, Position position);

} // namespace filecheck
