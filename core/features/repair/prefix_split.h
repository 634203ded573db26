// Gives calls that now disagree about a shared line a copy each, under prefixes that they have.
#pragma once

#include "core/features/repair/verified_edits.h"

namespace filecheck::repairing {

/// The edits change nothing for any call. They unshare the lines that `call` wanted to edit from
/// the calls that refused, where the enabled prefixes can tell the two sides apart.
std::vector<TextEdit> splitPrefixes(const Document &document, size_t call,
                                    std::span<const VerifiedEdits::Refusal> refusals);

} // namespace filecheck::repairing
