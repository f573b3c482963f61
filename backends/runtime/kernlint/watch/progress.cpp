// How far a harness has got, and telling of that when it ends, crashes or runs out of time.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <kernlint/watch/state.h>
#include <set>
#include <utility>

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

class Progress {
public:
  struct Runs {
    Index started = 0;
    Index finished = 0;
    /// The most in one run.
    Index iterations = 0;
    Index skipped = 0;
  };

  /// It is never destroyed, since the destructors of the user's globals may dispatch.
  static Progress& get() {
    static auto* const progress = new Progress();
    return *progress;
  }

  Runs& runs() { return by_site_[{current_launch.site.file, current_launch.site.line}]; }

  void count_iterations() {
    runs().iterations = std::max(runs().iterations, current_launch.started);
    runs().skipped = std::max(runs().skipped, current_launch.skipped);
  }

  void note_step() {
    if (is_late_ != 0)
      Event("slow").stop();
    last_step_ = Clock::now();
  }

  bool is_unordered = false;

private:
  Progress() {
    describe_moment = describe;
    before_exit = [] { get().tell_runs(); };
    std::atexit(finish_if_faulty);
    // The fault may be that a fiber's stack is full.
    constexpr std::size_t stack_bytes = std::size_t{256} << 10U;
    stack_t stack{};
    stack.ss_sp = new char[stack_bytes];
    stack.ss_size = stack_bytes;
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = [](int signal, siginfo_t* /*details*/, void* /*context*/) {
      // SIGTRAP says that the time is up. It may interrupt `malloc`, so the first one leaves the
      // stop to the next iteration.
      if (signal != SIGTRAP || std::exchange(get().is_late_, 1) != 0)
        get().stop_at_signal(signal);
    };
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
      sigaction(signal, &action, nullptr);
  }

  static void describe(Event& event) {
    if (current_launch.is_running)
      event.place("site", current_launch.site).text("who", running ? name_of(*running) : "");
  }

  void tell_runs() {
    watched = nullptr;
    if (current_launch.is_running)
      count_iterations();
    for (const auto& [place, runs] : by_site_) {
      Event("dispatch")
          .place("site", {place.first, place.second})
          .number("iterations", runs.iterations)
          .number("skipped", runs.skipped)
          .number("finished", runs.finished)
          .send();
    }
    std::set<std::pair<std::string, int>> lines;
    for (SiteId site = 0; std::getenv("KERNLINT_LINES") && site < site_count(); ++site) {
      if (const Frame& frame = users_frame(site); lines.emplace(frame.file, frame.line).second)
        Event("line").place("at", frame.place()).send();
    }
  }

  [[noreturn]] void stop_at_signal(int signal) {
    watched = nullptr;
    const Clock::time_point now = Clock::now();
    const bool is_stuck = now - last_step_ > (now - start_) / 2;
    Event(signal != SIGTRAP ? "crash"
          : is_stuck        ? "hang"
                            : "slow")
        .place("at", users_frame().place())
        .text("text", strsignal(signal))
        .stop();
  }

  std::map<std::pair<const char*, int>, Runs> by_site_;
  volatile std::sig_atomic_t is_late_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_step_ = start_;
};

// A program may crash before its first dispatch.
[[maybe_unused]] const Progress& early = Progress::get();

} // namespace

void start_launch(Place site) {
  Launch& launch = current_launch;
  launch.start = launch.barrier = launch.now();
  launch.site = site;
  launch.is_running = true;
  launch.is_on_gpu = false;
  launch.grid = {{1, 1, 1}, {1, 1, 1}, 1, false};
  launch.started = launch.skipped = launch.id_count = 0;
  launch.positions.clear();
  launch.owners.clear();
  launch.fences.clear();
  ++Progress::get().runs().started;
}

void end_launch() {
  Progress& progress = Progress::get();
  progress.count_iterations();
  ++progress.runs().finished;
  current_launch.is_running = false;
  current_launch.shared.clear();
  trim_shadow();
}

void note_step() { Progress::get().note_step(); }

void note_progress() {
  note_step();
  ++current_launch.started;
}

Index runs_of_site() { return Progress::get().runs().started; }

void note_unordered() {
  if (!std::exchange(Progress::get().is_unordered, true))
    Event("unordered").send();
}

bool is_unordered() { return Progress::get().is_unordered; }

Index ticks() { return static_cast<Index>(++work_done); }

Place users_place() {
  watched = nullptr;
  static auto& frame = *new Frame();
  frame = users_frame();
  return frame.place();
}

void stop_at_trap() { stop_at_refusal(users_place(), "it traps"); }

void stop_in_iteration(const char* message) {
  if (!running || !running->team)
    return;
  Event("crash").place("at", users_place()).text("text", message).stop();
}

} // namespace kernlint
