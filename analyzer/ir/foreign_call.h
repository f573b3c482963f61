// A call from Python into C++, as the evaluator of one language hands it to that of the other.
#pragma once

#include "analyzer/domain/tensor.h"
#include "analyzer/source/source_file.h"

#include <memory>

namespace kernlint::ir {

struct ForeignCall {
  /// How the arguments get there.
  enum class Convention : std::uint8_t {
    /// A kernel gets the bytes of each argument, unconverted.
    Bytes,
    /// The same, but a Python number is refused.
    SizedBytes,
    /// A binding converts them to the types of a host function.
    Function,
    /// The same through a dispatcher, which picks the function by the device of the tensors.
    Operator,
  };
  struct Argument {
    enum class Kind : std::uint8_t { Unknown, None, Number, String, Array };
    Kind kind = Kind::Unknown;
    /// Where it was made.
    Span origin;
    std::string keyword;
    /// Of a number, only the dtype is set. It is weak for one of Python's own.
    Tensor tensor;
    bool has_rank = false;
    Size integer = Size::unknown();
  };
  /// A parameter as the binding declares it to Python.
  struct Parameter {
    std::string name;
    bool has_default = false;
    bool is_keyword_only = false;
  };

  Convention convention;
  /// Its name in C++, with no namespace.
  std::string function;
  Span span;
  /// The Python call that compiles its source. None for a function in a file of its own.
  Span compilation;
  std::vector<Argument> arguments;
  /// There may be more arguments.
  bool is_open = false;
  /// Empty if Python passes all of them by position.
  std::vector<Parameter> parameters;
  /// For a kernel: three extents each.
  Shape grid;
  Shape block;
  Size shared_bytes = 0;
  /// None of these is negative.
  std::vector<Size> assumptions;
  /// Owns the symbols in all the sizes.
  std::shared_ptr<const SizeTable> sizes;

  bool is_launch() const { return convention <= Convention::SizedBytes; }
  /// What the parameter at `position` gets, or null.
  const Argument* argument_for(std::size_t position) const {
    if (position < arguments.size() && arguments[position].keyword.empty())
      return &arguments[position];
    for (const Argument& argument : arguments) {
      if (position < parameters.size() && argument.keyword == parameters[position].name)
        return &argument;
    }
    return nullptr;
  }
};

} // namespace kernlint::ir
