#include "analyzer/driver/files/git.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/process.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {

Result<GitListing> GitListing::ask(const std::string& top) {
  constexpr std::chrono::seconds timeout(120);
  // In a Git hook, these variables name the repository of the commit, which may be another.
  std::vector<std::string> words{"/usr/bin/env"};
  for_each_word("GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR", [&](std::string_view name) {
    words.insert(words.end(), {"-u", std::string(name)});
  });
  // A repository's own `core.fsmonitor` is a program, which `check` must not run.
  words.insert(words.end(), {"GIT_CEILING_DIRECTORIES=" + parent_path(top), "git", "-C", top, "-c",
                             "core.fsmonitor=", "ls-files", "-z", "-t", "--cached", "--others",
                             "--exclude-standard"});
  const Ending ending =
      run_process({.words = std::move(words), .timeout = timeout, .mode = Command::Mode::Filter});
  if (!ending.succeeded())
    return Failure{"`git ls-files` cannot be run here"};
  GitListing listing;
  // Each entry is a letter, a space and a path. The letter of an untracked file is `?`.
  for (const llvm::StringRef entry : llvm::split(ending.output, '\0')) {
    if (entry.size() > 2)
      listing.entries_[join_path(top, entry.drop_front(2).rtrim('/'))] = entry.front() != '?';
  }
  return listing;
}

bool GitListing::has(const std::string& path) const {
  const auto below = entries_.lower_bound(path + '/');
  return entries_.contains(path) || (below != entries_.end() && is_within(below->first, path));
}

bool GitListing::tracks_sources_in(const std::string& folder) const {
  // `0` is the character after `/`.
  return std::any_of(entries_.lower_bound(folder + '/'), entries_.lower_bound(folder + '0'),
                     [](const auto& entry) {
                       return entry.second && language_of(entry.first) != Language::Other;
                     });
}

} // namespace kernlint::driver
