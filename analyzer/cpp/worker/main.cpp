// `kernlint-clang` parses a few C++ files for `kernlint`, and exits. It is a process of its own
// since a parse cannot be cancelled, and since a crash in Clang must cost one file and no more.
#include "analyzer/cpp/worker/parse.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/thread.h>

#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int count, char** arguments) {
  using namespace kernlint::cpp;
#ifdef __GLIBC__
  // A thread's own heap would grow by a few pages at a time, with a system call for each step.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 16 << 20);
#endif
  Batch batch;
  const bool is_by_hand = count > 1 || llvm::sys::Process::StandardInIsUserInput();
  const auto input = is_by_hand ? std::error_code(std::make_error_code(std::errc::invalid_argument))
                                : llvm::MemoryBuffer::getSTDIN();
  std::string_view bytes = input ? (*input)->getBuffer() : "";
  if (!decode(bytes, batch) || batch.requests.empty()) {
    llvm::errs()
        << "kernlint-clang is run by the kernlint of its own build. Use `kernlint check`.\n";
    return 2;
  }
  // Clang recurses along a long sum. Only the pages that are touched cost memory.
  constexpr std::optional<unsigned> stack_bytes = 256U << 20U;
  llvm::thread(stack_bytes, [&] {
    const std::vector<Answer> answers = parse(batch, arguments[0]);
    alarm(0);
    for (const Answer& answer : answers)
      llvm::outs() << encode(answer);
    llvm::outs().flush();
    // A forked process has no other thread, and freeing Clang's tree would only delay the exit.
    llvm::sys::Process::Exit(0, true);
  }).join();
}
