#pragma once

#include <string_view>

namespace kernlint {

/// For long texts, where it is several times as fast as `find` and `memmem`.
bool contains_text(std::string_view text, std::string_view part);

/// Whether it contains one of the space-separated `words`.
bool contains_any(std::string_view text, std::string_view words);

} // namespace kernlint
