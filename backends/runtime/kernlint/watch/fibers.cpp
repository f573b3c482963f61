#include <kernlint/watch/fibers.h>
#include <sys/mman.h>
#include <unistd.h>

namespace kernlint {
namespace {

std::vector<Fiber*>& idle_fibers = *new std::vector<Fiber*>();

} // namespace

Fiber* take_fiber(void (*entry)()) {
  if (!idle_fibers.empty()) {
    Fiber* const fiber = idle_fibers.back();
    idle_fibers.pop_back();
    return fiber;
  }
  void* const stack = mmap(nullptr, Fiber::stack_bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED ||
      mprotect(stack, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)), PROT_NONE) != 0)
    give_up("there is no memory for the stacks of its threads");
  auto* const fiber = new Fiber{{}, static_cast<char*>(stack)};
  getcontext(&fiber->context);
  fiber->context.uc_stack.ss_sp = stack;
  fiber->context.uc_stack.ss_size = Fiber::stack_bytes;
  makecontext(&fiber->context, entry, 0);
  return fiber;
}

void give_back(Fiber* fiber) { idle_fibers.push_back(fiber); }

} // namespace kernlint
