// LLVM's process functions give a child no process group, no working directory and no pipe. So this
// speaks POSIX.
#include "backends/toolchain/process.h"

#include "analyzer/support/text.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <poll.h>
#include <sstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/personality.h>
#else
extern char** environ;
#endif

namespace kernlint::backends {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kept_bytes = std::size_t{64} << 10U;
constexpr auto grace = std::chrono::seconds(5);
constexpr auto memory_period = std::chrono::milliseconds(100);

struct Pipe {
  Pipe() {
    if (pipe(ends.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "a pipe cannot be made");
    for (const int end : ends)
      fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends[0]);
    close_input();
  }
  void close_input() { close(std::exchange(ends[1], -1)); }

  std::array<int, 2> ends{};
};

/// Leads a process group, and kills it once `lifeline` is closed, as it is when we die.
pid_t start_keeper(const Pipe& lifeline) {
  constexpr int max_files = 4096;
  const pid_t id = fork();
  if (id != 0) {
    setpgid(id, id);
    return id;
  }
  dup2(lifeline.ends[0], STDIN_FILENO);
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

/// Why it could not start comes through `errors`.
pid_t start_child(Command command, pid_t group, const Pipe& output, const Pipe& errors) {
  std::vector<std::string> variables = command.environment;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(command.environment,
                             [&](const std::string& own) { return own.starts_with(name); }))
      variables.emplace_back(*entry);
  }
  const std::vector<char*> arguments = pointers_to(command.words);
  const std::vector<char*> environment = pointers_to(variables);
  const pid_t id = fork();
  if (id != 0)
    return id;
  const rlimit nothing{0, 0};
  setrlimit(RLIMIT_CORE, &nothing);
#ifdef __linux__
  // ThreadSanitizer cannot start where addresses are as random as some kernels make them.
  personality(ADDR_NO_RANDOMIZE);
#endif
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output.ends[1], STDOUT_FILENO);
  dup2(output.ends[1], STDERR_FILENO);
  if (setpgid(0, group) == 0 && chdir(command.directory.c_str()) == 0)
    execve(arguments[0], arguments.data(), environment.data());
  const int error = errno;
  _exit(write(errors.ends[1], &error, sizeof error) < 0 ? 2 : 1);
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

/// Whether there was something to read.
bool read_some(int file, int milliseconds, std::string& output) {
  std::array<char, 1U << 14U> buffer; // NOLINT: filled before it is read
  pollfd wanted{file, POLLIN, 0};
  const ssize_t count =
      poll(&wanted, 1, milliseconds) > 0 ? read(file, buffer.data(), buffer.size()) : -1;
  if (count == 0)
    poll(nullptr, 0, std::min(milliseconds, 1));
  output.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (output.size() > 3 * kept_bytes)
    output.erase(kept_bytes, output.size() - (2 * kept_bytes));
  return count > 0;
}

void await(const Command& command, pid_t child, pid_t group, int output, Ending& ending) {
  auto deadline = Clock::now() + command.timeout;
  Clock::time_point next_look = Clock::now() + memory_period;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    read_some(output, 20, ending.output);
    if (Clock::now() > next_look) {
      next_look = Clock::now() + memory_period;
      if (command.megabytes > 0 && resident_megabytes(group) > command.megabytes)
        ending.kind = Ending::Kind::Memory;
    }
    const bool is_late = Clock::now() > deadline;
    if (is_late && command.is_asked_first && ending.kind == Ending::Kind::Exit) {
      kill(child, SIGTRAP);
      deadline += grace;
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

Ending run(const Command& command) {
  // No other thread may fork before the pipes are marked to close.
  static std::mutex starting;
  std::unique_lock lock(starting);
  const Pipe lifeline;
  Pipe output;
  Pipe errors;
  const pid_t keeper = start_keeper(lifeline);
  const pid_t child = keeper < 0 ? keeper : start_child(command, keeper, output, errors);
  Ending ending{.code = errno};
  output.close_input();
  errors.close_input();
  lock.unlock();
  if (child < 0 || read(errors.ends[0], &ending.code, sizeof ending.code) > 0)
    ending.kind = Ending::Kind::NoStart;
  if (ending.kind != Ending::Kind::NoStart)
    await(command, child, keeper, output.ends[0], ending);
  if (keeper > 0) {
    kill(-keeper, SIGKILL);
    waitpid(keeper, nullptr, 0);
  }
  if (child > 0 && ending.kind == Ending::Kind::NoStart)
    waitpid(child, nullptr, 0);
  for (int reads = 0; reads < 64 && read_some(output.ends[0], 0, ending.output); ++reads) {
  }
  return ending;
}

} // namespace kernlint::backends
