// A kernel as the solver sees it: each access with its index, as a size over the launch's inputs,
// the parallel ids and the loop counters, and with what must hold for a thread to get there.
#pragma once

#include "analyzer/analyses/symbolic/structure.h"

namespace kernlint::analyses {

struct Summary {
  /// Any symbol that is no input.
  struct Local {
    enum class Kind : std::uint8_t { BlockId, ThreadId, Iteration, Value };
    Kind kind = Kind::Value;
    /// The innermost loop in each of whose iterations it is another number.
    std::optional<ir::OpId> loop;
    bool is_uniform = false;
    bool is_opaque = false;
    /// The load whose value it is, if it is one. It then has the range of that load's type.
    std::optional<ir::OpId> load;
    /// The conversion from a floating-point number whose value it is, if it is one.
    std::optional<ir::OpId> rounding;
    /// What it is computed from, and what is known of it.
    Symbols sources;
    Formula definition;
  };
  struct Guard {
    /// True for a condition that no formula expresses.
    Formula formula;
    /// None for the range of an id.
    Span span;
    /// Of such a condition: it rests on a load or on an opaque operation, and is no mere flag.
    bool is_opaque = false;
  };
  struct Level {
    ir::OpId loop;
    /// Counts the iterations from 0. Unknown in a loop with no range.
    Size iteration;
    /// How many barriers each iteration has passed by now.
    std::size_t segment = 0;
  };
  struct Access {
    ir::OpId op;
    ir::BufferId buffer;
    /// Absent if which element it touches is not known.
    std::optional<std::vector<Size>> index;
    std::vector<Guard> path;
    /// From the outermost loop in.
    std::vector<Level> levels;
  };
  /// The counter is `start + iteration * step`.
  struct Range {
    Size start;
    Size stop;
    Size step;
    Size iteration;
  };

  Summary(const ir::Kernel& of, const Structure& with, SizeTable& table);

  /// With all that they are computed from.
  Symbols closure(Symbols symbols) const;
  Symbols index_symbols(const Access& access) const;
  bool has_known_index(const Access& access) const;
  /// Null if no thread gets to that load, store or atomic.
  const Access* access_at(ir::OpId op) const;
  /// The assumptions, the path, and the definitions of the symbols in the path and in the index.
  std::vector<Formula> premises(const Access& access) const;

  const ir::Kernel& kernel;
  const Structure& structure;
  SizeTable& sizes;
  std::vector<Access> accesses;
  std::map<AtomId, Local> locals;
  /// By loop, for those that have a range.
  std::map<ir::OpId, Range> ranges;
  /// Each `index < extent` that all threads pass, so that it is in no path.
  struct IdleTest {
    ir::OpId op;
    Size index;
    Size extent;
  };
  std::vector<IdleTest> idle_tests;
  /// Each product of integers, with its exact value.
  std::vector<std::pair<ir::OpId, Size>> products;
  /// About the inputs: those of the launch, and what the kernel asserts before anything else.
  std::vector<Formula> assumptions;
  /// By loop: how many barriers every iteration passes.
  std::map<ir::OpId, std::size_t> segments;
};

} // namespace kernlint::analyses
