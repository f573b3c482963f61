// What Triton's compiler or launcher refuses. Each is recorded only where it holds.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/domain/shape.h"
#include "analyzer/source/source_file.h"

namespace kernlint::triton {

/// Of a value in a kernel.
struct Type {
  /// Of a pointer, what it points to.
  DType dtype;
  std::optional<Shape> shape;
  bool is_pointer = false;
  Span span;
};
/// Such as `float32[64, 32]` or `*float16`.
std::string to_string(const Type& type);

struct LaunchMisfit {
  // clang-format off
  enum class Kind : std::uint8_t {
    Missing, TooMany, Repeated, Unknown, Warps, HeuristicReads, BadValue, NoGrid,
    /// A name in `key`; and one in `reset_to_zero` or `restore_value`.
    Key, Restored,
  };
  // clang-format on
  Kind kind;
  std::string kernel;
  std::vector<std::string> parameters;
  Span span;
  std::vector<std::string> names;
  /// What else gives the argument, or what the value is.
  std::string detail;
  Span other;
};

struct RunTimeValue {
  /// Such as "a bound of `arange`".
  std::string place;
  Span span;
  /// The parameter or the variable that made it one, if either did.
  Span source;
  bool is_parameter = false;
  /// How `triton.language` is spelled at `source`. May be empty.
  std::string language;
};

struct BlockSize {
  Span span;
  Size size;
  /// It counts all elements.
  bool is_total;
  Span origin;
};

struct ShapeMisfit {
  enum class Kind : std::uint8_t { Broadcast, Widens, ScalarPointer, Axis, Transpose, Reshape };
  Kind kind;
  Span span;
  Type left;
  Type right;
  std::int64_t axis = 0;
};

struct DotMisfit {
  enum class Kind : std::uint8_t {
    Rank,
    Inner,
    Batch,
    Mixed,
    Unsupported,
    Accumulator,
    Result,
    Small
  };
  Kind kind;
  Span span;
  Type left;
  Type right;
  /// The smallest inner size that is allowed.
  std::int64_t least;
};

struct TypeChange {
  enum class Kind : std::uint8_t { Loop, Constexpr, Branch, Arms, Returns };
  Kind kind;
  /// Empty for an expression.
  std::string name;
  Type before;
  Type after;
};

enum class Construct : std::uint8_t {
  // clang-format off
  Break, Continue, Try, Raise, Delete, Import, Declaration, NestedFunction, NestedClass, Match,
  ChainedAssignment, ReturnInLoop, LoopElse, ForWithoutRange, PointerAssignment, TileAssignment,
  PointerSubscript, TileSubscript, ChainedComparison, In, MatMul, Power, Lambda, Dict, Set, IfOnTile,
  PrintWithoutText,
  /// Calls of what has `name`: a builtin, `int` or `float`, a function of `math`, a plain function.
  Builtin, Conversion, MathFunction, PlainFunction,
  /// The variable `name` is read after the statement `scope`, which first binds it.
  UseAfterLoop, UseAfterIf,
  // clang-format on
};

struct UnsupportedPython {
  Construct construct;
  Span span;
  std::string name;
  Span scope;
  /// Of the test of an `if`.
  Shape shape;
};

struct PlainGlobal {
  Span span;
  Span definition;
  /// Of the value, if it is written there.
  Span value;
  std::string kind;
  bool is_annotated;
  /// How `triton.language` is spelled at `value`. May be empty.
  std::string language;
};

struct KernelReturn {
  Span span;
  std::string kernel;
};

struct GridMisfit {
  enum class Kind : std::uint8_t { NoTuple, Key, Axis };
  Kind kind;
  Span span;
  std::int64_t axis = 0;
  std::string key;
  std::vector<std::string> parameters;
};

struct BlockPointerMisfit {
  // clang-format off
  enum class Kind : std::uint8_t {
    Length, Order, WideOffset, Unused, BoundaryAxis, BoundaryOnPlain, Masked, Stored, Removed,
  };
  // clang-format on
  Kind kind;
  Span span;
  /// The argument, its length or the axis, and the pointer's rank.
  std::string name;
  std::int64_t number = 0;
  std::int64_t rank = 0;
  Type pointer;
  Type value;
};

struct MathOperand {
  Span span;
  std::string function;
  Type operand;
};

struct UnknownName {
  Span span;
  std::string name;
  bool is_in_libdevice;
};

struct LoneOther {
  Span span;
};

struct FloatOffset {
  Span span;
  /// Absent if it is only known to be a quotient.
  std::optional<Type> offset;
};

/// A tensor that is allocated on another device than its launch runs on.
struct WrongDevice {
  enum class Kind : std::uint8_t { Host, DefaultGpu };
  Kind kind;
  std::string tensor;
  Span allocation;
  Span launch;
  /// What chooses the device of another argument, or of the launch.
  Span choice;
};

/// A method of an integer that the launch makes a constexpr.
struct SpecializedMethod {
  Span span;
  std::string parameter;
  Span argument;
};

} // namespace kernlint::triton
