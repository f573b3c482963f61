// The syntax trees of a project's files, shared by all threads. A tree takes some ten times the
// memory of its text, so those that have not been used for a while are dropped, and parsed again if
// they are needed.
#pragma once

#include "analyzer/python/syntax/parse.h"
#include "analyzer/source/source_store.h"

#include <list>

namespace kernlint::python {

struct ParsedFile {
  std::shared_ptr<const SourceFile> source;
  /// Null if there is a failure.
  std::unique_ptr<ast::Module> tree;
  std::optional<Failure> failure;
};

class Trees {
public:
  /// `cache` keeps trees from one analysis for the next, and may be null. A tree is reused if its
  /// text has not changed, and is never evicted from `cache`.
  Trees(SourceStore& sources, LatestByPath<ParsedFile>* cache) : sources_(sources), cache_(cache) {}

  /// The result lives as long as the thread's `TreeLease`, or else as long as this.
  const ParsedFile& get(const std::string& path);

private:
  friend class TreeLease;
  struct Entry {
    std::once_flag once;
    std::shared_ptr<const ParsedFile> file;
    /// How many leases hold it. A use outside any lease counts for ever.
    std::size_t users = 0;
    /// Its place in `idle_`, while it has no users.
    std::list<std::string>::iterator place;
  };
  std::shared_ptr<const ParsedFile> read_and_parse(const std::string& path);
  void release(const std::set<std::string>& paths);

  SourceStore& sources_;
  LatestByPath<ParsedFile>* cache_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  /// The files with no users, the longest unused first, and the size of their trees.
  std::list<std::string> idle_;
  std::size_t idle_expressions_ = 0;
};

/// Keeps alive the trees that its thread gets while it lives. They may be evicted afterwards, so no
/// pointer into them may outlive it.
class TreeLease {
public:
  explicit TreeLease(Trees& trees) : trees_(trees), outer_(std::exchange(current, this)) {}
  TreeLease(const TreeLease&) = delete;
  TreeLease& operator=(const TreeLease&) = delete;
  ~TreeLease();

private:
  friend class Trees;
  static inline thread_local TreeLease* current = nullptr;
  Trees& trees_;
  TreeLease* outer_;
  std::set<std::string> paths_;
};

} // namespace kernlint::python
