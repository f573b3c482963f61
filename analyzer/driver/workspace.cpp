#include "analyzer/driver/workspace.h"

#include "analyzer/driver/threads.h"

namespace kernlint::driver {

void Workspace::for_each_file(std::size_t count, llvm::function_ref<void(std::size_t)> work) const {
  std::mutex mutex;
  std::size_t done = 0;
  for_each_index(count, request.jobs, [&](std::size_t i) {
    if (request.cancellation.is_requested())
      return;
    work(i);
    const std::lock_guard lock(mutex);
    if (request.progress)
      request.progress(++done, count);
  });
}

} // namespace kernlint::driver
