#include "editors/lsp/server.h"

#include "analyzer/driver/threads.h"
#include "analyzer/support/text.h"
#include "tests/fuzz/targets.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/thread.h>

#include <poll.h>
#include <sys/socket.h>

namespace kernlint::fuzz {
namespace {

/// Reads until the server answers, or is quiet for long: it may be waiting for more input.
void await_answer(int stream) {
  constexpr int patience_ms = 200;
  std::string heard;
  std::array<char, 4096> buffer{};
  for (pollfd ready{stream, POLLIN, 0}; poll(&ready, 1, patience_ms) > 0;) {
    const ssize_t count = read(stream, buffer.data(), buffer.size());
    if (count <= 0)
      return;
    const llvm::StringRef text = heard.append(buffer.data(), static_cast<std::size_t>(count));
    if (text.contains(R"("result":)") || text.contains(R"({"error":)"))
      return;
  }
}

} // namespace

void server(const std::string& text) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    std::abort();
  const int ours = ends[0];
  const int theirs = ends[1];
  llvm::thread serving(driver::stack_bytes, [theirs] {
    OverlayFileSystem files;
    files.add("/project/helper.py", "def half(n):\n    return n / 2\n");
    lsp::serve({.request = {.directory = "/project"}}, {theirs, theirs}, files);
    close(theirs);
  });
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    const std::string message =
        line.consume_front("!") ? line.str()
                                : concat("Content-Length: ", line.size(), "\r\n\r\n", line.str());
    // A request waits for its document's analysis, which the end of the input would cancel.
    if (send(ours, message.data(), message.size(), MSG_NOSIGNAL | MSG_DONTWAIT) > 0 &&
        line.contains(R"("id")") && line.contains(R"("method")"))
      await_answer(ours);
  }
  close(ours);
  serving.join();
}

} // namespace kernlint::fuzz
