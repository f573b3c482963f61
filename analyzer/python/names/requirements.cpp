#include "analyzer/python/names/requirements.h"

#include "analyzer/source/path.h"
#include "analyzer/source/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>
#include <toml++/toml.h>

namespace kernlint::python {
namespace {

using llvm::StringRef;
using Lines = std::vector<Requirements::Line>;

/// One entry of a list: `"jax>=0.4"`, or `{name = "jax", version = "0.4.30"}` in a lock file.
void add_item(const toml::node& item, bool is_optional, Lines& lines) {
  const toml::node_view entry(item);
  if (const auto text = entry.value<std::string>())
    lines.push_back({*text, is_optional || StringRef(*text).contains(';')});
  else if (const auto version = entry["version"].value<std::string>())
    lines.push_back({concat(entry["name"].value_or(""), "==", *version), true});
}

/// `lists_packages` says that the table is one such as `[tool.poetry.dependencies]`.
void add_table(const toml::table& table, bool lists_packages, bool is_optional, Lines& lines) {
  for (const auto& [key, node] : table) {
    const StringRef name = key.str();
    const bool is_list = name.ends_with("dependencies") || name.ends_with("packages") ||
                         name == "package" || name == "dependency-groups";
    const bool is_extra = is_optional || name.starts_with("optional-") ||
                          name.starts_with("dev-") ||
                          is_one_of(key.str(), "group dependency-groups feature target");
    const toml::node_view value(node);
    const auto version =
        node.is_table() ? value["version"].value<std::string>() : value.value<std::string>();
    if (lists_packages && version) {
      lines.push_back({concat(key.str(), llvm::isDigit((*version)[0]) ? "=" : "", *version),
                       is_extra || value["optional"].value_or(false)});
    } else if (const toml::table* inner = node.as_table()) {
      add_table(*inner, is_list, is_extra, lines);
    } else if (node.is_array() && (is_list || lists_packages)) {
      for (const toml::node& item : *node.as_array())
        add_item(item, is_extra, lines);
    }
  }
}

Lines lines_of_toml(std::string_view text) {
  Lines lines;
  try {
    add_table(toml::parse(text), true, false, lines);
  } catch (const toml::parse_error&) {
    return {};
  }
  return lines;
}

/// Conda's lock files list addresses, and `Pipfile.lock` has a version some lines below each name.
Lines lines_of_lock(StringRef text) {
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

/// Lists for pip, and what reads like one: `setup.py`, `setup.cfg`, `environment.yml`, `METADATA`.
void add_list(const FileSystem& files, const std::string& path, std::set<std::string>& seen,
              Lines& lines) {
  const Result<std::string> text = files.read(path);
  if (!seen.insert(path).second || !text)
    return;
  bool is_extra = false;
  for (StringRef line : llvm::split(*text, '\n')) {
    line = line.split('#').first.trim();
    is_extra = line.contains("extras_require") || (is_extra && !line.contains("install_requires"));
    if (line.consume_front("--requirement") || line.consume_front("--constraint") ||
        line.consume_front("-r") || line.consume_front("-c"))
      add_list(files, absolute_path(line.ltrim(" =").str(), parent_path(path)), seen, lines);
    // A wheel's metadata goes on with its README.
    else if (file_name(path) != "METADATA" || line.starts_with_insensitive("requires-dist:"))
      lines.push_back({line.str(), is_extra || line.contains(';')});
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

} // namespace

Requirements::Requirements(const std::string& path, std::vector<Line> lines)
    : source_(file_name(path)), lines_(std::move(lines)) {
  for (Line& line : lines_) {
    line.text = StringRef(line.text).lower();
    std::ranges::replace(line.text, '_', '-');
  }
}

Requirements Requirements::of_file(const FileSystem& files, const std::string& path) {
  const std::string_view name = file_name(path);
  const bool is_toml =
      name.ends_with(".toml") || is_one_of(name, "Pipfile uv.lock poetry.lock pdm.lock");
  Lines lines;
  if (std::set<std::string> seen;
      !is_toml && !is_one_of(name, "Pipfile.lock pixi.lock conda-lock.yml"))
    add_list(files, path, seen, lines);
  else if (const Result<std::string> text = files.read(path))
    lines = is_toml ? lines_of_toml(*text) : lines_of_lock(*text);
  return {path, std::move(lines)};
}

Requirements Requirements::of_script(const FileSystem& files, const std::string& path) {
  const Result<std::string> text = files.read(path);
  const std::size_t start = text ? text->find("# /// script") : std::string::npos;
  if (start == std::string::npos || (start > 0 && (*text)[start - 1] != '\n'))
    return {path, {}};
  std::string header;
  for (StringRef line : llvm::split(StringRef(*text).substr(start).split('\n').second, '\n')) {
    if (line.rtrim() == "# ///" || !line.consume_front("#"))
      break;
    header += concat(line.str(), '\n');
  }
  return {path, lines_of_toml(header)};
}

Dependency Requirements::find(std::string_view package) const {
  Dependency all{.source = source_, .is_optional = true};
  for (const auto& [text, is_optional] : lines_) {
    const StringRef line = text;
    for (std::size_t at = 0; (at = line.find(package, at)) != StringRef::npos; ++at) {
      StringRef rest = line.drop_front(at + package.size());
      if ((at > 0 && is_in_name(line[at - 1])) || (!rest.empty() && is_in_name(rest.front())))
        continue;
      rest = (rest.starts_with("[") ? rest.split(']').second : rest).ltrim();
      include(all, parse_specifiers(rest.empty() || llvm::isDigit(rest.front()) ? "" : rest));
      all.is_optional &= is_optional;
    }
  }
  return all;
}

} // namespace kernlint::python
