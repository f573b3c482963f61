// What it takes to run a kernel from outside. Only `kernlint verify` asks for it.
#pragma once

#include "analyzer/domain/dtype.h"
#include "analyzer/domain/shape.h"
#include "analyzer/source/source_file.h"

#include <any>

namespace kernlint::ir {

/// An argument, as far as the launch and the kernel's own assertions show it.
struct Input {
  /// `Other` is something that cannot be generated, such as an object.
  enum class Kind : std::uint8_t { Unknown, Scalar, Array, None, Other };
  std::string name;
  Kind kind = Kind::Unknown;
  DType dtype;
  /// If the rank is not known, the leading extents that were asked for.
  Shape shape;
  bool is_rank_known = false;
  /// The kernel gets only its address, and `shape` counts its elements.
  bool is_pointer = false;
  /// The symbol for the number of its elements, if it has one.
  Size count = Size::unknown();
  Size integer = Size::unknown();
  std::optional<double> real;
  /// An earlier input that is the same memory.
  std::string twin;
  /// In C++, how a harness names it, such as `p1.rows` for a field of the second parameter.
  std::string path;
  /// Another name that its buffer may have in the kernel IR.
  std::string alias;
  /// It may point into the middle of an array.
  bool is_offset = false;
  /// Nothing has written it when the kernel starts.
  bool is_unwritten = false;
};

struct Entry {
  /// The kernel's whole text.
  Span extent;
  std::vector<Input> inputs;
  /// None of these is negative.
  std::vector<Size> assumptions;
  /// Why it cannot be entered, or empty.
  std::string obstacle;
  /// In C++, what takes the inputs: the kernel, or the function around it.
  std::string function;
  /// How many it has, with the object of a method.
  std::size_t parameters = 0;
  /// The fields that cannot be generated. Those with a path are classes.
  std::vector<Input> left_out;
  /// Its launch is a call of a function that dispatches it, such as `par_for`.
  bool is_wrapped = false;
  /// Nothing in sight gives its template arguments.
  bool is_template = false;
  /// In Python, a `python::SharedDefinitions`.
  std::any definitions;
  /// The parameters before the inputs: the indices or the team, then an accumulator, then a flag.
  std::size_t indices = 0;
  std::size_t accumulators = 0;
  bool is_scan = false;
  /// It is launched over a grid of blocks.
  bool is_for_gpu = false;
  /// The memory that the launch gives each block.
  Size shared_bytes = 0;
};

} // namespace kernlint::ir
