// What jitted code does, for the rules.
#pragma once

#include "analyzer/domain/shape.h"
#include "analyzer/source/source_file.h"

namespace kernlint::numba {

/// A `[]`, `{}`, `set()`, `List()` or `None` that has no useful type by itself.
struct Placeholder {
  enum class Kind : std::uint8_t { List, Dict, Set, None };
  Kind kind = Kind::List;
  Span span;
  /// The variable that it is assigned to, if any.
  std::string_view variable;
  /// The first statement that gives it a type.
  Span typed_at;
};

/// A method call whose receiver has no type in the first sweep of type inference.
struct EarlyMethodCall {
  Span call;
  std::string_view method;
  /// What the receiver depends on.
  std::vector<Placeholder> waits_for;
};

/// An empty container, and what becomes of it.
struct EmptyContainer {
  enum class Fate : std::uint8_t {
    Typed,
    /// No statement fills it.
    Unfilled,
    FilledByCallee,
    FilledByOperator,
    /// Such as `setdefault`.
    FilledByOtherMethod,
    /// It is an element of another container.
    Nested,
    /// Only values that come from the container itself go into it.
    Circular,
    /// Host code passes it to a jitted function.
    Argument,
  };
  Placeholder container;
  Fate fate = Fate::Typed;
  /// The use that `fate` is about.
  Span use;
};

/// What the shape analysis of `parallel=True` makes of an extent.
enum class Unit : std::uint8_t {
  /// It is not 1, or we cannot tell.
  No,
  /// It is 1, and we cannot tell whether the analysis sees that.
  Yes,
  Seen,
  Unseen,
  /// `np.array([x])`, which the analysis takes for as long as the other operand.
  Literal,
};

struct ShapedOperand {
  /// Absent if the rank is not known.
  std::optional<Shape> shape;
  /// One for each axis of `shape`.
  std::vector<Unit> units;
  Span span;
  /// The reshape whose tuple held a -1, if this comes from one.
  Span minus_one;
};

/// An operation in which the shapes of arrays matter.
struct ArrayOperation {
  enum class Kind : std::uint8_t {
    Elementwise,
    InPlace,
    /// The first operand is the part of the array that is stored to.
    Store,
    Product,
    /// A reduction of all elements to one.
    Total,
    /// An allocation with the operand's shape.
    Allocation,
  };
  Kind kind = Kind::Elementwise;
  std::string_view name;
  std::vector<ShapedOperand> operands;
  Span span;
  bool is_parallel = false;
  bool is_in_prange = false;
  /// The operands have one unknown rank, and `shape` holds only their first axes.
  bool is_leading_axis = false;
  /// A store gives a subscript for every axis, and one of them is a slice.
  bool slices_every_axis = false;
};

} // namespace kernlint::numba
