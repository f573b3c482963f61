// The findings that a project has accepted, by their code and not by their line.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/source/files/file_system.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

namespace kernlint::driver {

class Baseline {
public:
  /// An empty one, whose paths will be relative to the folder of the file at `path`.
  explicit Baseline(const std::string& path);
  static Result<Baseline> read(const FileSystem& files, const std::string& path);

  /// Removes the findings that it lists, each entry at most one, and counts them. With `applies`,
  /// it removes only those for which that is true.
  std::size_t filter(std::vector<Finding>& findings,
                     llvm::function_ref<bool(const Finding&)> applies = {}) const;
  /// Gets a rule's name and an absolute path.
  using HasRun = llvm::function_ref<bool(std::string_view, const std::string&)>;
  /// The findings replace each entry whose rule has run on its file, or whose file is gone.
  void update(const std::vector<Finding>& findings, HasRun has_run, const FileSystem& files);
  std::string text() const;
  std::size_t size() const { return entries_.size(); }

private:
  struct Entry {
    std::string path;
    std::string rule;
    /// The finding's first line.
    std::string code;
    /// The line before it. It only tells apart the entries that are otherwise equal.
    std::string after;
    auto operator<=>(const Entry&) const = default;
  };
  Entry entry_for(const Finding& finding) const;

  std::string folder_;
  std::multiset<Entry> entries_;
};

/// Sets `Finding::fingerprint`, from the same facts as a baseline's entry. `findings` are sorted.
void add_fingerprints(std::vector<Finding>& findings, const std::string& directory);

} // namespace kernlint::driver
