// Between the protocol's UTF-16 positions and the core's byte positions.
#pragma once

#include "core/text/text.h"
#include "server/lsp/rpc/message.h"

#include <memory>

namespace filecheck::lsp {

/// These throw RpcError for what is malformed, and clamp what is past the end.
uint32_t numberFrom(const Json &number);
Position positionFrom(const Json &position, const Text &text);
Range rangeFrom(const Json &range, const Text &text);

Json toJson(Position position, const Text &text);
Json toJson(Range range, const Text &text);
Json toJson(const TextEdit &edit, const Text &text);

/// The text after the `contentChanges` of a `didChange`.
std::shared_ptr<const Text> applyChanges(std::shared_ptr<const Text> text, const Json &changes);

} // namespace filecheck::lsp
