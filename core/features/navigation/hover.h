// What a variable bound or a directive matched, in each call.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

#include <optional>

namespace filecheck {

/// Every string is plain text, which the renderer must keep from turning into markup.
struct Hover {
  /// Calls that agree share a section.
  struct Section {
    std::string caption; ///< "RUN line 1, RUN line 3", or empty.
    std::string value;   ///< A bound value or matched text, shown as code. May span lines.
    std::string detail;  ///< A sentence about it.
    std::optional<OutputLocation> source; ///< Where in the output the value is.
    std::string sourceLine;               ///< The whole output line there, shown as code.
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
