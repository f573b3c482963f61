#include "analyzer/python/names/project.h"

#include "analyzer/python/names/settings.h"
#include "analyzer/python/names/star_index.h"
#include "analyzer/source/files/lookups.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

bool holds_installed_packages(std::string_view directory) {
  return is_one_of(file_name(directory), "site-packages dist-packages");
}

} // namespace

const FileSystem& Project::files() const {
  note_lookup(Lookup::Kind::Other, {});
  return files_;
}

const Settings& Project::settings(const std::string& file) const {
  static const Settings defaults;
  const std::string folder = parent_path(file);
  note_lookup(Lookup::Kind::Settings, folder);
  return configure_ ? configure_(folder) : defaults;
}

std::span<const std::string> Project::targets(const std::string& file) const {
  std::span<const std::string> configured;
  for (const Targets& each : settings(file).targets) {
    if (!each.covers || each.covers(file))
      configured = each.names;
  }
  return given_targets.empty() ? configured : given_targets;
}

Dependency Project::dependency(std::string_view package, const std::string& file) {
  const auto& versions = settings(file).versions;
  if (const auto version = versions.find(package); version != versions.end())
    return Dependency::exactly(version->second, settings(file).source);
  note_lookup(Lookup::Kind::Version, file, package);
  return dependencies_.find(package, file);
}

FileKind Project::kind(const std::string& path) {
  note_lookup(Lookup::Kind::Entry, path);
  const std::size_t slash = path.rfind('/');
  const llvm::StringRef folder =
      slash == 0 || slash == std::string::npos ? "/" : llvm::StringRef(path).take_front(slash);
  const std::scoped_lock lock(mutex_);
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    if (const auto entries = files_.list(folder.str())) {
      for (const DirectoryEntry& entry : *entries)
        listing->second[entry.name] = entry.kind;
    }
  }
  const auto entry = listing->second.find(file_name(path));
  return entry == listing->second.end() ? FileKind::Missing : entry->second;
}

template <typename Answer>
const Answer& Project::remember(Answers<Answer>& memo, std::string_view question,
                                llvm::function_ref<Answer()> find) {
  std::unique_lock lock(mutex_);
  auto known = memo.find(question);
  if (known == memo.end()) {
    lock.unlock();
    Remembered<Answer> fresh;
    {
      LookupLog log;
      fresh.answer = find();
      fresh.lookups.assign(log.lookups.begin(), log.lookups.end());
    }
    lock.lock();
    known = memo.try_emplace(question, std::move(fresh)).first;
  }
  const Remembered<Answer>& entry = known->second;
  lock.unlock();
  note_lookups(entry.lookups);
  return entry.answer;
}

bool Project::is_package(const std::string& directory) {
  return directory != "/" && kind(join_path(directory, "__init__.py")) == FileKind::File;
}

bool Project::is_in_project(std::string_view path) const {
  return std::ranges::any_of(roots_, [&](const auto& root) { return is_within(path, root); });
}

std::optional<ModulePlace> Project::find_in(const std::string& directory, std::string_view name) {
  const std::string path = join_path(directory, name);
  const bool is_folder =
      kind(path) == FileKind::Directory || kind(path) == FileKind::LinkToDirectory;
  if (is_folder && is_package(path))
    return ModulePlace{join_path(path, "__init__.py"), path};
  if (kind(path + ".py") == FileKind::File)
    return ModulePlace{path + ".py", ""};
  return is_folder ? std::optional(ModulePlace{"", path}) : std::nullopt;
}

// We cannot know `sys.path`. A script's own folder, the folder above a package, the project's
// root and their `src` folders are what people put there.
std::vector<std::string> Project::search_path(const std::string& home) {
  std::vector<std::string> path;
  for (std::string folder = home;; folder = parent_path(folder)) {
    if (!is_package(folder))
      path.insert(path.end(), {folder, join_path(folder, "src")});
    if (folder == "/" || (!is_in_project(folder) && !is_package(folder)))
      break;
  }
  for (const std::string& root : roots_)
    path.push_back(is_package(root) ? parent_path(root) : root);
  // A script beside an `__init__.py` still sees its neighbours.
  path.push_back(home);
  return path;
}

