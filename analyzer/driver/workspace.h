// What the analyses of both languages work with.
#pragma once

#include "analyzer/driver/cache/cache.h"
#include "analyzer/driver/files/shard.h"
#include "analyzer/driver/report/kernel_checks.h"

namespace kernlint::driver {

/// Tells the request how many files of a stage are done. Any thread may call `advance`.
class Progress {
public:
  Progress(const Request& request, std::size_t files) : request_(request), files_(files) {}
  void advance();

private:
  const Request& request_;
  std::size_t files_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

struct Workspace {
  const Request& request;
  python::Project& project;
  Configurations& configurations;
  Cache& cache;
  const std::set<std::string>& checked;
  /// The files of the projects of which only a part is checked. They may hold its launches.
  const std::set<std::string>& others;
  const Focus& focus;
  ir::Interest interest;
  const KernelChecks& kernel_checks;

  /// Calls `work` with each number below `count`, on the request's threads, and tells of progress.
  /// A cancellation leaves numbers out.
  void for_each_file(std::size_t count, llvm::function_ref<void(std::size_t)> work) const;
};

} // namespace kernlint::driver
