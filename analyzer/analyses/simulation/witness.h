// The parts of a witness: the launch at which a fault was seen, and the threads that showed it.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

using Point = std::vector<std::int64_t>;

/// The sizes and the launch at which a fault was seen.
struct Sizing {
  std::string kernel;
  Span definition;
  Span launch;
  /// The symbolic inputs that matter, by name.
  std::vector<std::pair<std::string, std::int64_t>> sizes;
  /// The fault depends on inputs, whether or not they have names.
  bool is_symbolic = false;
  /// The extents of the ids of each level, without the flat ones at the end.
  Point grid;
  Point block;
  /// The fault is gone where the sizes are multiples of whatever the kernel divides by.
  bool needs_remainder = false;
  /// An extent of the grid is a quotient.
  bool is_grid_divided = false;
  /// No extent of the grid is symbolic.
  bool is_grid_constant = true;
  /// The extents of the block are a probe's, and not the program's.
  bool is_block_guessed = false;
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

/// One access by one thread.
struct AccessEvent {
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

} // namespace kernlint::analyses
