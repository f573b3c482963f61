#include "analyzer/support/process.h"

#include "analyzer/support/text.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sstream>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <utility>

#ifdef __linux__
#include <sys/personality.h>
#else
extern char** environ;
#endif

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kept_bytes = std::size_t{64} << 10U;
/// How long a program has after its first SIGTRAP, and after its second.
constexpr std::array graces{std::chrono::seconds(1), std::chrono::seconds(5)};
constexpr auto memory_period = std::chrono::milliseconds(100);

/// A pipe from a child, or a socket to and from it. Unlike a pipe, a socket can be written with no
/// SIGPIPE after the child has died.
struct Channel {
  explicit Channel(bool is_socket = false) {
    std::array<int, 2> ends{};
    if ((is_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : pipe(ends.data())) != 0) {
      error = errno;
      return;
    }
    for (const int end : ends)
      fcntl(end, F_SETFD, FD_CLOEXEC);
    reader = ends[0];
    writer = ends[1];
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() {
    close(reader);
    close_writer();
  }
  void close_writer() { close(std::exchange(writer, -1)); }

  int reader = -1;
  int writer = -1;
  /// Why it could not be made, or 0.
  int error = 0;
};

/// Starts a process that leads a new process group, and kills the group once `lifeline` is closed.
/// The system closes it when this process dies, even by SIGKILL.
pid_t start_group_leader(const Channel& lifeline) {
  constexpr int max_files = 4096;
  const pid_t id = fork();
  if (id != 0) {
    setpgid(id, id);
    return id;
  }
  dup2(lifeline.reader, STDIN_FILENO);
  for (int file = STDOUT_FILENO; file < max_files; ++file)
    close(file);
  setpgid(0, 0);
  for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
  }
  kill(-getpid(), SIGKILL);
  _exit(0);
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words)
    pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> variables = command.environment;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(command.environment,
                             [&](const std::string& own) { return own.starts_with(name); }))
      variables.emplace_back(*entry);
  }
  return variables;
}

/// It needs no setup between `fork` and `exec`, so this spares the copy of our address space. Gives
/// the `errno` with which it did not start, or 0.
int start_filter(char* const* arguments, char* const* environment, const Channel& output,
                 pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.writer, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.writer, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments, environment);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Gives the `errno` with which it did not start, or 0.
int start_supervised(char* const* arguments, char* const* environment, const char* directory,
                     pid_t group, const Channel& output, pid_t& child) {
  Channel errors;
  if (errors.error != 0)
    return errors.error;
  child = fork();
  if (child < 0)
    return errno;
  int error = 0;
  if (child > 0) {
    errors.close_writer();
    if (read(errors.reader, &error, sizeof error) > 0)
      waitpid(child, nullptr, 0);
    return error;
  }
  const rlimit nothing{0, 0};
  setrlimit(RLIMIT_CORE, &nothing);
#ifdef __linux__
  // ThreadSanitizer cannot start where addresses are as random as some kernels make them.
  personality(ADDR_NO_RANDOMIZE);
#endif
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output.writer, STDOUT_FILENO);
  dup2(output.writer, STDERR_FILENO);
  if (setpgid(0, group) == 0 && chdir(directory) == 0)
    execve(arguments[0], arguments, environment);
  error = errno;
  _exit(write(errors.writer, &error, sizeof error) < 0 ? 2 : 1);
}

/// 0 where there is no `/proc`.
std::int64_t resident_megabytes(pid_t group) {
  constexpr int group_field = 3;
  constexpr int pages_field = 22;
  std::int64_t pages = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    std::string line;
    if (std::isdigit(entry->path().filename().c_str()[0]) == 0 ||
        !std::getline(std::ifstream(entry->path() / "stat"), line))
      continue;
    std::istringstream words(line.substr(line.rfind(')') + 1));
    const std::vector<std::string> fields(std::istream_iterator<std::string>{words}, {});
    if (fields.size() >= pages_field && fields[group_field - 1] == concat(group))
      pages += std::stoll(fields[pages_field - 1]);
  }
  return pages * sysconf(_SC_PAGESIZE) >> 20U;
}

/// Sends a running program its input, and gathers its output.
class Streams {
public:
  Streams(const Command& command, int file, std::string& output)
      : file_(file), is_filter_(command.mode == Command::Mode::Filter), is_sending_(is_filter_),
        input_(command.input), on_output_(command.on_output), output_(output) {}

