#include "analyzer/cpp/project/includes.h"

#include "analyzer/cpp/project/database.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::cpp {

const IncludeSearch::Scan& IncludeSearch::scan(const SourceFile& file) {
  return scans_.get(&file, [&] {
    const std::vector<Token> tokens = tokenize(file.text());
    return Scan{read_directives(tokens), settings_.classify(tokens)};
  });
}

std::string IncludeSearch::find_in(std::span<const std::string> folders, std::string_view name) {
  for (const std::string& folder : folders) {
    const std::string& found = found_.get({std::string(name), folder}, [&] {
      std::string path = absolute_path(name, folder);
      return files_.kind(path) == FileKind::File ? path : "";
    });
    if (!found.empty())
      return found;
  }
  return {};
}

std::string IncludeSearch::search(std::string_view name, const std::string& includer,
                                  const std::string& top) {
  const PathsByName& index = indexes_.get(top, [&] {
    PathsByName paths;
    for (const std::string& path : settings_.list(top))
      paths.emplace(file_name(path), path);
    return paths;
  });
  const std::string suffix = concat('/', name);
  std::string best;
  const auto closeness = [&](const std::string& folder) {
    return std::pair(shared_depth(folder + '/', includer), -std::ranges::count(folder, '/'));
  };
  for (auto [entry, end] = index.equal_range(file_name(suffix)); entry != end; ++entry) {
    const std::string& path = entry->second;
    const std::string folder =
        path.ends_with(suffix) ? path.substr(0, path.size() - suffix.size()) : "";
    if (!folder.empty() && (best.empty() || closeness(folder) > closeness(best)) &&
        !settings_.is_framework(parent_path(path)))
      best = folder;
  }
  // The top of a project with no version control is a guess, so look a little above it.
  std::string above = parent_path(includer);
  for (int levels = 0; best.empty() && levels < 3; ++levels, above = parent_path(above)) {
    for (const std::string& folder : {above, join_path(above, "include")})
      best = best.empty() && parent_path(above) != "/" && !find_in({&folder, 1}, name).empty()
                 ? folder
                 : best;
  }
  return best;
}

std::string IncludeSearch::find_in_tree(const Token& include, const std::string& includer,
                                        const std::string& top, Closure& closure) {
  const auto known = std::ranges::find_if(closure.folders, [&](const std::string& folder) {
    return !find_in({&folder, 1}, include.text).empty();
  });
  const bool is_new = known == closure.folders.end();
  const std::string folder = is_new ? search(include.text, includer, top) : *known;
  if (folder.empty())
    return {};
  if (is_new)
    closure.folders.push_back(folder);
  if (include.kind == Token::Kind::QuotedInclude &&
      std::ranges::count(closure.quoted_folders, folder) == 0)
    closure.quoted_folders.push_back(folder);
  return absolute_path(include.text, folder);
}

const SourceFile* IncludeSearch::find_template(std::string_view name, const std::string& includer,
                                               const std::string& top) {
  const std::string base(file_name(concat('/', name)));
  for (std::string above = parent_path(includer); is_within(above, top);
       above = parent_path(above)) {
    for (const std::string_view folder : {"", "cmake/", "src/", "include/"}) {
      for (const std::string_view suffix : {".in", ".cmake", ".cmake.in"}) {
        const std::string path = find_in({&above, 1}, concat(folder, base, suffix));
        if (const Result<const SourceFile*> file = path.empty() ? Failure() : sources_.get(path))
          return *file;
      }
    }
    if (above == "/")
      break;
  }
  return nullptr;
}

int IncludeSearch::add_file(const std::string& path, Closure& closure) {
  const Result<const SourceFile*> included = sources_.get(path);
  if (!included || (*included)->text().size() > max_source_bytes)
    return Closure::unread_file;
  const auto position = std::ranges::find(closure.files, *included) - closure.files.begin();
  if (position == std::ssize(closure.files))
    closure.files.push_back(*included);
  return static_cast<int>(position);
}

int IncludeSearch::add_include(const Token& include, const std::string& includer,
                               const Flags& flags, const std::string& top, Closure& closure) {
  const std::string beside = parent_path(includer);
  const std::string_view name = include.text;
  std::string path = include.kind == Token::Kind::QuotedInclude ? find_in({&beside, 1}, name) : "";
  if (path.empty()) {
    if (settings_.modelled.contains(name))
      return Closure::outside_file;
    if (settings_.modelled.contains(name.substr(0, name.find('/') + 1)))
      closure.modelled.emplace(name);
    if (closure.modelled.contains(std::string(name)) || extension(concat('/', name)).empty())
      return Closure::outside_file;
    path = find_in(flags.folders, name);
  }
  if (path.empty() && !find_in(flags.system_folders, name).empty())
    return Closure::outside_file;
  path = path.empty() ? find_in_tree(include, includer, top, closure) : path;
  if (!path.empty())
    return add_file(path, closure);
  if (const SourceFile* pattern = find_template(name, includer, top)) {
    closure.generated.emplace(name, pattern);
    return Closure::unread_file;
  }
  if (const std::size_t slash = name.find('/'); slash != std::string_view::npos)
    closure.missing_libraries.emplace(name.substr(0, slash));
  return Closure::outside_file;
}

Closure IncludeSearch::closure_of(std::vector<const SourceFile*> files, const Flags& flags,
                                  const std::string& top) {
  Closure closure{std::move(files)};
  for (const std::string& path : flags.preincluded)
    add_file(path, closure);
  for (std::size_t next = 0; next < closure.files.size(); ++next) {
    const SourceFile& includer = *closure.files[next];
    const Scan& own = scan(includer);
    closure.traits |= own.traits;
    Closure::Entry entry{&own.directives};
    for (const Token& include : own.directives.includes)
      entry.targets.push_back(add_include(include, includer.path(), flags, top, closure));
    closure.entries.push_back(std::move(entry));
  }
  return closure;
}

} // namespace kernlint::cpp