std::vector<ModulePlace> Project::find_candidates(const std::string& importer,
                                                  std::string_view name) {
  std::vector<ModulePlace> all;
  for (const std::string& folder : settings(importer).paths) {
    if (auto found = find_in(folder, name))
      all.push_back(std::move(*found));
  }
  const std::string home = parent_path(importer);
  for (const std::string& folder :
       remember<std::vector<std::string>>(search_paths_, home, [&] { return search_path(home); })) {
    if (auto found = find_in(folder, name);
        found && is_in_project(found->file.empty() ? found->directory : found->file))
      all.push_back(std::move(*found));
  }
  return all;
}

// The files of one folder share their candidates.
std::optional<ModulePlace> Project::find_top_level(const std::string& importer,
                                                   std::string_view name) {
  const std::string question =
      concat(std::string_view(importer).substr(0, importer.rfind('/') + 1), name);
  const ModulePlace* namespace_package = nullptr;
  for (const ModulePlace& found : remember<std::vector<ModulePlace>>(
           candidates_, question, [&] { return find_candidates(importer, name); })) {
    if (!found.file.empty() && found.file != importer)
      return found;
    if (found.file.empty() && !namespace_package)
      namespace_package = &found;
  }
  return namespace_package ? std::optional(*namespace_package) : std::nullopt;
}

std::optional<ModulePlace> Project::find_below(ModulePlace package, std::string_view dotted) {
  if (dotted.empty() || package.directory.empty())
    return dotted.empty() ? std::optional(std::move(package)) : std::nullopt;
  return remember<std::optional<ModulePlace>>(
      submodules_, join_path(package.directory, dotted), [&] {
        const auto [name, rest] = llvm::StringRef(dotted).split('.');
        auto found = find_in(package.directory, name);
        return found ? find_below(std::move(*found), rest) : std::nullopt;
      });
}

std::optional<ModulePlace> Project::find_module(const std::string& importer, int level,
                                                std::string_view dotted) {
  if (level > 0)
    return find_below(enclosing_package(importer, level), dotted);
  const auto [top, rest] = llvm::StringRef(dotted).split('.');
  const std::optional<ModulePlace> package = find_top_level(importer, top);
  return package ? find_below(*package, rest) : std::nullopt;
}

ModulePlace Project::enclosing_package(const std::string& importer, int level) {
  std::string folder = importer;
  for (int up = 0; up < level; ++up)
    folder = parent_path(folder);
  return {is_package(folder) ? join_path(folder, "__init__.py") : "", folder};
}

ModulePlace Project::place_of(const std::string& path) const {
  return {path, file_name(path) == "__init__.py" ? parent_path(path) : ""};
}

std::string Project::module_name(const std::string& path) {
  const std::string home = parent_path(path);
  const std::string& package = remember<std::string>(package_names_, home, [&] {
    std::string name;
    for (std::string folder = home; is_package(folder); folder = parent_path(folder))
      name = concat(file_name(folder), name.empty() ? "" : ".", name);
    return name;
  });
  const std::string_view file = file_name(path);
  const std::string_view own = file == "__init__.py" ? "" : file.substr(0, file.rfind('.'));
  return concat(package, package.empty() || own.empty() ? "" : ".", own);
}

const StarIndex& Project::star_index(const std::string& path) {
  note_lookup(Lookup::Kind::StarImports, path);
  return *star_indexes_.get(path, [&] {
    // The one lookup above stands for all of these.
    const LookupLog log;
    const TreeLease lease(trees_);
    return std::make_shared<const StarIndex>(find_star_index(*this, path));
  });
}

ProjectRoot find_project_root(const FileSystem& files, const std::string& path) {
  const auto has = [&](const std::string& folder, std::string_view name) {
    return files.kind(join_path(folder, name)) != FileKind::Missing;
  };
  const FileKind kind = files.kind(path);
  const bool is_folder = kind == FileKind::Directory || kind == FileKind::LinkToDirectory;
  const std::string start = is_folder ? path : parent_path(path);
  std::string outermost_package = start;
  bool in_package = true;
  for (std::string folder = start; folder != "/" && !holds_installed_packages(folder);
       folder = parent_path(folder)) {
    if (has(folder, ".git") || has(folder, "pyproject.toml") ||
        (has(folder, "setup.py") && !has(folder, "__init__.py")))
      return {folder, true};
    in_package = in_package && has(folder, "__init__.py");
    if (in_package)
      outermost_package = folder;
  }
  return {outermost_package, has(outermost_package, "__init__.py")};
}

} // namespace kernlint::python
