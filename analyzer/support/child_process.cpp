#include "analyzer/support/child_process.h"

#include "analyzer/support/text.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#ifdef __APPLE__
extern char** environ;
#endif

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

/// One socket is both its input and its output: unlike a pipe, it can be written with no signal
/// when the other end has died.
class Process {
public:
  Process(std::vector<std::string>& words, Clock::time_point deadline, Cancellation cancellation)
      : deadline_(deadline), cancellation_(cancellation) {
    std::array<int, 2> ends{};
    // No other thread may start a child before both ends are marked to close in it.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
      error = errno;
      return;
    }
    for (const int end : ends)
      fcntl(end, F_SETFD, FD_CLOEXEC);
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { close(socket_); }

  void send_all(std::string_view bytes) {
    while (!bytes.empty() && is_ready(POLLOUT)) {
      const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN && errno != EINTR)
        break;
      bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    shutdown(socket_, SHUT_WR);
  }

  std::string receive_all() {
    std::string bytes;
    std::array<char, 1U << 16U> buffer; // NOLINT: filled before it is read
    while (is_ready(POLLIN)) {
      const ssize_t count = read(socket_, buffer.data(), buffer.size());
      if (count == 0 || (count < 0 && errno != EINTR))
        break;
      bytes.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return bytes;
  }

  /// Its wait status, or nothing if it had to be stopped.
  std::optional<int> finish() const {
    int status = 0;
    for (; is_awaited(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
      if (waitpid(id_, &status, WNOHANG) != 0)
        return status;
    }
    kill(id_, SIGKILL);
    waitpid(id_, &status, 0);
    return std::nullopt;
  }

  /// Why it did not start, or 0.
  int error = 0;

private:
  bool is_awaited() const { return Clock::now() < deadline_ && !cancellation_.is_requested(); }

  bool is_ready(short event) const {
    pollfd wanted{socket_, event, 0};
    constexpr int slice_ms = 10;
    while (is_awaited()) {
      if (poll(&wanted, 1, slice_ms) > 0)
        return true;
    }
    return false;
  }

  Clock::time_point deadline_;
  Cancellation cancellation_;
  int socket_ = -1;
  pid_t id_ = 0;
};

} // namespace

Result<ChildOutput> run_child(std::vector<std::string> words, std::string_view input,
                              std::chrono::seconds timeout, Cancellation cancellation) {
  Process child(words, Clock::now() + timeout, cancellation);
  if (child.error != 0)
    return Failure{concat('`', words.front(),
                          "` cannot be started: ", std::generic_category().message(child.error))};
  child.send_all(input);
  std::string bytes = child.receive_all();
  return ChildOutput{std::move(bytes), child.finish()};
}

} // namespace kernlint
