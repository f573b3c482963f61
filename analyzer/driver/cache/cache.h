// The outcome of each file, on disk or in an editor's memory. An entry lists all that its analysis
// asked, with the answers, and is used only while they stay. A cache that fails in any way only
// makes the run slower.
#pragma once

#include "analyzer/driver/cache/hashing_file_system.h"
#include "analyzer/driver/report/outcome.h"
#include "analyzer/source/files/lookups.h"

namespace kernlint::driver {

class Cache {
public:
  Cache(const Request& request, HashingFileSystem& files, python::Project& project,
        Configurations& configurations, std::string selection)
      : request_(request), files_(files), project_(project), configurations_(configurations),
        selection_(std::move(selection)) {}

  /// The outcome of the file at `path`: a stored one, or else what `analyze` gives. `key` holds
  /// what it depends on besides its lookups. Each `path` has one entry, so a second analysis of one
  /// file must add a suffix to it. Any thread may call it.
  Outcome get(const std::string& path, std::string_view key, llvm::function_ref<Outcome()> analyze);
  /// The two halves of `get`, for work that is done for many files at once.
  std::optional<Outcome> find(const std::string& path, std::string_view key);
  Outcome put(const std::string& path, std::string_view key, llvm::function_ref<Outcome()> analyze);
  /// The stored import lines of the project (see `ImporterSearch`), or empty. No lookup guards
  /// them, so the caller must check that they are still valid.
  std::string load_index() const;
  void store_index(std::string_view index) const;
  bool is_on() const;
  /// For an editor: the files whose contents the outcomes loaded from the cache depend on.
  std::set<std::string> files_asked_for() const { return asked_for_; }

private:
  std::string index_name() const;
  std::uint64_t whole_key(const std::string& path, std::string_view key) const;
  std::shared_ptr<const std::string> read_entry(const std::string& entry) const;
  void write_entry(const std::string& entry, std::string bytes) const;
  std::uint64_t answer(const Lookup& lookup);
  std::optional<Outcome> load(const std::string& entry, std::uint64_t key);
  void store(const std::string& entry, std::uint64_t key, const std::set<Lookup>& lookups,
             const Outcome& outcome);

  const Request& request_;
  HashingFileSystem& files_;
  python::Project& project_;
  Configurations& configurations_;
  /// The rules that run. Each outcome rests on it.
  std::string selection_;
  std::mutex mutex_;
  std::set<std::string> asked_for_;
};

} // namespace kernlint::driver
