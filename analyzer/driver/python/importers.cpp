#include "analyzer/driver/python/importers.h"

#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/StringRef.h>

namespace kernlint::driver {
namespace {

/// Each line with the word `import`, and the lines that a bracket or a backslash joins to it.
std::string import_lines(llvm::StringRef text) {
  std::string lines;
  for (std::size_t at = 0; (at = find_text(text, "import", at)) != llvm::StringRef::npos;) {
    // With no line before it, this wraps around to 0.
    std::size_t begin = text.find_last_of("\r\n", at) + 1;
    while (text.take_front(begin).rtrim("\r\n").ends_with("\\"))
      begin = text.find_last_of("\r\n", text.take_front(begin).rtrim("\r\n").size()) + 1;
    std::ptrdiff_t open = 0;
    for (bool goes_on = true; goes_on && at < text.size();) {
      const llvm::StringRef line = text.slice(at, text.find_first_of("\r\n", at));
      const llvm::StringRef code = line.split('#').first;
      open += llvm::count(code, '(') - llvm::count(code, ')');
      goes_on = open > 0 || code.ends_with("\\");
      at = text.find_first_not_of("\r\n", at + line.size());
    }
    lines += text.slice(begin, at);
  }
  return lines;
}

/// Whether the lines have the module's name, and not only as that of another package's module.
bool may_name(llvm::StringRef imports, std::string_view package, std::string_view module) {
  for (std::size_t at = 0; (at = find_whole_word(imports, module, at)) != llvm::StringRef::npos;
       ++at) {
    llvm::StringRef before = imports.take_front(at);
    if (!before.consume_back(".") || before.ends_with(package) || before.empty() ||
        !is_name_letter(before.back()) || before.ends_with("from"))
      return true;
  }
  return false;
}

bool may_reach_far(std::string_view text) {
  return std::ranges::any_of(frameworks(), [&](const Framework& framework) {
    return (!framework.cpp_marker.empty() || contains_any(text, framework.extenders)) &&
           contains_text(text, framework.name);
  });
}

} // namespace

ImporterSearch::ImporterSearch(const FileSystem& files, const std::set<std::string>& paths,
                               unsigned jobs, Cancellation cancellation)
    : files_(files) {
  for (const std::string& path : paths)
    all_.push_back({&path});
  for_each_index(all_.size(), jobs, [&](std::size_t i) {
    if (const auto bytes = cancellation.is_requested() ? Failure() : files.read(*all_[i].path))
      all_[i] = {all_[i].path, import_lines(*bytes), may_reach_far(*bytes)};
  });
}

std::set<std::string> ImporterSearch::find(const std::string& path,
                                           const std::set<std::string>* names) const {
  const bool is_package = file_name(path) == "__init__.py";
  const std::string module = is_package ? parent_path(path) : path.substr(0, path.rfind('.'));
  const std::string package(file_name(parent_path(module)));
  std::set<std::string> found;
  for (const File& file : all_) {
    // `from . import x` names no package.
    if (!may_name(file.imports, package, file_name(module)) &&
        !(is_package && is_within(*file.path, module)))
      continue;
    const Result<std::string> bytes = names ? files_.read(*file.path) : Failure();
    if (!bytes || contains_text(file.imports, "*") ||
        std::ranges::any_of(*names, [&](const auto& name) {
          return find_whole_word(*bytes, name) != std::string_view::npos;
        }))
      found.insert(*file.path);
  }
  return found;
}

std::set<std::string> ImporterSearch::far_reaching() const {
  std::set<std::string> found;
  for (const File& file : all_) {
    if (file.is_far_reaching)
      found.insert(*file.path);
  }
  return found;
}

} // namespace kernlint::driver
