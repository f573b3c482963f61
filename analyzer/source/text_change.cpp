#include "analyzer/source/text_change.h"

#include <algorithm>

namespace kernlint {
namespace {

bool starts_line(std::string_view text, std::size_t offset) {
  return offset == 0 || text[offset - 1] == '\n' || text[offset - 1] == '\r';
}

} // namespace

TextChange TextChange::between(std::string_view before, std::string_view after) {
  auto begin = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  if (begin != before.size() || begin != after.size()) {
    while (!starts_line(before, begin))
      --begin;
  }
  const std::string_view old_rest = before.substr(begin);
  const std::string_view new_rest = after.substr(begin);
  auto same = static_cast<std::size_t>(
      std::mismatch(old_rest.rbegin(), old_rest.rend(), new_rest.rbegin(), new_rest.rend()).first -
      old_rest.rbegin());
  while (same > 0 &&
         !(starts_line(before, before.size() - same) && starts_line(after, after.size() - same)))
    --same;
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(before.size() - same),
          static_cast<std::uint32_t>(after.size() - same)};
}

std::optional<std::uint32_t> TextChange::shift(std::uint32_t offset) const {
  if (offset < begin)
    return offset;
  return offset >= old_end ? std::optional(offset - old_end + new_end) : std::nullopt;
}

} // namespace kernlint
