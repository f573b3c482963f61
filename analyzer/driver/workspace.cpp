#include "analyzer/driver/workspace.h"

#include "analyzer/driver/threads.h"

namespace kernlint::driver {

void Progress::advance() {
  const std::lock_guard lock(mutex_);
  if (request_.progress)
    request_.progress(++done_, files_);
}

void Workspace::for_each_file(std::size_t count, llvm::function_ref<void(std::size_t)> work) const {
  Progress progress(request, count);
  for_each_index(count, request.jobs, [&](std::size_t i) {
    if (request.cancellation.is_requested())
      return;
    work(i);
    progress.advance();
  });
}

} // namespace kernlint::driver
