// The user's Python files: where an import leads, and each file's text and tree, made once and
// shared by all threads.
#pragma once

#include "analyzer/python/names/dependencies.h"
#include "analyzer/python/names/trees.h"
#include "analyzer/source/files/lookups.h"
#include "analyzer/source/source_store.h"
#include "analyzer/support/memo.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

namespace kernlint::python {

/// A module or package of the project.
struct ModulePlace {
  /// Empty for a namespace package.
  std::string file;
  /// Where its submodules are. Empty unless it is a package.
  std::string directory;

  auto operator<=>(const ModulePlace&) const = default;
};

/// What one project leaves to the next, so that a file that has not changed is parsed once.
struct ParseCache {
  LatestByPath<SourceFile> sources;
  LatestByPath<ParsedFile> trees;
};

struct Settings;
struct StarIndex;

class Project {
public:
  /// Gives the settings of a folder. Any thread may call it.
  using Configure = std::function<const Settings&(const std::string&)>;

  /// Absolute imports lead only to files under `roots`, or under the paths of the settings.
  Project(const FileSystem& files, std::vector<std::string> roots, Configure configure = {},
          ParseCache* cache = nullptr)
      : files_(files), sources_(files, cache ? &cache->sources : nullptr), roots_(std::move(roots)),
        dependencies_(files, roots_), configure_(std::move(configure)),
        trees_(sources_, cache ? &cache->trees : nullptr) {}

  /// What `import name` in the file `importer` gives. `name` has no dots.
  std::optional<ModulePlace> find_top_level(const std::string& importer, std::string_view name);
  /// `dotted` may be empty.
  std::optional<ModulePlace> find_below(ModulePlace package, std::string_view dotted);
  /// The module that the file `importer` names by `level` leading dots and `dotted`.
  std::optional<ModulePlace> find_module(const std::string& importer, int level,
                                         std::string_view dotted);
  /// The package that `level` leading dots name in the file `importer`.
  ModulePlace enclosing_package(const std::string& importer, int level);
  /// The place of the module that a file holds.
  ModulePlace place_of(const std::string& path) const;
  /// The dotted name by which a file is imported.
  std::string module_name(const std::string& path);

  const ParsedFile& parsed(const std::string& path) { return trees_.get(path); }
  const StarIndex& star_index(const std::string& path);
  Trees& trees() { return trees_; }
  /// Like that of the file system, but exact about case, and remembered.
  FileKind kind(const std::string& path);
  /// Reads through it are not recorded as lookups, so calling this makes the outcome uncacheable.
  const FileSystem& files() const;
  /// With the project's C++ files, to which Python may refer.
  SourceStore& sources() { return sources_; }
  const Settings& settings(const std::string& file) const;
  /// What the command line or the configuration says that a file is for. May be empty.
  std::span<const std::string> targets(const std::string& file) const;
  /// `package` is in lower case, with hyphens.
  Dependency dependency(std::string_view package, const std::string& file);
  Dependencies& dependencies() { return dependencies_; }
  const std::vector<std::string>& roots() const { return roots_; }

  /// Those of the command line. Set before anything is asked.
  std::vector<std::string> given_targets;

private:
  /// An answer about the file system, with the lookups that it rests on.
  template <typename Answer>
  struct Remembered {
    Answer answer;
    std::vector<Lookup> lookups;
  };
  template <typename Answer>
  using Answers = llvm::StringMap<Remembered<Answer>>;

  template <typename Answer>
  const Answer& remember(Answers<Answer>& memo, std::string_view question,
                         llvm::function_ref<Answer()> find);
  bool is_package(const std::string& directory);
  std::optional<ModulePlace> find_in(const std::string& directory, std::string_view name);
  /// For the files in the folder `home`.
  std::vector<std::string> search_path(const std::string& home);
  /// All that `import name` may mean, in the order of the search.
  std::vector<ModulePlace> find_candidates(const std::string& importer, std::string_view name);
  bool is_in_project(std::string_view path) const;

  const FileSystem& files_;
  SourceStore sources_;
  std::vector<std::string> roots_;
  Dependencies dependencies_;
  Configure configure_;
  Trees trees_;
  std::mutex mutex_;
  llvm::StringMap<llvm::StringMap<FileKind>> listings_;
  Answers<std::vector<std::string>> search_paths_;
  Answers<std::vector<ModulePlace>> candidates_;
  Answers<std::optional<ModulePlace>> submodules_;
  Answers<std::string> package_names_;
  Memo<std::string, std::shared_ptr<const StarIndex>> star_indexes_;
};

struct ProjectRoot {
  std::string folder;
  /// It is a repository or a package, and not just the folder in which a file happens to lie.
  bool is_marked = false;
};
/// The folder that holds the project of a file or folder: the nearest with version control or
/// packaging files, else the outermost package around it, else the folder itself.
ProjectRoot find_project_root(const FileSystem& files, const std::string& path);

} // namespace kernlint::python
