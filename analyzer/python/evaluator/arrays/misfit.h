#pragma once

#include "analyzer/domain/shape.h"
#include "analyzer/source/source_file.h"

namespace kernlint::python {

/// Why an array library would refuse an operation, at all values of the symbols in its shapes.
struct Misfit {
  enum class Kind : std::uint8_t {
    Broadcast,
    Product,
    /// The parts of a concatenation or a stack.
    Join,
    /// `right` is the shape that is asked for.
    Reshape,
    Stretch,
    /// `number` is the axis that it does not have, or that is not of length 1.
    Axis,
    Squeeze,
    /// `number` counts the subscripts, the entries of a permutation, or the names to unpack into.
    Indices,
    Permutation,
    Unpack,
  };
  struct Operand {
    Shape shape;
    Span span;
  };

  Kind kind;
  Span span;
  Operand left;
  Operand right;
  std::int64_t number = 0;
};

} // namespace kernlint::python
