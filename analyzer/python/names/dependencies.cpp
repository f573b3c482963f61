#include "analyzer/python/names/dependencies.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <climits>

namespace kernlint::python {
namespace {

constexpr std::string_view environment_names = ".venv venv env .env .conda .pixi/envs/default";

/// The rank of a list such as `requirements-dev.txt`.
constexpr int side_list = 3;

/// The lower, the more a file's word counts. Nothing for a file that lists no requirements.
std::optional<int> rank_of(std::string_view folder, std::string_view name) {
  if (is_one_of(name,
                "uv.lock poetry.lock pdm.lock pylock.toml Pipfile.lock pixi.lock conda-lock.yml"))
    return 0;
  const bool is_list = name.starts_with("requirements") || name.starts_with("constraints") ||
                       file_name(folder) == "requirements";
  if (is_list && (name.ends_with(".txt") || name.ends_with(".in")))
    return is_one_of(name, "requirements.txt constraints.txt") ? 1 : side_list;
  if (is_one_of(
          name,
          "pyproject.toml setup.py setup.cfg Pipfile pixi.toml environment.yml environment.yaml"))
    return 2;
  return std::nullopt;
}

/// Takes `other` if it has more bounds.
void prefer(Dependency& best, Dependency other) {
  const auto bounds = [](const Dependency& one) {
    return (one.is_present ? 1 : 0) + (one.least ? 1 : 0) + (one.limit ? 1 : 0);
  };
  std::string unread = best.unread.empty() ? other.unread : best.unread;
  if (bounds(other) > bounds(best))
    best = std::move(other);
  best.unread = std::move(unread);
}

/// The names under which a package may be published, separated by spaces. A build for one platform
/// has a name of its own, and so has one that PyTorch ships.
std::string distributions_of(std::string_view package) {
  std::string names(package);
  for (const std::string_view suffix : {"", "-rocm", "-xpu"})
    names += concat(" pytorch-", package, suffix);
  for (const std::string_view suffix : {"-rocm", "-xpu", "-windows", "-nightly"})
    names += concat(' ', package, suffix);
  return names;
}

Dependency find_any(const Requirements& requirements, std::string_view package) {
  Dependency best;
  for_each_word(distributions_of(package),
                [&](std::string_view name) { prefer(best, requirements.find(name)); });
  return best;
}

} // namespace

Dependency Dependencies::find(std::string_view package, const std::string& file) {
  const std::scoped_lock lock(mutex_);
  if (!scripts_.contains(file))
    scripts_.emplace(file, Requirements::of_script(files_, file));
  Dependency own = find_any(scripts_.at(file), package);
  if (own.is_present)
    return own;
  const auto [answer, is_new] = answers_.try_emplace({std::string(package), parent_path(file)});
  if (is_new)
    answer->second = search(package, answer->first.second);
  prefer(own, answer->second);
  return own;
}

Dependency Dependencies::search(std::string_view package, const std::string& folder) {
  const std::vector<std::string> folders = project_folders(folder);
  Dependency best;
  for (const std::string& each : folders) {
    prefer(best, installed_in(each, package));
    for_each_word(environment_names, [&](std::string_view name) {
      prefer(best, in_environment(join_path(each, name), package));
    });
  }
  // An installed package lies beside those that it runs with.
  prefer(best, installed_in(parent_path(folders.back()), package));
  for (const std::string& environment : environments)
    prefer(best, in_environment(environment, package));
  for (const std::string& each : best.is_present ? std::vector<std::string>() : folders)
    prefer(best, pinned_in(each, package));
  return best;
}

/// From `folder` up to its repository, or else as far as it is checked.
std::vector<std::string> Dependencies::project_folders(const std::string& folder) const {
  std::vector<std::string> folders{folder};
  const auto is_top = [&](const std::string& one) {
    return files_.kind(join_path(one, ".git")) != FileKind::Missing ||
           file_name(one) == "site-packages";
  };
  while (!is_top(folders.back()) && folders.back() != "/")
    folders.push_back(parent_path(folders.back()));
  if (!is_top(folders.back())) {
    std::erase_if(folders, [&](const std::string& one) {
      return one != folder && std::ranges::none_of(roots_, [&](const std::string& root) {
               return is_within(one, root);
             });
    });
  }
  return folders;
}

const std::vector<DirectoryEntry>& Dependencies::entries(const std::string& folder) {
  const auto [entry, is_new] = listings_.try_emplace(folder);
  if (auto listing = is_new ? files_.list(folder) : Failure())
    entry->second = std::move(*listing);
  return entry->second;
}

Dependency Dependencies::installed_in(const std::string& folder, std::string_view package) {
  for (const DirectoryEntry& entry : entries(folder)) {
    if (!is_one_of(extension(entry.name), ".dist-info .egg-info"))
      continue;
    const auto [written, rest] = llvm::StringRef(entry.name).split('-');
    std::string name = written.lower();
    std::ranges::replace(name, '_', '-');
    if (const auto version = parse_version(rest);
        version && is_one_of(name, distributions_of(package)))
      return Dependency::exactly(*version, entry.name);
  }
  return {};
}

Dependency Dependencies::in_environment(const std::string& environment, std::string_view package) {
  Dependency best = installed_in(join_path(environment, "Lib/site-packages"), package);
  for (const DirectoryEntry& entry : entries(join_path(environment, "lib"))) {
    if (entry.name.starts_with("python"))
      prefer(best,
             installed_in(concat(environment, "/lib/", entry.name, "/site-packages"), package));
  }
  return best;
}

Dependency Dependencies::pinned_in(const std::string& folder, std::string_view package) {
  std::multimap<int, std::string> paths;
  for (const std::string& place : {folder, join_path(folder, "requirements")}) {
    for (const DirectoryEntry& entry : entries(place)) {
      if (const auto rank = rank_of(place, entry.name); rank && entry.kind == FileKind::File)
        paths.emplace(*rank, join_path(place, entry.name));
      // An unpacked wheel. Among installed packages, it would be any package's.
      if (entry.name.ends_with(".dist-info") && !file_name(place).ends_with("-packages"))
        paths.emplace(INT_MAX, join_path(place, entry.name + "/METADATA"));
    }
  }
  Dependency best;
  for (const auto& [rank, path] : paths) {
    if (!requirements_.contains(path))
      requirements_.emplace(path, Requirements::of_file(files_, path));
    Dependency asked = find_any(requirements_.at(path), package);
    asked.is_optional |= rank == side_list;
    prefer(best, std::move(asked));
  }
  return best;
}

} // namespace kernlint::python
