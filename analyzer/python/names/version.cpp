#include "analyzer/python/names/version.h"

#include "analyzer/source/text.h"

#include <llvm/ADT/SmallVector.h>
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

/// Narrows `range` by specifiers such as `>=0.4, <0.5`, in pip's, Poetry's or conda's spelling.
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

/// A project may ask for other versions on other platforms.
void include(Dependency& all, const Dependency& one) {
  const bool had_bounds = all.least || all.limit;
  all.is_present = true;
  if (!one.least && !one.limit)
    return;
  all.least = had_bounds ? std::min(all.least, one.least) : one.least;
  if (had_bounds && (!all.limit || !one.limit))
    all.limit.reset();
  else
    all.limit = std::max(all.limit, one.limit);
}

bool is_in_name(char c) { return llvm::isAlnum(c) || c == '-' || c == '.' || c == '/'; }

/// Each place where `line` names the package, with the specifiers after it.
void read_line(StringRef line, StringRef package, Dependency& all) {
  for (std::size_t at = line.find(package); at != StringRef::npos;
       at = line.find(package, at + 1)) {
    StringRef rest = line.drop_front(at + package.size());
    if ((at > 0 && is_in_name(line[at - 1])) || (!rest.empty() && is_in_name(rest.front())))
      continue;
    rest = (rest.starts_with("[") ? rest.split(']').second : rest).ltrim();
    // A table of TOML has `name = "1.2"` or `name = {version = "1.2"}`.
    const StringRef value = rest.starts_with("=") ? rest.drop_front().ltrim() : "";
    if (value.starts_with("{") || value.starts_with("\""))
      rest = (value.starts_with("{") ? value.split("version").second : value).split('"').second;
    else if (rest.empty() || llvm::isDigit(rest.front()))
      rest = "";
    Dependency one;
    apply_specifiers(rest, one);
    include(all, one);
  }
}

/// `lines` start at the one that may open the package's entry.
std::optional<Version> locked_version(llvm::ArrayRef<StringRef> lines, std::string_view package) {
  const StringRef first = lines.front().trim();
  // Conda's lock files list addresses.
  if (const StringRef name = first.rsplit('/').second;
      first.contains("://") && name.starts_with(concat(package, '-')))
    return parse_version(name.drop_front(package.size() + 1));
  if (first != concat("name = \"", package, '"') && first != concat('"', package, "\": {"))
    return std::nullopt;
  for (const StringRef line : lines.drop_front()) {
    if (line.ltrim(" \t\"").starts_with("version"))
      return parse_version(line.drop_until(llvm::isDigit));
    if (line.trim().starts_with("}") || line.starts_with("[["))
      break;
  }
  return std::nullopt;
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

Dependency read_requirement(std::string_view file, std::string_view text,
                            std::string_view package) {
  std::string plain = StringRef(text).lower();
  std::ranges::replace(plain, '_', '-');
  llvm::SmallVector<StringRef> lines;
  StringRef(plain).split(lines, '\n');
  Dependency all{.source = std::string(file)};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // A wheel's metadata goes on with its README.
    if (!lines[i].contains(package) ||
        (file == "METADATA" && !lines[i].starts_with("requires-dist:")))
      continue;
    if (file.find("lock") == std::string_view::npos || file.ends_with(".txt"))
      read_line(lines[i].split('#').first, package, all);
    else if (const auto version = locked_version(llvm::ArrayRef(lines).drop_front(i), package))
      include(all, Dependency::exactly(*version, ""));
  }
  return all;
}

} // namespace kernlint::python
