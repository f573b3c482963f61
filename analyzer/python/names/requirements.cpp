#include "analyzer/python/names/requirements.h"

#include "analyzer/python/syntax/tokens.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"
#include "analyzer/support/toml.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

namespace kernlint::python {
namespace {

using llvm::StringRef;
using Lines = std::vector<Requirements::Line>;

/// The `"^0.4"` or `{version = "^0.4"}` that stands under a package's name.
bool add_entry(std::string_view name, const toml::node& node, bool is_optional, Lines& lines) {
  const toml::node_view entry(node);
  const auto version = (node.is_table() ? entry["version"] : entry).value<std::string>();
  if (version)
    lines.push_back({concat(name, llvm::isDigit((*version)[0]) ? "=" : "", *version),
                     is_optional || entry["optional"].value_or(false)});
  return version.has_value();
}

/// `"jax>=0.4"`, a lock file's `{name = "jax", version = "0.4.30"}`, or one of Poetry's entries.
void add_item(StringRef list, const toml::node& item, bool is_optional, Lines& lines) {
  const toml::node_view entry(item);
  if (item.is_table())
    add_entry(entry["name"].value_or(std::string_view(list)), item, true, lines);
  else if (const auto text = entry.value<std::string>(); text && list != "packages")
    lines.push_back({*text, is_optional, list.starts_with("constraint-")});
}

/// `lists_packages` says that the table is one such as `[tool.poetry.dependencies]`.
void add_table(const toml::table& table, bool lists_packages, bool is_optional, Lines& lines) {
  for (const auto& [key, node] : table) {
    const StringRef name = key.str();
    const bool is_list = name.ends_with("dependencies") ||
                         is_one_of(name, "package packages dev-packages dependency-groups");
    const bool is_extra = is_optional || name.starts_with("optional-") ||
                          name.starts_with("dev-") ||
                          is_one_of(name, "group dependency-groups feature target envs uv");
    if (lists_packages && add_entry(name, node, is_extra, lines))
      continue;
    if (const toml::table* inner = node.as_table()) {
      add_table(*inner, is_list, is_extra, lines);
    } else if (node.is_array() && (is_list || lists_packages)) {
      for (const toml::node& item : *node.as_array())
        add_item(name, item, is_extra, lines);
    }
  }
}

Result<Lines> lines_of_toml(std::string_view text) {
  Lines lines;
  try {
    add_table(parse_toml(text), true, false, lines);
  } catch (const toml::parse_error& error) {
    return Failure{std::string(error.description()), error.source().begin.line};
  }
  return lines;
}

/// Conda's lock files list addresses, and `Pipfile.lock` has a version some lines below each name.
Result<Lines> lines_of_lock(std::string_view text) {
  Lines lines;
  StringRef name;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    const auto [package, version] = line.rsplit('/').second.rsplit('-').first.rsplit('-');
    if (line.contains("://") && !version.empty())
      lines.push_back({concat(package.str(), "==", version.str()), true});
    else if (line.ends_with("\": {"))
      name = line.drop_front().split('"').first;
    else if (line.consume_front("\"version\":"))
      lines.push_back({concat(name.str(), line.trim(" \",").str()), true});
  }
  return lines;
}

/// Any whole string of a `setup.py` may be a requirement.
Result<Lines> lines_of_script(std::string_view text) {
  Lines lines;
  bool is_extra = false;
  for (const Token& token : tokenize(text)) {
    const std::string_view word = text_of(token, text);
    is_extra = word == "extras_require" || (is_extra && word != "install_requires");
    if (token.kind == Token::Kind::StringText)
      lines.push_back({std::string(word), is_extra});
  }
  return lines;
}

/// Lists for pip, and what reads like one: `setup.cfg`, `environment.yml` and `METADATA`.
void add_list(const FileSystem& files, const std::string& path, bool constrains,
              std::set<std::string>& seen, Lines& lines) {
  const Result<std::string> text = files.read(path);
  if (!seen.insert(path).second || !text)
    return;
  bool is_extra = false;
  for (StringRef line : llvm::split(*text, '\n')) {
    line = without_byte_order_mark(line);
    line = line.split('#').first.trim();
    is_extra = line.starts_with("[") ? line.contains("extras_require") : is_extra;
    const bool names_constraints = line.consume_front("--constraint") || line.consume_front("-c");
    if (names_constraints || line.consume_front("--requirement") || line.consume_front("-r")) {
      add_list(files, absolute_path(line.ltrim(" =").str(), parent_path(path)),
               constrains || names_constraints, seen, lines);
    } else if (line.consume_front_insensitive("requires-dist:") || file_name(path) != "METADATA") {
      line.consume_front("install_requires");
      // Conda may name a channel first.
      line = line.contains("::") ? line.split("::").second : line.ltrim(" -=\"'");
      lines.push_back({line.str(), is_extra || constrains, constrains});
    }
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

/// The specifiers after `package`, if the line is a requirement of it and no prose.
std::optional<StringRef> specifiers_in(StringRef line, StringRef package) {
  if (!line.consume_front(package))
    return std::nullopt;
  line = (line.starts_with("[") ? line.split(']').second : line).ltrim();
  return line.empty() || StringRef("<>=!~^*(;@\"'").contains(line.front()) ? std::optional(line)
                                                                           : std::nullopt;
}

} // namespace

Requirements::Requirements(const std::string& path, Result<std::vector<Line>> lines)
    : source_(file_name(path)) {
  if (lines)
    lines_ = std::move(*lines);
  else
    unread_ = concat("line ", lines.failure().line, " of `", source_, "` is not valid TOML (",
                     lines.failure().reason, ')');
  for (Line& line : lines_) {
    line.text = StringRef(line.text).trim().lower();
    std::ranges::replace(line.text, '_', '-');
  }
}

Requirements Requirements::of_file(const FileSystem& files, const std::string& path) {
  const std::string_view name = file_name(path);
  const auto read =
      name.ends_with(".toml") || is_one_of(name, "Pipfile uv.lock poetry.lock pdm.lock")
          ? lines_of_toml
      : is_one_of(name, "Pipfile.lock pixi.lock conda-lock.yml") ? lines_of_lock
      : name == "setup.py"                                       ? lines_of_script
                                                                 : nullptr;
  Lines lines;
  if (std::set<std::string> seen; !read)
    add_list(files, path, false, seen, lines);
  else if (const Result<std::string> text = files.read(path))
    return {path, read(*text)};
  return {path, std::move(lines)};
}

Requirements Requirements::of_script(const FileSystem& files, const std::string& path) {
  const Result<std::string> text = files.read(path);
  const std::size_t start = text ? text->find("# /// script") : std::string::npos;
  if (start == std::string::npos || (start > 0 && (*text)[start - 1] != '\n'))
    return {path, Lines()};
  // Empty lines keep the numbers of the others.
  std::string header(StringRef(*text).take_front(start).count('\n') + 1, '\n');
  for (StringRef line : llvm::split(StringRef(*text).substr(start).split('\n').second, '\n')) {
    if (line.rtrim() == "# ///" || !line.consume_front("#"))
      break;
    header += concat(line.str(), '\n');
  }
  return {path, lines_of_toml(header)};
}

Dependency Requirements::find(std::string_view package) const {
  Dependency all{.source = source_, .is_optional = true, .unread = unread_};
  Dependency allowed;
  for (const Line& line : lines_) {
    if (const auto specifiers = specifiers_in(line.text, package)) {
      include(line.is_constraint ? allowed : all, parse_specifiers(*specifiers));
      all.is_optional &= line.is_optional || specifiers->contains(';');
    }
  }
  all.is_present |= allowed.is_present;
  all.least = std::max(all.least, allowed.least);
  all.limit = all.limit && allowed.limit ? std::min(all.limit, allowed.limit)
                                         : std::max(all.limit, allowed.limit);
  return all;
}

} // namespace kernlint::python
