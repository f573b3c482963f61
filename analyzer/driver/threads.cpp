#include "analyzer/driver/threads.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <algorithm>
#include <atomic>
#include <sys/resource.h>
#include <vector>

namespace kernlint::driver {
namespace {

/// Shared machines often limit the address space, of which each thread takes a stack and a heap.
std::size_t threads_with_room() {
  rlimit space{};
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
    return SIZE_MAX;
  return std::max<std::size_t>(1, space.rlim_cur / 4 / *stack_bytes);
}

} // namespace

std::size_t thread_count(unsigned jobs) {
  return jobs > 0 ? jobs : llvm::hardware_concurrency().compute_thread_count();
}

void for_each_index(std::size_t count, unsigned jobs, llvm::function_ref<void(std::size_t)> work) {
  std::atomic<std::size_t> next = 0;
  const auto run = [&] {
    for (std::size_t index = next++; index < count; index = next++)
      work(index);
  };
  std::vector<llvm::thread> threads;
  for (std::size_t left = std::min({thread_count(jobs), count, threads_with_room()}); left > 0;
       --left)
    threads.emplace_back(stack_bytes, run);
  for (llvm::thread& thread : threads)
    thread.join();
}

} // namespace kernlint::driver
