// Builds hovers and documentation in which a test's or a tool's text stays text.
#pragma once

#include "server/lsp/rpc/message.h"

namespace filecheck::lsp {

class Markup {
public:
  /// Writes Markdown if the client's list of `formats` prefers it, and otherwise plain text.
  explicit Markup(const Json &formats);

  /// These go on in the current paragraph.
  Markup &text(std::string_view text);
  Markup &bold(std::string_view text);
  /// For text without a line break.
  Markup &code(std::string_view code);
  Markup &link(std::string_view text, std::string_view uri, uint32_t line);

  Markup &paragraph();
  Markup &codeBlock(std::string_view code);

  /// A `MarkupContent`.
  Json toJson() const;

private:
  bool markdown_;
  std::string value_;
};

} // namespace filecheck::lsp
