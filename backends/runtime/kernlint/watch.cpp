// This file is compiled without ThreadSanitizer's instrumentation, so its own state races with
// nothing.
#include <algorithm>
#include <alloca.h>
#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <kernlint/frames.h>
#include <kernlint/inputs.h>
#include <kernlint/watch.h>
#include <map>
#include <set>
#include <utility>

// NOLINTBEGIN: ThreadSanitizer's interface, of which GCC's headers declare only a part
extern "C" {
void* __tsan_get_current_fiber();
void* __tsan_create_fiber(unsigned);
void __tsan_switch_to_fiber(void*, unsigned);
int __tsan_get_report_data(void*, const char**, int*, int*, int*, int*, int*, int*, int*, void**,
                           std::size_t);
int __tsan_get_report_mop(void*, std::size_t, int*, void**, int*, int*, int*, void**, std::size_t);
const char* __tsan_locate_address(const void*, char*, std::size_t, void**, std::size_t*);
void AnnotateBenignRaceSized(const char*, int, const volatile void*, std::size_t, const char*);
void AnnotateIgnoreReadsBegin(const char*, int);
void AnnotateIgnoreReadsEnd(const char*, int);
}
// NOLINTEND

namespace kernlint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr unsigned without_waiting = 1;
constexpr std::size_t inner_lanes = 3;
/// Each lane has a part of the stack to itself, or their locals would seem to race.
constexpr std::size_t lane_stack = std::size_t{192} << 10U;

/// Two accesses that ThreadSanitizer has reported. The first is about to happen.
struct Meeting {
  struct Access {
    int writes;
    std::array<void*, 48> trace;
  };
  void* address;
  std::size_t bytes;
  std::array<char, 16> before;
  std::array<Access, 2> accesses;
};

struct Site {
  Index iterations = 0;
  Index runs = 0;
};

std::size_t lanes_from_environment() {
  const char* given = std::getenv("KERNLINT_LANES");
  return std::clamp<std::size_t>(given ? std::strtoul(given, nullptr, 10) : 13, 2, max_lanes);
}

} // namespace

class Watcher {
public:
  /// It is never destroyed, since the destructors of the user's globals may dispatch.
  static Watcher& get() {
    static auto* const watcher = new Watcher();
    return *watcher;
  }

  void begin(Dispatch& dispatch) {
    current = &dispatch;
    if (depth() > max_depth_)
      return;
    if (!dispatch.outer_) {
      ++sites_[{dispatch.site_.file, dispatch.site_.line}].runs;
      outermost_ = &dispatch;
    }
    dispatch.home_ = __tsan_get_current_fiber();
    for (std::size_t lane = 0; lane < lane_count(dispatch); ++lane) {
      __tsan_switch_to_fiber(fiber(dispatch, lane), 0);
      __tsan_switch_to_fiber(dispatch.home_, without_waiting);
    }
    // What Kokkos does between iterations is no part of them.
    AnnotateIgnoreReadsBegin("", 0);
  }

  void end(Dispatch& dispatch) {
    current = dispatch.outer_;
    if (!dispatch.home_)
      return;
    AnnotateIgnoreReadsEnd("", 0);
    for (std::size_t lane = 0; lane < lane_count(dispatch); ++lane) {
      __tsan_switch_to_fiber(fiber(dispatch, lane), without_waiting);
      __tsan_switch_to_fiber(dispatch.home_, 0);
    }
    if (dispatch.outer_)
      return;
    count(dispatch);
    tell_result(dispatch);
  }

  void run(Dispatch& dispatch, void (*body)(const void*), const void* context) {
    if (!dispatch.home_)
      return body(context);
    // A scan may call one iteration twice.
    const auto turn =
        static_cast<std::size_t>(dispatch.rank_ == 1 ? *dispatch.ids_ : dispatch.iterations_);
    if (is_late_ != 0)
      Event("slow").place("at", users_frame(current_frames()).place()).stop();
    ++dispatch.iterations_;
    dispatch.lane_ = dispatch.is_ordered_ ? 0 : turn % lane_count(dispatch);
    last_progress_ = Clock::now();
    __tsan_switch_to_fiber(fiber(dispatch, dispatch.lane_), without_waiting);
    call_lower(dispatch.lane_ * (dispatch.outer_ ? lane_stack / 4 : lane_stack), body, context);
    __tsan_switch_to_fiber(dispatch.home_, without_waiting);
    for (std::size_t i = 0, count = std::exchange(meeting_count_, 0); i < count; ++i)
      judge(meetings_[i]);
  }

