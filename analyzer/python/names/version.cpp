#include "analyzer/python/names/version.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace kernlint::python {
namespace {

using llvm::StringRef;

/// Takes the version from the front of `text`, and gives how many of its parts are written.
std::size_t take_version(StringRef& text, Version& version) {
  constexpr unsigned largest = 1'000'000;
  std::size_t parts = 0;
  unsigned number = 0;
  while (parts < version.size() && !text.consumeInteger(10, number) && number < largest) {
    version[parts++] = static_cast<int>(number);
    if (!text.consume_front("."))
      break;
  }
  return parts;
}

/// The first version whose first `parts` differ.
Version next_after(Version version, std::size_t parts) {
  ++version[parts - 1];
  std::fill(version.begin() + parts, version.end(), 0);
  return version;
}

void apply_specifiers(StringRef text, Dependency& range) {
  for (;;) {
    text = text.ltrim(" ,(");
    const StringRef op = text.take_while([](char c) { return StringRef("<>=!~^").contains(c); });
    text = text.drop_front(op.size()).ltrim();
    Version version{};
    const std::size_t parts = take_version(text, version);
    if (parts == 0)
      return;
    const bool is_prefix = text.starts_with("*") || op == "=" || op.empty();
    text = text.drop_while([](char c) { return llvm::isAlnum(c) || c == '.' || c == '*'; });
    if (op == "<" || op == "<=")
      range.limit = op == "<" ? version : next_after(version, 3);
    else if (op != "!=")
      range.least = version;
    if (op == "~=")
      range.limit = next_after(version, std::max<std::size_t>(parts - 1, 1));
    else if (op == "~" || op == "^")
      range.limit =
          next_after(version, op == "^" && version[0] > 0 ? 1 : std::min<std::size_t>(parts, 2));
    else if (op.empty() || op.starts_with("="))
      range.limit = next_after(version, is_prefix ? parts : 3);
  }
}

} // namespace

std::optional<Version> parse_version(std::string_view text) {
  StringRef rest = text;
  Version version{};
  return take_version(rest, version) > 0 ? std::optional(version) : std::nullopt;
}

std::string to_string(Version version) {
  return concat(version[0], '.', version[1], '.', version[2]);
}

Dependency Dependency::exactly(Version version, std::string source) {
  return {true, version, next_after(version, 3), std::move(source)};
}

Truth Dependency::is_at_least(Version version) const {
  if (least && *least >= version)
    return Truth::Yes;
  return limit && *limit <= version ? Truth::No : Truth::Maybe;
}

Dependency parse_specifiers(std::string_view specifiers) {
  Dependency range{.is_present = true};
  apply_specifiers(specifiers, range);
  return range;
}

} // namespace kernlint::python
