// The kernel IR: what one kernel does, with no framework's name in it.
//
// Operations live in one vector and are named by their index. Blocks order them; loops, branches
// and calls hold blocks. Each value has its dtype and its shape; a type is unknown only where the
// source does not show it. A kernel for single threads passes values across joins and back edges in
// variables. A kernel for tiles has the further operations of `tiles.h`.
#pragma once

#include "analyzer/ir/entry.h"
#include "analyzer/ir/tiles.h"
#include "analyzer/support/budget.h"

#include <set>
#include <variant>

namespace kernlint::ir {

struct Buffer {
  /// Who shares one copy of it. `Unknown` may be other memory in each thread.
  enum class Scope : std::uint8_t { Launch, Block, Thread, Unknown };
  std::string name;
  DType element;
  /// Absent if even the rank is unknown.
  std::optional<Shape> shape;
  Scope scope = Scope::Launch;
  /// Where it was made, if that is in sight.
  Span origin;
  /// The launch gives its size in bytes.
  bool is_dynamic = false;
  /// 0 if it is not known.
  std::int64_t element_bytes = 0;
  /// Before the body's first access to it.
  Contents contents = Contents::Unknown;
  Layout layout = Layout::Unknown;
};

// clang-format off
enum class Operator : std::uint8_t {
  Add, Subtract, Multiply, Divide, Power,
  /// Python's `//` and `%`, then C's.
  FloorDivide, FloorModulo, TruncateDivide, TruncateModulo,
  ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor, Min, Max,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  Negate, Invert, Not, Cast,
  /// Only in a body with tiles.
  CeilDivide,
};
// clang-format on

constexpr bool is_comparison(Operator op) {
  return op >= Operator::Equal && op <= Operator::GreaterEqual;
}

/// An integer in terms of extents, parameters, parallel ids and loop counters.
struct Integer {
  Size value;
};
struct Real {
  double value;
};
/// A scalar that the launch supplies.
struct Argument {
  std::string name;
  /// If it is an integer.
  Size value = Size::unknown();
};
/// Which of the parallel instances of the whole body this is. It defines `symbol`, which runs from
/// `start` to before `stop`. A body has at most one for each level and axis, before all else.
struct ParallelId {
  enum class Level : std::uint8_t { Block, Thread, Global };
  Level level;
  std::uint32_t axis;
  Size symbol;
  Size start = 0;
  Size stop = Size::unknown();
};
/// Its operands are first converted to a common type. On arrays it works element by element.
struct Compute {
  Operator op;
  std::vector<OpId> operands;
};
/// One element of an axis, or `length` of them in steps of `step`.
struct Subscript {
  /// A `Slice` is clipped to its axis. A `Field` picks a member of the element.
  enum class Kind : std::uint8_t { Index, Slice, Field };
  OpId start;
  std::optional<Size> length;
  Size step = 1;
  Kind kind = Kind::Index;
};
struct Access {
  BufferId buffer;
  /// One for each leading axis. Absent if which elements are touched is not known.
  std::optional<std::vector<Subscript>> subscripts;
  /// Threads are meant to share it with no barrier, as `volatile` or an atomic view says.
  bool is_volatile = false;
  /// Its guard is written on the access, so one that is missing is a mistake of this access alone.
  bool has_own_guard = false;
  std::optional<TileAccess> tile;
};
struct Load {
  Access access;
};
struct Store {
  Access access;
  OpId value;
};
struct Atomic {
  /// Such as `add` or `max`.
  std::string update;
  Access access;
  OpId value;
  /// It is atomic only among the threads of one block.
  bool is_for_block = false;
};
struct Barrier {
  enum class Scope : std::uint8_t { Block, Warp };
  Scope scope = Scope::Block;
  /// The lanes of the warp that it waits for, as bits, if the code names them.
  std::optional<OpId> mask;
  /// It also waits for all other blocks.
  bool is_for_grid = false;
};
struct Assume {
  OpId condition;
};
/// Converts what was last written to the operation's own type.
struct Read {
  VariableId variable;
};
struct Write {
  VariableId variable;
  OpId value;
};
struct Branch {
  /// When the condition is decided. The compiler drops one arm of a `CompileTime` branch.
  enum class Stage : std::uint8_t { RunTime, CompileTime, Unknown };
  OpId condition;
  Block then;
  Block otherwise;
  Stage stage = Stage::RunTime;
};
/// `counter` runs over `range(start, stop, step)`; with no range, the loop ends by an `Exit`. In a
/// body with tiles, the loop's own value is the counter, and it need have no symbol.
struct Loop {
  struct Range {
    Size counter;
    OpId start;
    OpId stop;
    OpId step;
  };
  /// The iterations run side by side: on the threads of the block, or on threads of its own, which
  /// it waits for at its end.
  enum class Sharing : std::uint8_t { None, Block, Own };
  std::optional<Range> range;
  Sharing sharing = Sharing::None;
  Block body;
  /// The compiler pipelines its loads as `TileLaunch::stages` says.
  bool takes_launch_stages = false;
};
/// The body of a helper, in place.
struct Call {
  std::string name;
  Block body;
};
struct Exit {
  /// `Return` leaves the innermost `Call`, or the kernel.
  enum class Kind : std::uint8_t { Break, Continue, Return, Raise };
  Kind kind;
};
/// Anything else. It may depend on its operands, and read or write its buffers anywhere.
struct Opaque {
  /// Each may do all that those before it may.
  enum class Effect : std::uint8_t {
    /// Its value depends on its operands alone.
    Pure,
    /// Its value may be any in each thread.
    Private,
    /// It may wait for other threads.
    Order,
    /// It may jump anywhere.
    Control,
  };
  std::string what;
  std::vector<OpId> operands;
  std::vector<BufferId> buffers;
  Effect effect = Effect::Private;
  /// It is a call of a library's function for which there is no model.
  bool is_unmodelled = false;
  /// It is a fence whose order only the threads of one block can rely on.
  bool is_block_fence = false;
};

struct Operation {
  using Node =
      std::variant<Integer, Real, Argument, ParallelId, Compute, Load, Store, Atomic, Barrier,
                   Assume, Read, Write, Branch, Loop, Call, Exit, Opaque, Lanes, Broadcast,
                   Rearrange, Select, Join, Carried, Apply, Reduce, BlockPointer, Advance>;
  Node node;
  DType type;
  Span span;
  ShapeId shape = ShapeId::Scalar;
  VariantId variant = {};

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&node);
  }
};

