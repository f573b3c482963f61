// How places in one version of a text lie in the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kernlint {

/// The lines `[begin, old_end)` have become `[begin, new_end)`. The rest is the same.
struct TextChange {
  std::uint32_t begin = 0;
  std::uint32_t old_end = 0;
  std::uint32_t new_end = 0;

  static TextChange between(std::string_view before, std::string_view after);

  /// Where a byte of the old text is now, unless it was on a changed line.
  std::optional<std::uint32_t> shift(std::uint32_t offset) const;
};

} // namespace kernlint