  /// Waits up to `milliseconds` for either. Gives whether there was something to read.
  bool exchange(int milliseconds) {
    pollfd wanted{file_, static_cast<short>(is_sending_ ? POLLIN | POLLOUT : POLLIN), 0};
    if (poll(&wanted, 1, milliseconds) <= 0)
      return false;
    if ((wanted.revents & POLLOUT) != 0)
      send_some();
    return wanted.revents != POLLOUT && receive_some();
  }

private:
  void send_some() {
    const ssize_t sent = send(file_, input_.data(), input_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    input_.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    is_sending_ = !input_.empty() && (sent >= 0 || errno == EAGAIN || errno == EINTR);
    if (!is_sending_)
      shutdown(file_, SHUT_WR);
  }

  bool receive_some() {
    std::array<char, 1U << 16U> buffer; // NOLINT: filled before it is read
    const ssize_t count = read(file_, buffer.data(), buffer.size());
    // After the end of the output `poll` returns at once, so the wait for the exit must not spin.
    if (count <= 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      return false;
    }
    output_.append(buffer.data(), static_cast<std::size_t>(count));
    if (on_output_)
      on_output_(output_);
    if (!is_filter_ && output_.size() > 3 * kept_bytes)
      output_.erase(kept_bytes, output_.size() - (2 * kept_bytes));
    return true;
  }

  int file_;
  bool is_filter_;
  bool is_sending_;
  std::string_view input_;
  const std::function<void(std::string&)>& on_output_;
  std::string& output_;
};

void await(const Command& command, pid_t child, pid_t group, Streams& streams, Ending& ending) {
  auto deadline = Clock::now() + command.timeout;
  Clock::time_point next_measurement = Clock::now() + memory_period;
  std::size_t traps = 0;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    streams.exchange(10);
    if (command.megabytes > 0 && group > 0 && Clock::now() > next_measurement) {
      next_measurement = Clock::now() + memory_period;
      if (resident_megabytes(group) > command.megabytes)
        ending.kind = Ending::Kind::Memory;
    }
    const bool is_late = Clock::now() > deadline || command.cancellation.is_requested();
    if (is_late && command.traps_at_timeout && traps < graces.size() &&
        ending.kind != Ending::Kind::Memory) {
      kill(child, SIGTRAP);
      deadline = Clock::now() + graces[traps++];
    } else if (is_late || ending.kind == Ending::Kind::Memory) {
      kill(child, SIGKILL);
    }
    ending.kind =
        is_late && ending.kind == Ending::Kind::Exit ? Ending::Kind::Timeout : ending.kind;
  }
  if (ending.kind == Ending::Kind::Exit && WIFSIGNALED(status))
    ending.kind = Ending::Kind::Signal;
  ending.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace

std::string Ending::describe(const Command& command) const {
  switch (kind) {
  case Kind::Exit: return concat("ended with status ", code);
  case Kind::Signal: return concat("was ended by signal ", code);
  case Kind::Timeout:
    return concat("did not end within ",
                  counted(static_cast<std::size_t>(command.timeout.count()), "second"));
  case Kind::Memory: return concat("took more than ", command.megabytes, " MB of memory");
  case Kind::NoStart: break;
  }
  return "cannot be started: " + std::generic_category().message(code);
}

Ending run_process(const Command& command) {
  const bool is_filter = command.mode == Command::Mode::Filter;
  std::vector<std::string> words = command.words;
  std::vector<std::string> variables = environment_of(command);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);

  // No other thread may start a child before the new files are marked to close in it.
  static std::mutex starting;
  std::unique_lock lock(starting);
  const Channel lifeline;
  Channel output(is_filter);
  pid_t group = 0;
  pid_t child = 0;
  int error = std::max(lifeline.error, output.error);
  if (error == 0 && is_filter) {
    error = start_filter(arguments.data(), environment.data(), output, child);
  } else if (error == 0) {
    group = start_group_leader(lifeline);
    error = group < 0 ? errno
                      : start_supervised(arguments.data(), environment.data(),
                                         command.directory.c_str(), group, output, child);
  }
  output.close_writer();
  lock.unlock();

  Ending ending{error == 0 ? Ending::Kind::Exit : Ending::Kind::NoStart, error};
  Streams streams(command, output.reader, ending.output);
  if (error == 0)
    await(command, child, group, streams, ending);
  if (group > 0) {
    kill(-group, SIGKILL);
    waitpid(group, nullptr, 0);
  }
  // A process that left the group may write for ever.
  for (int reads = 0; reads < 64 && streams.exchange(0); ++reads) {
  }
  return ending;
}

} // namespace kernlint
