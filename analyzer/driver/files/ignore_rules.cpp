#include "analyzer/driver/files/ignore_rules.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"

#include <llvm/ADT/StringExtras.h>

#include <ranges>

namespace kernlint::driver {
namespace {

using Components = std::vector<std::optional<llvm::GlobPattern>>;

bool matches(const Components& components, llvm::StringRef path) {
  // `reached[i]`: the first `i` components match the names so far.
  std::vector<bool> reached(components.size() + 1);
  reached[0] = true;
  for (const llvm::StringRef name : llvm::split(path, '/')) {
    std::vector<bool> next(reached.size());
    for (std::size_t i = 0; i < components.size(); ++i) {
      if (!reached[i])
        continue;
      if (!components[i])
        reached[i + 1] = next[i] = next[i + 1] = true;
      else if (components[i]->match(name))
        next[i + 1] = true;
    }
    reached = std::move(next);
  }
  return reached.back();
}

} // namespace

void IgnoreRules::add(const std::string& directory, std::string_view lines) {
  const llvm::StringRef text = without_byte_order_mark(lines);
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line.consume_back("\r");
    while (line.ends_with(" ") && !line.ends_with("\\ "))
      line = line.drop_back();
    if (!line.empty() && !line.starts_with("#"))
      add_pattern(directory, line);
  }
}

void IgnoreRules::add_pattern(const std::string& directory, llvm::StringRef line) {
  auto pattern = std::make_shared<Pattern>(Pattern{.directory = directory});
  pattern->is_negated = line.consume_front("!");
  pattern->only_directories = line.consume_back("/");
  // With no slash before its end, it matches at any depth.
  if (!line.contains('/'))
    pattern->components.emplace_back();
  line.consume_front("/");
  pattern->text = line.str();
  for (const llvm::StringRef component : llvm::split(pattern->text, '/')) {
    auto glob = llvm::GlobPattern::create(component);
    // Git passes over a malformed pattern too.
    if (!glob)
      return llvm::consumeError(glob.takeError());
    pattern->components.push_back(component == "**" ? std::nullopt
                                                    : std::optional(std::move(*glob)));
  }
  patterns_.push_back(std::move(pattern));
}

void IgnoreRules::add_given(const std::string& directory, std::string_view pattern) {
  add(directory, pattern.starts_with("./") ? pattern.substr(1) : pattern);
}

bool IgnoreRules::covers(std::string path, bool is_directory) const {
  for (; path != "/"; path = parent_path(path), is_directory = true) {
    if (ignores(path, is_directory))
      return true;
  }
  return false;
}

bool IgnoreRules::ignores(std::string_view path, bool is_directory) const {
  for (const auto& pattern : std::views::reverse(patterns_)) {
    if ((pattern->only_directories && !is_directory) || path == pattern->directory ||
        !is_within(path, pattern->directory))
      continue;
    if (matches(pattern->components,
                llvm::StringRef(path.substr(pattern->directory.size())).ltrim('/')))
      return !pattern->is_negated;
  }
  return false;
}

} // namespace kernlint::driver
