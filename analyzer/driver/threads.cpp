#include "analyzer/driver/threads.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <algorithm>
#include <atomic>
#include <vector>

namespace kernlint::driver {

void for_each_index(std::size_t count, unsigned jobs, llvm::function_ref<void(std::size_t)> work) {
  const std::size_t wanted = jobs > 0 ? jobs : llvm::hardware_concurrency().compute_thread_count();
  std::atomic<std::size_t> next = 0;
  const auto run = [&] {
    for (std::size_t index = next++; index < count; index = next++)
      work(index);
  };
  std::vector<llvm::thread> threads;
  while (threads.size() < std::min(wanted, count))
    threads.emplace_back(stack_bytes, run);
  for (llvm::thread& thread : threads)
    thread.join();
}

} // namespace kernlint::driver