  /// ThreadSanitizer holds its locks, so this only takes notes.
  void note(void* report) {
    const char* kind = "";
    std::array<int, 7> counts{};
    __tsan_get_report_data(report, &kind, counts.data(), &counts[1], &counts[2], &counts[3],
                           &counts[4], &counts[5], &counts[6], nullptr, 0);
    if (!current || std::strcmp(kind, "data-race") != 0 || meeting_count_ == meetings_.size())
      return;
    Meeting& meeting = meetings_[meeting_count_++] = {};
    for (std::size_t i = meeting.accesses.size(); i-- > 0;) {
      Meeting::Access& access = meeting.accesses[i];
      int ignored = 0;
      int bytes = 0;
      __tsan_get_report_mop(report, i, &ignored, &meeting.address, &bytes, &access.writes, &ignored,
                            access.trace.data(), access.trace.size());
      meeting.bytes = std::min(static_cast<std::size_t>(bytes), meeting.before.size());
    }
    for (std::size_t i = 0; i < meeting.bytes; ++i)
      meeting.before[i] = static_cast<volatile char*>(meeting.address)[i];
  }

  void note_unordered() {
    if (!std::exchange(is_unordered, true))
      Event("unordered").send();
  }

  std::size_t outer_lane() const { return current ? outermost_->lane_ : 0; }

  bool is_unordered = false;
  bool is_reversed = std::getenv("KERNLINT_REVERSE") != nullptr;
  std::size_t lanes = lanes_from_environment();
  std::set<std::pair<const void*, std::size_t>> shared;
  Dispatch* current = nullptr;

private:
  Watcher() {
    describe_moment = [](Event& event) { get().describe(event); };
    before_exit = [] { get().tell_sites(); };
    std::atexit(finish_if_faulty);
    struct sigaction action{};
    action.sa_sigaction = [](int signal, siginfo_t* details, void*) {
      // SIGTRAP says that the time is up. It may interrupt `malloc` or ThreadSanitizer, where no
      // stack can be read, so the first one leaves the stop to the next iteration.
      if (signal != SIGTRAP || std::exchange(get().is_late_, 1) != 0)
        get().stop_at_signal(signal, details->si_addr);
    };
    action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
      sigaction(signal, &action, nullptr);
  }

  __attribute__((noinline)) static void call_lower(std::size_t bytes, void (*body)(const void*),
                                                   const void* context) {
    *static_cast<volatile char*>(alloca(bytes + 1)) = 0;
    try {
      body(context);
    } catch (const std::exception& error) {
      stop_in_iteration(error.what());
    }
  }

  int depth() const {
    int count = 0;
    for (const Dispatch* each = current; each; each = each->outer_)
      ++count;
    return count;
  }

  std::size_t lane_count(const Dispatch& dispatch) const {
    return dispatch.outer_ ? inner_lanes : lanes;
  }

  /// Inner lanes that two outer ones shared would make those wait for each other.
  void* fiber(const Dispatch& dispatch, std::size_t lane) {
    void*& made = dispatch.outer_ ? fibers_[dispatch.outer_->lane_][lane + 1] : fibers_[lane][0];
    return made = made ? made : __tsan_create_fiber(0);
  }

  /// The locals of an iteration are each thread's own in an inner loop.
  bool is_local(const void* address) const {
    return address < static_cast<const void*>(outermost_) &&
           address > static_cast<const void*>(reinterpret_cast<const char*>(outermost_) -
                                              (2 * max_lanes * lane_stack));
  }

  void judge(const Meeting& meeting) {
    const auto& [now, earlier] = meeting.accesses;
    // Iterations may set one flag.
    const bool are_stores = now.writes != 0 && earlier.writes != 0;
    if (is_local(meeting.address) ||
        (are_stores && std::equal(meeting.before.begin(), meeting.before.begin() + meeting.bytes,
                                  static_cast<const volatile char*>(meeting.address))))
      return;
    const std::vector<Frame> frames = frames_of(now.trace.data(), now.trace.size());
    const std::vector<Frame> others = frames_of(earlier.trace.data(), earlier.trace.size());
    // ThreadSanitizer forgets the stack of an access that is long past.
    if (is_synchronized(frames) && (is_synchronized(others) || users_frame(others).line == 0))
      return note_unordered();
    Event(are_stores ? "overwrite" : "race")
        .place("at", users_frame(frames).place())
        .number("writes", now.writes)
        .place("other", users_frame(others).place())
        .number("other_writes", earlier.writes)
        .send_as_fault();
  }

  void describe(Event& event) const {
    if (!current)
      return;
    std::string ids;
    for (int axis = 0; axis < outermost_->rank_; ++axis)
      ids += (axis > 0 ? ", " : "") + std::to_string(outermost_->ids_[axis]);
    event.place("site", outermost_->site_).text("iteration", ids);
  }

  void count(const Dispatch& dispatch) {
    Index& most = sites_[{dispatch.site_.file, dispatch.site_.line}].iterations;
    most = std::max(most, dispatch.iterations_);
    last_progress_ = Clock::now();
  }

