#include <cstdlib>
#include <fcntl.h>
#include <kernlint/watch/symbolizer.h>
#include <map>
#include <spawn.h>
#include <unistd.h>

namespace kernlint {
namespace {

/// One process serves all questions, since reading the debug information takes most of its time.
class Symbolizer {
public:
  Symbolizer() {
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    std::string program = "/proc/" + std::to_string(getpid()) + "/exe";
    std::string name = "addr2line";
    std::string flags = "-aie";
    const std::array<char*, 4> words{name.data(), flags.data(), program.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO) != 0 ||
        posix_spawnp(nullptr, words[0], &actions, nullptr, words.data(), environ) != 0)
      give_up("`addr2line` does not start; install binutils");
    close(in[0]);
    close(out[1]);
    questions_ = in[1];
    answers_ = fdopen(out[0], "r");
  }

  /// Each answer is the address and then its lines. That for address 0 marks the end of the first.
  std::vector<Frame> ask(std::uintptr_t address) {
    dprintf(questions_, "%#lx\n0\n", static_cast<unsigned long>(address));
    std::vector<Frame> frames;
    read_line();
    for (std::string line; (line = read_line()).rfind("0x", 0) != 0;) {
      const std::size_t colon = line.rfind(':');
      frames.push_back(
          {line.substr(0, colon), static_cast<int>(std::strtol(&line[colon + 1], nullptr, 10))});
    }
    read_line();
    return frames;
  }

private:
  std::string read_line() {
    if (getline(&line_, &capacity_, answers_) < 0)
      give_up("`addr2line` cannot read the harness");
    return line_;
  }

  int questions_ = -1;
  std::FILE* answers_ = nullptr;
  char* line_ = nullptr;
  std::size_t capacity_ = 0;
};

} // namespace

// A harness is linked at a fixed address, so its addresses are those in its file.
const std::vector<Frame>& frames_at(const void* return_address) {
  static auto& symbolizer = *new Symbolizer();
  static auto& known = *new std::map<const void*, std::vector<Frame>>();
  const auto [entry, is_new] = known.try_emplace(return_address);
  if (is_new)
    entry->second = symbolizer.ask(reinterpret_cast<std::uintptr_t>(return_address) - 1);
  return entry->second;
}

} // namespace kernlint
