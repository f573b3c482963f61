// Which files Git has or would add. Only Git knows all that decides this: the index, the user's own
// ignore file, worktrees and nested repositories.
#pragma once

#include "analyzer/support/result.h"

#include <map>

namespace kernlint::driver {

class GitListing {
public:
  /// `top` is the folder that holds `.git`.
  static Result<GitListing> ask(const std::string& top);

  /// Whether the path, or one below it, is tracked or is not ignored.
  bool has(const std::string& path) const;
  /// Whether it tracks a source file below the folder.
  bool tracks_sources_in(const std::string& folder) const;

private:
  /// By absolute path: whether it is tracked. A nested repository is one entry.
  std::map<std::string, bool> entries_;
};

} // namespace kernlint::driver