  void tell_result(const Dispatch& dispatch) {
    if (dispatch.rounding_ < 0 || sites_[{dispatch.site_.file, dispatch.site_.line}].runs > 1)
      return;
    const double steps = std::max(1e4, static_cast<double>(dispatch.iterations_));
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.17g %.17g", dispatch.partial_,
                  dispatch.rounding_ * steps * dispatch.largest_);
    Event("result").place("site", dispatch.site_).text("text", text.data()).send();
  }

  void tell_sites() {
    if (current)
      count(*outermost_);
    for (const auto& [place, site] : sites_) {
      Event("dispatch")
          .place("site", {place.first, place.second})
          .number("iterations", site.iterations)
          .number("finished", site.runs - (current && outermost_->site_.line == place.second))
          .send();
    }
  }

  [[noreturn]] void stop_at_signal(int signal, const void* address) {
    const Frame frame = users_frame(current_frames());
    const Clock::time_point now = Clock::now();
    if (signal == SIGTRAP)
      Event(now - last_progress_ > (now - start_) / 2 ? "hang" : "slow")
          .place("at", frame.place())
          .stop();
    if (signal == SIGSEGV)
      blame_input(address, frame.place());
    Event("crash").place("at", frame.place()).text("text", strsignal(signal)).stop();
  }

  const int max_depth_ = std::getenv("KERNLINT_FLAT") ? 1 : 2;
  const Dispatch* outermost_ = nullptr;
  std::array<std::array<void*, inner_lanes + 1>, max_lanes> fibers_{};
  std::array<Meeting, 32> meetings_{};
  std::size_t meeting_count_ = 0;
  std::map<std::pair<const char*, int>, Site> sites_;
  volatile std::sig_atomic_t is_late_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_progress_ = start_;
};

namespace {

// A program may crash before its first dispatch.
[[maybe_unused]] const Watcher& early = Watcher::get();

bool is_ordered(Place site) {
  static const char* const given = std::getenv("KERNLINT_ORDERED");
  if (!given)
    return false;
  const std::string wanted = '|' + std::string(site.file) + ':' + std::to_string(site.line) + '|';
  return std::strcmp(given, "all") == 0 ||
         ('|' + std::string(given) + '|').find(wanted) != std::string::npos;
}

} // namespace

Dispatch::Dispatch(Place site)
    : site_(site), outer_(Watcher::get().current),
      is_ordered_(outer_ ? outer_->is_ordered_ : is_ordered(site)) {
  Watcher::get().begin(*this);
}

Dispatch::~Dispatch() { Watcher::get().end(*this); }

bool Dispatch::is_reversed() const { return Watcher::get().is_reversed && !is_ordered_; }

void Dispatch::run(void (*body)(const void*), const void* context, const Index* ids, int rank) {
  ids_ = ids;
  rank_ = rank;
  Watcher::get().run(*this, body, context);
}

void Dispatch::note_partial(double value, bool is_real, int bytes) {
  partial_ = value;
  largest_ = std::isfinite(value) ? std::max(largest_, std::abs(value)) : largest_;
  rounding_ = !is_real ? 0 : bytes == 4 ? 1.2e-7 : 1e-11;
}

void reverse_order() {
  Watcher& watcher = Watcher::get();
  watcher.is_reversed = !watcher.is_reversed;
  watcher.lanes = watcher.lanes == 11 ? 13 : 11;
}

void share(const void* address, std::size_t bytes) {
  if (Watcher::get().shared.insert({address, bytes}).second)
    AnnotateBenignRaceSized("", 0, address, bytes, "shared");
}

void share_allocation(const void* address) {
  std::array<char, 8> name{};
  void* start = nullptr;
  std::size_t bytes = 0;
  if (address &&
      std::strcmp(__tsan_locate_address(address, name.data(), name.size(), &start, &bytes),
                  "heap") == 0)
    share(start, bytes);
}

void note_unwatched(Place site) {
  if (!Watcher::get().current)
    Event("unwatched").place("site", site).send();
}

Index current_lane() {
  Watcher::get().note_unordered();
  return static_cast<Index>(Watcher::get().outer_lane());
}

double random_fraction() {
  Watcher::get().note_unordered();
  return draw_fraction();
}

bool is_unordered() { return Watcher::get().is_unordered; }

void stop_in_iteration(const char* message) {
  if (Watcher::get().current)
    Event("crash").place("at", users_frame(current_frames()).place()).text("text", message).stop();
}

Unwatched::Unwatched() { AnnotateIgnoreReadsBegin("", 0); }

Unwatched::~Unwatched() { AnnotateIgnoreReadsEnd("", 0); }

} // namespace kernlint

// NOLINTBEGIN: ThreadSanitizer calls these
extern "C" void __tsan_on_report(void* report) { kernlint::Watcher::get().note(report); }

extern "C" const char* __tsan_default_options() {
  return "exitcode=0:suppress_equal_addresses=0:history_size=4:report_signal_unsafe=0:"
         "report_thread_leaks=0:detect_deadlocks=0:allocator_may_return_null=1:atexit_sleep_ms=0";
}
// NOLINTEND
