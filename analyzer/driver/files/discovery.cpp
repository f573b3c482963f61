#include "analyzer/driver/files/discovery.h"

#include "analyzer/driver/files/git.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/source_store.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

constexpr std::string_view tool_folders =
    ".bzr .direnv .eggs .git .hg .ipynb_checkpoints .mypy_cache .nox .pixi .pytest_cache "
    ".ruff_cache .svn .tox .venv __pycache__ __pypackages__ _build node_modules site-packages venv";

constexpr std::string_view cpp_sources = ".cu .cpp .cc .cxx .c++ .hip";
constexpr std::string_view cpp_headers =
    ".cuh .h .hpp .hh .hxx .h++ .inl .ipp .tpp .tcc .txx .icc .inc";

/// What a repository ignores. Git is asked where it can be, and else its `.gitignore` files are
/// read, as they are outside any repository.
struct Ignored {
  std::shared_ptr<const GitListing> listing;
  IgnoreRules rules;
  /// The top of a repository about which Git gave no answer, or empty.
  std::string unanswered;

  bool has(const std::string& path, bool is_folder) const {
    return listing ? !listing->has(path) : rules.ignores(path, is_folder);
  }
};

class Walker {
public:
  Walker(const FileSystem& files, Excludes excluded) : files_(files), excluded_(excluded) {}

  void add(const std::string& path) {
    switch (files_.kind(path)) {
    case FileKind::File: found.files.insert(path); break;
    case FileKind::Missing: fail(path, "it does not exist"); break;
    case FileKind::Special: fail(path, "it is neither a file nor a folder"); break;
    case FileKind::Directory:
    case FileKind::LinkToDirectory: walk(path, inherited_by(path), true); break;
    }
  }

  Discovery found;

private:
  void fail(const std::string& path, std::string reason) {
    found.skipped.insert({path, 0, std::move(reason), true});
  }

  void leave_out(const std::string& path) {
    llvm::StringRef name = file_name(path);
    name.consume_back(".py");
    if (name == "__init__")
      leave_out(parent_path(path));
    else if (name.find_first_of(".- ") == llvm::StringRef::npos)
      found.left_out.insert(name.str());
  }

  void leave_out_ignored(const std::string& path, const Ignored& ignored) {
    leave_out(path);
    if (!ignored.unanswered.empty())
      found.skipped.insert({ignored.unanswered, 0,
                            "what `.gitignore` matches is left out even if Git tracks it, since "
                            "`git ls-files` cannot be run here"});
  }

  void leave_out_tool_folder(const std::string& path, const Ignored& ignored) {
    leave_out(path);
    if (ignored.listing && ignored.listing->tracks_sources_in(path))
      found.skipped.insert({path, 0,
                            "Git tracks source files in it, but it is a tool's folder or a virtual "
                            "environment; name it to check it, or put it under `exclude`"});
  }

  void read_rules(IgnoreRules& rules, const std::string& directory, std::string_view name) const {
    const std::string path = join_path(directory, name);
    if (files_.kind(path) != FileKind::File)
      return;
    if (const auto text = files_.read(path))
      rules.add(directory, *text);
  }

  /// No rule of an outer repository applies within this one.
  const Ignored& repository_at(const std::string& top) {
    const auto [entry, is_new] = repositories_.try_emplace(top);
    Ignored& ignored = entry->second;
    if (!is_new)
      return ignored;
    read_rules(ignored.rules, top, ".git/info/exclude");
    if (Result<GitListing> listing = GitListing::ask(top))
      ignored.listing = std::make_shared<const GitListing>(std::move(*listing));
    else if (files_.kind(join_path(top, ".git/index")) == FileKind::File ||
             files_.kind(join_path(top, ".git")) == FileKind::File)
      ignored.unanswered = top;
    return ignored;
  }

  /// What the folders above say, up to the top of the repository. A folder that they ignore as a
  /// whole was named on purpose, and they do not apply in it.
  Ignored inherited_by(const std::string& start) {
    std::vector<std::string> folders{start};
    while (files_.kind(join_path(folders.back(), ".git")) == FileKind::Missing) {
      if (folders.back() == "/")
        return {};
      folders.push_back(parent_path(folders.back()));
    }
    Ignored ignored = repository_at(folders.back());
    for (std::size_t i = folders.size() - 1; i > 0; --i) {
      read_rules(ignored.rules, folders[i], ".gitignore");
      if (ignored.rules.ignores(folders[i - 1], true))
        return {};
      // Git lists nothing behind a link.
      if (files_.kind(folders[i - 1]) == FileKind::LinkToDirectory)
        ignored.listing.reset();
    }
    if (ignored.listing && !ignored.listing->has(start) && folders.size() > 1)
      ignored.listing.reset();
    return ignored;
  }

  /// macOS keeps the attributes of `a.py` in `._a.py`, on disks and in archives that have none.
  bool is_apple_double(const std::string& path) const {
    using namespace std::string_view_literals;
    const auto bytes = file_name(path).starts_with("._") ? files_.read(path) : Failure();
    return bytes && bytes->starts_with("\0\5\26\7"sv);
  }

  void walk(const std::string& directory, Ignored ignored, bool is_named) {
    const auto entries = files_.list(directory);
    if (!entries)
      return fail(directory, entries.failure().reason);
    const auto has = [&](std::string_view name) {
      return std::ranges::count(*entries, name, &DirectoryEntry::name) > 0;
    };
    if (!is_named && (has("pyvenv.cfg") || has("conda-meta")))
      return leave_out_tool_folder(directory, ignored);
    if (has(".git"))
      ignored = repository_at(directory);
    if (has(".gitignore") && !ignored.listing)
      read_rules(ignored.rules, directory, ".gitignore");
    for (const auto& [name, kind] : *entries) {
      const bool is_folder = kind == FileKind::Directory;
      const bool is_link = kind == FileKind::LinkToDirectory;
      if (!is_folder && !is_link && language_of(name) == Language::Other)
        continue;
      const std::string path = join_path(directory, name);
      if (is_link || (excluded_ && excluded_(path, is_folder)))
        leave_out(path);
      else if (is_one_of(name, tool_folders))
        leave_out_tool_folder(path, ignored);
      else if (ignored.has(path, is_folder))
        leave_out_ignored(path, ignored);
      else if (is_folder)
        walk(path, ignored, false);
      else if (kind == FileKind::File && !is_apple_double(path))
        found.files.insert(path);
      // Emacs marks a file that is being edited with a link to nowhere.
      else if (kind == FileKind::Missing && !name.starts_with(".#"))
        fail(path, "it is a link to a file that does not exist");
    }
  }

  const FileSystem& files_;
  Excludes excluded_;
  /// By the top of each.
  std::map<std::string, Ignored> repositories_;
};

} // namespace

bool is_cpp_source(std::string_view path) {
  return extension(path) == ".C" ||
         is_one_of(llvm::StringRef(extension(path)).lower(), cpp_sources);
}

Language language_of(std::string_view path) {
  const std::string suffix = llvm::StringRef(extension(path)).lower();
  if (suffix == ".py")
    return Language::Python;
  if (suffix == ".ipynb")
    return Language::Notebook;
  return is_cpp_source(path) || is_one_of(suffix, cpp_headers) ? Language::Cpp : Language::Other;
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
