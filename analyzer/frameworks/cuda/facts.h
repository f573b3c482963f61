// What CUDA code does, for the rules to judge.
#pragma once

#include "analyzer/ir/facts.h"
#include "analyzer/ir/foreign_call.h"

#include <array>

namespace kernlint::cuda {

/// A launch that no overload fits, with what each argument makes of a template parameter.
struct Deduction {
  struct Argument {
    Span span;
    /// The template parameter, the type that it gets, and the argument's own type.
    std::string parameter;
    std::string deduced;
    std::string type;
    Span declaration;
    bool is_pointer;
  };
  std::string kernel;
  Span launch;
  /// Where the template that holds the launch was instantiated.
  Span instantiation;
  /// For each overload that takes this many arguments.
  std::vector<std::vector<Argument>> overloads;
};

/// What a kernel declares that it returns, or one of its `return` statements with a value.
struct KernelResult {
  std::string kernel;
  Span span;
  Span definition;
  std::string type;
  bool is_declaration;
};

/// A number that a launch converts with no cast.
struct Conversion {
  std::string kernel;
  Span argument;
  std::string parameter;
  Span declaration;
  DType from;
  DType to;
  std::string to_spelling;
  std::optional<double> constant;
  bool is_whole;
  /// Another argument of the launch that is converted the opposite way.
  Span opposite;
};

/// `float` arithmetic in a device loop that a literal makes `double`.
struct Promotion {
  Span expression;
  std::vector<Span> literals;
};

/// What a block may have unless its kernel opts in to more.
inline constexpr std::int64_t default_shared_bytes = std::int64_t{48} << 10U;

struct LaunchShape {
  struct Extents {
    std::array<std::optional<std::int64_t>, 3> values;
    Span span;
    Span origin;
  };
  std::string kernel;
  Extents grid;
  Extents block;
  /// From `__launch_bounds__`.
  std::optional<std::int64_t> max_threads;
  Span definition;
};

/// A kernel or a launch that takes more than `default_shared_bytes`.
struct SharedUse {
  std::string kernel;
  /// The launch's operand for the dynamic part. None if there is no such operand.
  Span span;
  std::vector<std::string> targets;
  bool is_for_amd;
  std::int64_t static_bytes = 0;
  std::int64_t dynamic_bytes = 0;
  Span largest_array;
  /// The program may have raised the kernel's limit with `cudaFuncSetAttribute`.
  bool may_opt_in = false;
  /// Such a call before the launch, and the dynamic bytes that it allows.
  Span opt_in;
  std::optional<std::int64_t> allowed_bytes;
};

/// The quotient of two integers, which device code converts to a floating-point number unasked.
struct TruncatedQuotient {
  Span quotient;
  Span numerator;
  std::string type;
};

enum class Owner : std::uint8_t { Unknown, Host, Device };

/// A load or a store, on the side that does not own the memory.
struct ForeignAccess {
  Owner owner;
  Span access;
  bool is_write;
  std::string name;
  Span origin;
  /// In a kernel: its name, and the argument of the launch that brought the pointer.
  std::string kernel;
  Span argument;
  bool is_tensor = false;
};

/// A launch with a number of arguments that no overload of its kernel takes.
struct ArgumentCount {
  std::string kernel;
  Span launch;
  std::size_t given;
  /// The nearest overload, and its parameters that have no default.
  Span definition;
  std::vector<std::string> required;
  std::size_t most;
};

/// A call from Python, with the parameters that its callee has in C++.
struct PythonCall {
  struct Parameter {
    enum class Kind : std::uint8_t { Other, Number, Pointer, Tensor };
    Kind kind;
    std::string name;
    Span span;
    std::string type;
    /// Of the number, or of what it points to.
    DType dtype;
  };
  ir::ForeignCall call;
  Span definition;
  std::vector<Parameter> parameters;
};

struct Copy {
  struct End {
    Owner owner;
    Span span;
    Span origin;
  };
  std::string function;
  End to;
  End from;
  /// The value of `cudaMemcpyKind`.
  std::int64_t kind;
  Span kind_span;
};

/// A size in bytes that a call is given for one buffer.
struct ByteCount {
  struct Evidence {
    enum class Kind : std::uint8_t {
      /// At `span`, the same number is multiplied by a `sizeof` for this buffer.
      ScaledElsewhere,
      /// At `span`, it bounds a subscript of the buffer, or gives its length.
      CountsElsewhere,
      /// It is the `size()` of a container.
      Length,
    };
    Kind kind;
    Span span;
  };
  std::string function;
  Span span;
  std::string element;
  std::int64_t element_bytes;
  /// The `sizeof` in it that measures the pointer to the buffer.
  Span pointer_size;
  /// What shows that it is a number of elements.
  std::optional<Evidence> counts_elements;
};

/// An access through a pointer parameter that another access is made through only after a `test`
/// for null.
struct UntestedPointer {
  std::string name;
  Span access;
  Span test;
  /// More than that one test shows that it may be null. One alone is often needless.
  bool is_surely_optional;
};

/// A call that concerns only the first GPU.
struct FixedDevice {
  Span call;
  /// The static variable that lets it run once. None if it names device 0 instead.
  Span once;
};

} // namespace kernlint::cuda
