// What the engine finds, as facts for the rules of each framework. Each has a witness, which was
// found by running the threads that it names.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

using Point = std::vector<std::int64_t>;

/// The launch of a witness.
struct Setting {
  std::string_view framework;
  std::string kernel;
  Span definition;
  Span launch;
  /// The symbolic inputs that matter, by name.
  std::vector<std::pair<std::string, std::int64_t>> sizes;
  /// The extents of the ids of each level, without the flat ones at the end.
  Point grid;
  Point block;
  /// The fault is gone where the sizes are multiples of whatever the kernel divides by.
  bool needs_remainder = false;
  /// An extent of the grid is a quotient.
  bool is_grid_divided = false;
  /// No extent of the grid is symbolic.
  bool is_grid_constant = true;
};

/// One thread, or one iteration. A level that the kernel lacks is empty.
struct Instance {
  Point block;
  Point thread;
  /// The ids that belong to no block, and the counters of the parallel loops.
  Point iteration;
  /// The values of all ids, in the kernel's order.
  Point ids;
};

struct Visit {
  enum class Kind : std::uint8_t { Read, Write, Update, Atomic };
  Kind kind;
  ir::OpId op;
  Span span;
  Instance by;
  /// The buffer's name is as the kernel has it.
  ir::Buffer buffer;
  /// Absent where it is not known.
  std::vector<std::optional<std::int64_t>> index;
};

struct Race {
  enum class Basis : std::uint8_t {
    Certain,
    /// Both make one update, under a condition on data that both may pass.
    DataPasses,
    /// Both make one update through a loaded index, which may repeat.
    DataRepeats,
  };
  Setting setting;
  Basis basis;
  /// `first` writes.
  Visit first;
  Visit second;
  bool is_within_block;
};

struct Overrun {
  Setting setting;
  Visit visit;
  std::size_t axis;
  std::int64_t extent;
  /// The last element, where the subscript is a run of them.
  std::int64_t reached;
  /// The innermost guard on the index that lets it through.
  Span guard;
  /// The index depends on which block the thread is in.
  bool follows_grid;
};

/// See `LooseGuard`. The buffer's extent is not known.
struct Overshoot {
  Setting setting;
  Visit visit;
  Span guard;
  std::string size;
  std::int64_t value;
};

/// A product in an index overflows its type.
struct Overflow {
  Setting setting;
  Visit visit;
  Span product;
  DType type;
};

/// A block's barrier that one thread waits at, and another of its block passes by.
struct Divergence {
  enum class Cause : std::uint8_t { Branch, Iterations, Data, Return, SharedLoop };
  Setting setting;
  Cause cause;
  Span barrier;
  /// The innermost branch or loop around it that threads pass differently.
  Span control;
  Instance waiting;
  Instance absent;
};

struct MaskMismatch {
  Setting setting;
  Span call;
  std::uint32_t mask;
  Instance caller;
  /// The lane that the mask names in vain, and the barrier that it waits at instead. With no
  /// barrier, it is the caller's own lane, which the mask leaves out.
  std::int64_t lane;
  Span barrier;
};

} // namespace kernlint::analyses
