// Running a harness, and reading what it tells: see `runtime/kernlint/events.h`.
#pragma once

#include "backends/line.h"
#include "backends/toolchain/builder.h"

namespace kernlint::backends {

struct Fault {
  // clang-format off
  enum class Kind : std::uint8_t {
    Overrun, Misaligned, Barrier, Crash, Hang,
    /// The kinds above end the run. This one and those below do not.
    Race,
    /// Two iterations store different values in one element.
    Overwrite,
    /// An output differs between the orders.
    Order,
    /// What a read finds in unwritten memory changes the results.
    Unwritten,
  };
  // clang-format on
  Kind kind;
  Line at;
  /// The other side of a race.
  Line other;
  bool writes = false;
  bool other_writes = false;
  /// The dispatch that was running, and who ran: such as `iteration 3` or `thread 1 of block 0`.
  Line site;
  std::string who;
  std::string other_who;
  std::string array;
  /// -1 counts through all elements.
  std::int64_t axis = -1;
  std::int64_t index = 0;
  std::int64_t extent = 0;
  std::string text;

  bool is_race() const { return kind == Kind::Race || kind == Kind::Overwrite; }
  /// The same access to the same axis. A hang is stopped anywhere.
  bool is_like(const Fault& that) const {
    return kind == that.kind &&
           (kind == Kind::Hang ||
            std::tie(at, array, axis) == std::tie(that.at, that.array, that.axis));
  }
  std::string describe() const;
};

struct Observation {
  struct Result {
    Line site;
    double value;
    double tolerance;
  };
  std::vector<Fault> faults;
  /// The code rejected its inputs, for this reason.
  std::string refusal;
  /// The run did not get to its end, for a reason that is no fault of a kernel.
  std::string trouble;
  /// The last line that it printed.
  std::string last_words;
  /// By dispatch, the most iterations in one run of it.
  std::map<Line, std::int64_t> iterations;
  /// The most blocks of a large grid that were not run.
  std::int64_t skipped = 0;
  /// The dispatches that ran to their end at least once.
  std::set<Line> finished;
  std::set<Line> unwatched;
  /// The lines that touched memory, if they were asked for.
  std::set<Line> lines;
  /// The reads of unwritten memory, each with its number; and by dispatch, a digest of what it
  /// stored.
  std::vector<std::pair<std::int64_t, Fault>> unwritten;
  std::map<Line, std::string> digests;
  /// Where a shift had a count for which the host and a GPU give different results.
  Line wide_shift;
  /// Where the results depend on a shuffle from a lane that takes no part. It gives 0 here.
  Line absent_lane;
  /// Of the first run of each reduction.
  std::vector<Result> results;
  /// Atomics or random numbers make what follows depend on the order.
  bool is_unordered = false;
  /// It was still making progress at the timeout.
  bool is_slow = false;
};

struct Run {
  std::string executable;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  /// An `abort` is then a crash, and otherwise the code's own check of generated inputs.
  bool has_own_inputs = false;
};

Observation observe(const Run& run, const Toolchain& toolchain, const Options& options);

/// compute-sanitizer may name a file without its folder. `source` is the file that is meant then.
void complete_paths(Observation& observation, const std::string& source);

/// Where an input lies in the GPU's memory.
struct DeviceArray {
  std::string name;
  std::uint64_t address;
  std::int64_t element_bytes;
  std::int64_t extent;
};
/// Adds what compute-sanitizer, or a harness on the device, has printed.
void read_device_output(std::string_view output, const std::vector<DeviceArray>& arrays,
                        Observation& observation);

} // namespace kernlint::backends
