#include "cli/interruption.h"

#include <csignal>
#include <map>

namespace kernlint::cli {
namespace {

std::atomic<bool> is_interrupted = false;
std::atomic<int> received = 0;

void note_signal(int number) {
  received = number;
  is_interrupted = true;
  std::signal(number, SIG_DFL);
}

} // namespace

void interruptibly(Cancellation& cancellation, llvm::function_ref<void()> work) {
  cancellation.flag = &is_interrupted;
  std::map<int, void (*)(int)> before;
  for (const int number : {SIGINT, SIGTERM}) {
    before[number] = std::signal(number, SIG_IGN);
    // A job in the background is meant to ignore it.
    if (before[number] != SIG_IGN)
      std::signal(number, note_signal);
  }
  work();
  for (const auto& [number, handler] : before)
    std::signal(number, handler);
  if (is_interrupted)
    std::raise(received);
}

} // namespace kernlint::cli
