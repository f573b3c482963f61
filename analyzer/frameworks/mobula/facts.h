// What MobulaOP code does, for the rules to judge. `Flaw`, in loader.h, is a fact too.
#pragma once

#include "analyzer/frameworks/mobula/loader.h"
#include "analyzer/ir/facts.h"

namespace kernlint::mobula {

struct Argument {
  enum class Kind : std::uint8_t {
    Missing,
    Unknown,
    Array,
    Number,
    NumPyScalar,
    CtypesScalar,
    Sequence
  };
  enum class Library : std::uint8_t { NumPy, MXNet, Torch };
  Kind kind = Kind::Unknown;
  DType dtype;
  Library library = Library::NumPy;
  /// Where it was made.
  Span origin;
  /// The number of an array's elements.
  Size count = Size::unknown();
};

/// A call of `mobula.func.x`.
struct KernelCall {
  Span span;
  Declaration declaration;
  /// One for each parameter.
  std::vector<Argument> arguments;
  std::size_t surplus = 0;
  std::vector<std::pair<std::string, Span>> dropped_keywords;

  bool is_complete() const;
  /// The position of the argument that binds a template type: the first array that is given to a
  /// pointer to it, or else a `ctypes` scalar.
  std::optional<std::size_t> binder_of(std::string_view type) const;
  /// The dtype that a parameter has in this call, or that it points to.
  DType dtype_of(const Parameter& parameter) const;
};

/// A call of a function that no load provides.
struct UnknownFunction {
  Span span;
  std::string name;
  /// What the loads do provide.
  std::vector<std::pair<std::string, Span>> provided;
  /// Its declaration, where the loader does not look: in a header, or in a folder that MobulaOP's
  /// own operator of the same name hides.
  Span in_header;
  Span hidden;
  Span load;
};

struct MissingOperator {
  Span load;
  std::string name;
};

/// A call, and the types that it binds.
struct Instance {
  Span call;
  std::string types;
};

struct BodyError {
  enum class Kind : std::uint8_t { Return, WriteToConst, AtomicAdd, Other };
  Kind kind;
  Span span;
  std::string kernel;
  /// What Clang says.
  std::string message;
  Instance instance;
};

/// A floating-point value that is stored, with no cast, through a pointer to integers.
struct Narrowing {
  Span store;
  Span value;
  DType from;
  DType to;
  Instance instance;
};

} // namespace kernlint::mobula