/// The threads of a block that run side by side.
struct Warp {
  std::int64_t size = 32;
  /// They finish each operation together before any starts the next.
  bool is_in_lockstep = false;
};

struct Body {
  std::vector<Buffer> buffers;
  std::vector<std::string> variables;
  std::vector<Operation> operations;
  Block block;
  /// Only a body with tiles has these.
  std::vector<Shape> shapes;
  std::vector<Variant> variants;
  /// The counters of those of its loops that have a symbol.
  std::vector<AtomId> counters;
  /// The calls of a method on an argument that the compiler makes a plain constant if it is 1.
  std::vector<std::pair<OpId, Span>> argument_methods;
  /// The inputs are the symbols that are the same in all threads: those older than the body, and
  /// these. Any other that no operation defines stands for an unknown value.
  AtomId first_own_symbol = 0;
  std::set<AtomId> inputs;
  /// Those of the unknown values that are computed from what the kernel loads.
  std::set<AtomId> loaded;
  /// A negative subscript counts from the end.
  bool wraps_negative = false;
  /// Its instances run one after another.
  bool is_ordered = false;
  Warp warp;

  const Buffer& operator[](BufferId id) const { return buffers[static_cast<std::size_t>(id)]; }
  const Operation& operator[](OpId id) const { return operations[static_cast<std::size_t>(id)]; }
  /// Null if it is not known.
  const Shape* shape_of(OpId id) const;
};

struct Launch {
  Span span;
  /// The extent of each axis of the parallel ids, if known.
  std::optional<Shape> grid;
  /// The same for the threads of one block, where `grid` counts blocks.
  std::optional<Shape> block;
  /// The symbols in `grid` that the host has read from the extents of some array.
  std::vector<AtomId> data_extents;
  /// Where the grid or the range is written, if that is known.
  Span grid_span;
};

/// A kernel as analysed for one launch or signature, or the reason why it could not be.
struct Kernel {
  struct Parameter {
    std::string name;
    /// Such as `float32[bm, 128]`.
    std::string type;
  };
  /// What one assignment gives a variable.
  struct Local {
    Span span;
    std::string name;
    std::string type;

    auto operator<=>(const Local&) const = default;
  };

  std::string_view framework;
  /// Empty for a launch whose kernel is not known.
  std::string name;
  /// The kernel's name in its definition, or else the launch.
  Span definition;
  std::optional<Launch> launch;
  std::vector<Parameter> parameters;
  /// Empty if it has `tiles`.
  Body body;
  std::optional<TileLaunch> tiles;
  /// Why it was not analysed, or empty.
  std::string skipped;
  /// None of these is negative wherever the launch is reached.
  std::vector<Size> assumptions;
  /// The constants that the host code tests anything against. It may so rule out values of the
  /// inputs in a way that `assumptions` does not show.
  std::vector<std::int64_t> tested_constants;
  /// It was evaluated for any caller of the host function, though that function has a caller in the
  /// same file.
  bool has_caller_in_file = false;
  /// The values at hand may never meet this launch, so they prove nothing.
  bool is_doubtful = false;
  /// Why the launch was not understood, though the body was analysed. Otherwise empty.
  std::string unbound;
  /// The budgets that were spent on its body, and on the values that its launch gives it.
  Budget spent = Budget::None;
  Budget spent_on_launch = Budget::None;
  /// Only if they were asked for.
  std::vector<Local> locals;
  /// See `Site::root`.
  Span root;
  /// Only if it was asked for.
  Entry entry;

  /// Its body, with tiles or without.
  const Body& code() const { return tiles ? *tiles->body : body; }
  /// Whether it runs over a grid or a range, and is not called once.
  bool has_ids() const {
    return tiles || (!body.block.empty() && body[body.block.front()].as<ParallelId>());
  }
};

/// One operation to a line, indented by `indent` and by nesting.
std::string to_string(const Body& body, std::size_t indent = 0);
/// `float32[n, 3]`, `float32[...]` for an unknown rank, or `float32` for a scalar.
std::string describe_array(DType element, const std::optional<Shape>& shape);

} // namespace kernlint::ir
