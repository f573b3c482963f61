// Hover and inlay hints: the types that were inferred.
#pragma once

#include "editors/lsp/view.h"

namespace kernlint::lsp {

/// Null where nothing is known. It has a range only if the report `is_current`.
json::Value hover(const View& view, const std::string& uri, Position position, bool is_current);
json::Array inlay_hints(const View& view, const std::string& uri, Range range);

} // namespace kernlint::lsp
