// The kernel IR: what one kernel does to memory, for one launch, with no framework's name in it.
//
// Operations live in one vector and are named by their index. Blocks order them; loops, branches
// and calls hold blocks. A value that crosses a join or a loop's back edge goes through a variable.
// Scalars keep their exact type; a type is unknown only where the source does not show it.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/domain/shape.h"
#include "analyzer/source/source_file.h"

#include <variant>

namespace kernlint::ir {

enum class OpId : std::uint32_t {};
enum class BufferId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
using Block = std::vector<OpId>;

struct Buffer {
  /// Who shares one copy of it.
  enum class Scope : std::uint8_t { Launch, Block, Thread };
  std::string name;
  DType element;
  /// Absent if even the rank is unknown.
  std::optional<Shape> shape;
  Scope scope = Scope::Launch;
};

// clang-format off
enum class Operator : std::uint8_t {
  Add, Subtract, Multiply, Divide, Power,
  /// Python's `//` and `%`, then C's.
  FloorDivide, FloorModulo, TruncateDivide, TruncateModulo,
  ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor, Min, Max,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  Negate, Invert, Not, Cast,
};
// clang-format on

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
};
/// Which of the parallel instances of the whole body this is. It defines `symbol`.
struct ParallelId {
  enum class Level : std::uint8_t { Block, Thread, Global };
  Level level;
  std::uint32_t axis;
  Size symbol;
};
/// Its operands are first converted to a common type. On arrays it works element by element.
struct Compute {
  Operator op;
  std::vector<OpId> operands;
};
/// One element of an axis, or `length` of them in steps of `step`.
struct Subscript {
  OpId start;
  std::optional<Size> length;
  Size step = 1;
};
struct Access {
  BufferId buffer;
  /// One for each leading axis. Absent if which elements are touched is not known.
  std::optional<std::vector<Subscript>> subscripts;
};
struct Load {
  Access access;
};
struct Store {
  Access access;
  OpId value;
};
struct Atomic {
  std::string update;
  Access access;
  OpId value;
};
struct Barrier {};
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
  OpId condition;
  Block then;
  Block otherwise;
};
/// `counter` runs over `range(start, stop, step)`; with no range, the loop ends by an `Exit`.
struct Loop {
  struct Range {
    Size counter;
    OpId start;
    OpId stop;
    OpId step;
  };
  std::optional<Range> range;
  bool parallel = false;
  Block body;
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
  std::string what;
  std::vector<OpId> operands;
  std::vector<BufferId> buffers;
};

struct Operation {
  using Node = std::variant<Integer, Real, Argument, ParallelId, Compute, Load, Store, Atomic,
                            Barrier, Assume, Read, Write, Branch, Loop, Call, Exit, Opaque>;
  Node node;
  DType type;
  Span span;
};

struct Body {
  std::vector<Buffer> buffers;
  std::vector<std::string> variables;
  std::vector<Operation> operations;
  Block block;

  const Operation& operator[](OpId id) const { return operations[static_cast<std::size_t>(id)]; }
};

struct Launch {
  Span span;
  /// The extent of each axis of the parallel ids, if known.
  std::optional<Shape> grid;
  /// The same for the threads of one block, where `grid` counts blocks.
  std::optional<Shape> block;
};

/// A kernel as analysed for one launch or signature, or the reason why it could not be.
struct Kernel {
  struct Parameter {
    std::string name;
    /// Such as `float32[bm, 128]`.
    std::string type;
  };
  std::string_view framework;
  /// Empty for a launch whose kernel is not known.
  std::string name;
  /// The kernel's name in its definition, or else the launch.
  Span definition;
  std::optional<Launch> launch;
  std::vector<Parameter> parameters;
  Body body;
  /// Why it was not analysed, or empty.
  std::string skipped;
};

/// One operation to a line, indented by `indent` and by nesting.
std::string to_string(const Body& body, std::size_t indent = 0);
/// `float32[n, 3]`, `float32[...]` for an unknown rank, or `float32` for a scalar.
std::string describe_array(DType element, const std::optional<Shape>& shape);

} // namespace kernlint::ir
