#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kernlint::lsp {

/// Nothing unless it is a `file:` URI.
std::optional<std::string> path_of(std::string_view uri);
std::string uri_of(std::string_view path);

} // namespace kernlint::lsp
