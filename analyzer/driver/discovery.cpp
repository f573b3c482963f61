#include "analyzer/driver/discovery.h"

#include "analyzer/source/path.h"
#include "analyzer/source/source_store.h"
#include "analyzer/source/text.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

constexpr std::string_view tool_folders =
    ".bzr .direnv .eggs .git .hg .ipynb_checkpoints .mypy_cache .nox .pixi .pytest_cache "
    ".ruff_cache "
    ".svn .tox .venv __pycache__ __pypackages__ _build node_modules site-packages venv";

class Walker {
public:
  Walker(const FileSystem& files, Excludes excluded) : files_(files), excluded_(excluded) {}

  void add(const std::string& path) {
    switch (files_.kind(path)) {
    case FileKind::File: found.files.insert(path); break;
    case FileKind::Missing: fail(path, "it does not exist"); break;
    case FileKind::Special: fail(path, "it is neither a file nor a folder"); break;
    case FileKind::Directory:
    case FileKind::LinkToDirectory: walk(path, inherited_rules(path), true); break;
    }
  }

  Discovery found;

private:
  void fail(const std::string& path, std::string reason) {
    found.failures.push_back({path, 0, std::move(reason), true});
  }

  void leave_out(const std::string& path) {
    llvm::StringRef name = file_name(path);
    name.consume_back(".py");
    if (name == "__init__")
      leave_out(parent_path(path));
    else if (name.find_first_of(".- ") == llvm::StringRef::npos)
      found.left_out.insert(name.str());
  }

  void read_rules(IgnoreRules& rules, const std::string& directory, std::string_view name) const {
    const std::string path = join_path(directory, name);
    if (files_.kind(path) != FileKind::File)
      return;
    if (const auto text = files_.read(path))
      rules.add(directory, *text);
  }

  /// The rules of the folders above, up to the top of the repository. A folder that they ignore as
  /// a whole was named on purpose, and they do not apply in it.
  IgnoreRules inherited_rules(const std::string& start) const {
    std::vector<std::string> folders{start};
    while (files_.kind(join_path(folders.back(), ".git")) == FileKind::Missing) {
      if (folders.back() == "/")
        return {};
      folders.push_back(parent_path(folders.back()));
    }
    IgnoreRules rules;
    read_rules(rules, folders.back(), ".git/info/exclude");
    for (std::size_t i = folders.size() - 1; i > 0; --i) {
      read_rules(rules, folders[i], ".gitignore");
      if (rules.ignores(folders[i - 1], true))
        return {};
    }
    return rules;
  }

  void walk(const std::string& directory, IgnoreRules rules, bool is_named) {
    const auto entries = files_.list(directory);
    if (!entries)
      return fail(directory, entries.failure().reason);
    const auto has = [&](std::string_view name) {
      return std::ranges::count(*entries, name, &DirectoryEntry::name) > 0;
    };
    if (!is_named && (has("pyvenv.cfg") || has("conda-meta")))
      return leave_out(directory);
    if (has(".gitignore"))
      read_rules(rules, directory, ".gitignore");
    for (const auto& [name, kind] : *entries) {
      const bool is_folder = kind == FileKind::Directory;
      const bool is_link = kind == FileKind::LinkToDirectory;
      if (!is_folder && !is_link && language_of(name) == Language::Other)
        continue;
      const std::string path = join_path(directory, name);
      if (is_link || is_one_of(name, tool_folders) || rules.ignores(path, is_folder) ||
          (excluded_ && excluded_(path, is_folder)))
        leave_out(path);
      else if (is_folder)
        walk(path, rules, false);
      else if (kind == FileKind::File)
        found.files.insert(path);
      // Emacs marks a file that is being edited with a link to nowhere.
      else if (kind == FileKind::Missing && !name.starts_with(".#"))
        fail(path, "it is a link to a file that does not exist");
    }
  }

  const FileSystem& files_;
  Excludes excluded_;
};

} // namespace

Language language_of(std::string_view path) {
  const std::string suffix = llvm::StringRef(extension(path)).lower();
  if (suffix == ".py")
    return Language::Python;
  if (suffix == ".ipynb")
    return Language::Notebook;
  return is_one_of(suffix, ".cu .cuh .cpp .cc .cxx .c++ .hip .h .hpp .hh .hxx .inl .ipp .tpp")
             ? Language::Cpp
             : Language::Other;
}

Format format_of(std::string_view path) {
  return language_of(path) == Language::Cpp ? Format::Cpp : python_format(path);
}

Discovery discover(const FileSystem& files, const std::vector<std::string>& paths,
                   Excludes excluded) {
  Walker walker(files, excluded);
  for (const std::string& path : paths)
    walker.add(path);
  return std::move(walker.found);
}

} // namespace kernlint::driver
