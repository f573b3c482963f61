// LLVM's process functions take files and no pipes, and time out by a signal that all threads
// share. So this speaks POSIX.
#include "analyzer/cpp/project/worker_client.h"

#include "analyzer/source/text.h"

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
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

namespace kernlint::cpp {
namespace {

using Clock = std::chrono::steady_clock;

/// One socket is both its input and its output: unlike a pipe, it can be written with no signal
/// when the other end has died.
class Process {
public:
  Process(const std::string& program, Clock::time_point deadline, Cancellation cancellation)
      : deadline_(deadline), cancellation_(cancellation) {
    std::array<int, 2> ends{};
    // No other thread may start a worker before both ends are marked to close in it.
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
    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};
    error = posix_spawn(&id_, name.c_str(), &actions, nullptr, arguments.data(), environ);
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

Result<Tree> run_worker(const WorkerSettings& settings, const Request& request,
                        Cancellation cancellation) {
  if (settings.program.empty())
    return Failure{"this kernlint checks Python only, since it was built without Clang's "
                   "libraries; `kernlint doctor` says how to add them"};
  Process worker(settings.program, Clock::now() + std::chrono::seconds(settings.seconds),
                 cancellation);
  if (worker.error != 0)
    return Failure{concat('`', settings.program,
                          "` cannot be started: ", std::generic_category().message(worker.error))};
  worker.send_all(encode(request));
  const std::string answer = worker.receive_all();
  const std::optional<int> status = worker.finish();
  if (!status)
    return Failure{
        concat("kernlint-clang did not finish it in ", counted(settings.seconds, "second"))};
  if (WIFSIGNALED(*status))
    return Failure{concat("kernlint-clang crashed on it, with signal ", WTERMSIG(*status))};
  if (WEXITSTATUS(*status) != 0)
    return Failure{concat("kernlint-clang failed on it, with exit status ", WEXITSTATUS(*status))};
  Tree tree;
  if (!decode(answer, tree))
    return Failure{
        "kernlint-clang gave no answer that this kernlint can read; are they of one build?"};
  if (!tree.failure.empty())
    return Failure{tree.failure};
  return tree;
}

} // namespace kernlint::cpp
