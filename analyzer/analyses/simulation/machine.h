// Runs single threads of a kernel on concrete ids and sizes, and logs what they do.
//
// Memory has no contents: a load gives an unknown value. Where that decides a branch, both arms
// run, and what they do is logged with that condition. Of a long loop only some iterations run.
#pragma once

#include "analyzer/analyses/simulation/probes.h"
#include "analyzer/analyses/simulation/scalar.h"
#include "analyzer/analyses/simulation/slice.h"

#include <llvm/ADT/SmallVector.h>

namespace kernlint::analyses {

/// The values of the ids, by `Structure::axes`, and the threads to run.
struct Plan {
  struct Range {
    std::int64_t start = 0;
    std::int64_t count = 1;

    bool operator==(const Range&) const = default;
  };
  std::vector<Range> ranges;
  /// Each has an offset into each range.
  std::vector<std::vector<std::int64_t>> threads;
  /// By loop: iterations that must not be passed over.
  std::map<ir::OpId, std::set<std::int64_t>> iterations;
  /// By load, or by conversion of floating-point data to an integer: the value that it gives. Any
  /// other gives an unknown one.
  std::map<ir::OpId, std::int64_t> data;
  /// Otherwise the log also leaves out the watched accesses at which no rule could find a fault.
  bool logs_all = false;
  /// By operation: whether it runs, and whether the log may have it.
  Slice slice;

  bool operator==(const Plan&) const = default;
};

/// The unknown conditions that something stands under, as one value. It is known if there are none.
using Guard = Scalar;

struct Touch {
  ir::OpId op;
  std::size_t thread;
  llvm::SmallVector<Scalar, 3> index;
  Guard guard;
  /// The guard comes from the branches around it alone, and from no jump or loop before it.
  bool is_branched = false;
  /// No loop that its thread ran has gone past its first iteration. The slice skips some loops.
  bool is_first_pass = true;
  /// What a store writes.
  Scalar value;
  /// A store whose value comes from what the element held.
  bool is_update = false;
  /// The parallel loops around it: their counters, and which run of a thread's own loop it is in.
  llvm::SmallVector<std::int64_t, 2> counters;
  std::int64_t own_loop = 0;
  std::int64_t own_iteration = 0;
  /// Stands for the iteration that each loop around it is in.
  std::int64_t iterations = 0;
  /// These stand for the barriers so far: those of the block, and since then those of the warp.
  std::int64_t phase = 0;
  std::int64_t warp_phase = 0;
  /// What `phase` was after the last barrier of the whole grid.
  std::int64_t grid_phase = 0;
  ir::OpId last_barrier = {};
  /// Something that we do not follow, such as a lock, may order it with other threads of the
  /// launch, or even of the block.
  bool may_be_ordered = false;
  bool may_be_ordered_in_block = false;
};

/// A place where a thread waits for others.
struct Wait {
  enum class Kind : std::uint8_t {
    Block,
    /// `number` is the mask.
    Warp,
    /// A block's barrier within a loop whose iterations the threads share.
    InSharedLoop,
    /// Iterations of a loop with a barrier were passed over; `number` is how many it has.
    Repeat,
    /// The log says nothing from here on.
    Lost,
    End,
    Return,
  };
  Kind kind;
  ir::OpId op = {};
  std::int64_t number = 0;
  Guard guard;
  /// The guard comes from the branches around it and from a `continue`, and from no other jump.
  bool is_branched = false;
};

struct Thread {
  /// By `Structure::axes`.
  std::vector<std::int64_t> ids;
  /// Stands for all ids but those within the block.
  std::int64_t block = 0;
  /// Its place in the block.
  std::int64_t rank = 0;
  std::int64_t warp = 0;
  std::int64_t lane = 0;
  std::vector<Wait> waits;
  /// The arms that it has entered, of those that are some load's `Traits::used_in`.
  std::set<ir::OpId> arms;
};

struct Log {
  std::vector<Thread> threads;
  /// Each thread's are in the order in which it made them.
  std::vector<Touch> touches;
  /// An assertion failed, so the kernel is not meant for these sizes.
  bool is_refused = false;
  /// By sum or product: its exact value, the last time that it overflowed.
  std::map<ir::OpId, std::int64_t> overflows;
};

Log run(const Summary& summary, const Probe& probe, const Plan& plan);

} // namespace kernlint::analyses
